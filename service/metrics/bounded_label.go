package metrics

import "sync"

// overflowLabelValue replaces the values that exceed the capacity of a boundedLabel.
const overflowLabelValue = "other"

// boundedLabel limits the number of values of a label, and so the number of series. It is safe for concurrent use.
type boundedLabel struct {
	capacity int

	mutex  sync.Mutex
	values map[string]bool
}

func newBoundedLabel(capacity int) *boundedLabel {
	return &boundedLabel{capacity: capacity, values: map[string]bool{}}
}

// admit returns value if it is among the first capacity distinct values, and otherwise overflowLabelValue.
func (l *boundedLabel) admit(value string) string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.values[value] && len(l.values) >= l.capacity {
		return overflowLabelValue
	}
	l.values[value] = true
	return value
}
