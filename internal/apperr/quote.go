package apperr

import (
	"fmt"
	"strings"
)

const maxQuotedNames = 10

// QuoteNames formats names for an error message. It quotes the first maxQuotedNames and counts the rest.
func QuoteNames(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), maxQuotedNames)] {
		quoted = append(quoted, fmt.Sprintf("%.120q", name))
	}

	list := strings.Join(quoted, ", ")
	if len(names) > maxQuotedNames {
		list += fmt.Sprintf(" and %d more", len(names)-maxQuotedNames)
	}
	return list
}
