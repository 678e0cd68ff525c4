package importer

import (
	"fmt"
	"maps"
	"slices"
	"sync"
)

// maxListedWarnings keeps the list short, because responses carry it in a header.
const maxListedWarnings = 16

// Warnings is a set of messages about what a load ignored or repaired. The zero value is empty. It is safe for
// concurrent use.
type Warnings struct {
	mutex    sync.Mutex
	messages map[string]bool
}

// Addf adds a message, unless it is already in the set.
func (w *Warnings) Addf(format string, args ...any) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.messages == nil {
		w.messages = map[string]bool{}
	}
	w.messages[fmt.Sprintf(format, args...)] = true
}

// List returns the messages in sorted order, which does not depend on the order in which jobs finish. It replaces
// those beyond maxListedWarnings with their count.
func (w *Warnings) List() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	messages := slices.Sorted(maps.Keys(w.messages))
	if len(messages) <= maxListedWarnings {
		return messages
	}
	summary := fmt.Sprintf("and %d more warnings", len(messages)-maxListedWarnings)
	return slices.Concat(messages[:maxListedWarnings], []string{summary})
}
