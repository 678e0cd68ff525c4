package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"glimpse/internal/apperr"
)

// FindIndex returns the index that a name of the form "#2" denotes, or else the index of the first element of names
// that equals name. The error message calls the item kind, for example "animation".
func FindIndex(kind, name string, names []string) (int, error) {
	if index, ok := parseIndex(name); ok && index < len(names) {
		return index, nil
	}
	normalized := normalizeName(name)
	for i, candidate := range names {
		if normalizeName(candidate) == normalized {
			return i, nil
		}
	}

	if len(names) == 0 {
		return None, apperr.Invalid("there is no %s %.80q: the file has none", kind, name)
	}
	labels := make([]string, len(names))
	for i := range names {
		labels[i] = cmp.Or(names[i], "#"+strconv.Itoa(i))
	}
	return None, apperr.Invalid("there is no %s %.80q: the file has %s", kind, name, formatSuggestions(name, labels))
}

// ClipNames returns the name of each clip, for [FindIndex].
func (m *Model) ClipNames() []string {
	return collectNames(m.Clips, func(clip *Clip) string { return clip.Name })
}

// normalizeName returns the Unicode NFC form of name, so that canonically equivalent names compare equal.
func normalizeName(name string) string {
	return norm.NFC.String(name)
}

// parseIndex parses a name of the form "#2". It returns None and false for any other name.
func parseIndex(name string) (int, bool) {
	digits, ok := strings.CutPrefix(name, "#")
	if !ok {
		return None, false
	}
	index, err := strconv.Atoi(digits)
	if err != nil || index < 0 {
		return None, false
	}
	return index, true
}

// formatSuggestions returns a quoted list of the names that are most similar to query, for an error message.
func formatSuggestions(query string, names []string) string {
	similarities := map[string]float64{}
	var uniqueNames []string
	for _, name := range names {
		if _, isDuplicate := similarities[name]; isDuplicate || name == "" {
			continue
		}
		similarities[name] = computeSimilarity(query, name)
		uniqueNames = append(uniqueNames, name)
	}
	if len(uniqueNames) == 0 {
		return "no names"
	}

	slices.SortStableFunc(uniqueNames, func(a, b string) int { return cmp.Compare(similarities[b], similarities[a]) })
	return apperr.QuoteNames(uniqueNames)
}

// computeSimilarity returns the number of bigrams of query that occur in name, divided by the sum of their lengths.
// It ignores case.
func computeSimilarity(query, name string) float64 {
	query = foldName(query)
	name = foldName(name)

	sharedCount := 0
	for i := range len(query) - 1 {
		if strings.Contains(name, query[i:i+2]) {
			sharedCount++
		}
	}
	return float64(sharedCount) / float64(len(query)+len(name))
}

// foldName truncates name, converts it to lower case, and pads it so that its first and last bytes form bigrams.
func foldName(name string) string {
	const maxLength = 80
	return " " + strings.ToLower(name[:min(len(name), maxLength)]) + " "
}

func collectNames[T any](items []T, getName func(*T) string) []string {
	names := make([]string, len(items))
	for i := range items {
		names[i] = getName(&items[i])
	}
	return names
}
