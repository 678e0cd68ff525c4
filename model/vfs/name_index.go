package vfs

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"glimpse/internal/apperr"
)

// matchKeys lists the ways to compare two paths, from the strictest to the loosest.
var matchKeys = [...]func(name string) string{CleanPath, foldPath, foldBaseName}

// nameIndex finds files by exact or approximate path.
type nameIndex struct {
	names      []string
	namesByKey [len(matchKeys)]map[string][]string
}

// newNameIndex indexes distinct paths.
func newNameIndex(names []string) *nameIndex {
	index := &nameIndex{names: names}
	for level, computeKey := range matchKeys {
		namesByKey := make(map[string][]string, len(names))
		for _, name := range names {
			key := computeKey(name)
			namesByKey[key] = append(namesByKey[key], name)
		}
		index.namesByKey[level] = namesByKey
	}
	return index
}

// findName returns the first of candidates that is in the index. Otherwise it returns the only name that differs from
// a candidate in letter case or Unicode normalization, or else also in directory. Zero or several matches are an error.
func (n *nameIndex) findName(candidates []string) (string, error) {
	for level, computeKey := range matchKeys {
		for _, candidate := range candidates {
			matches := n.namesByKey[level][computeKey(candidate)]
			if len(matches) == 1 {
				return matches[0], nil
			}
			if len(matches) > 1 {
				return "", apperr.Invalid("there is no file %.200q, and it could mean any of %s: use the exact name",
					candidates[0], apperr.QuoteNames(matches))
			}
		}
	}

	available := "no other file"
	if len(n.names) > 0 {
		available = apperr.QuoteNames(n.names)
	}
	return "", apperr.Invalid("the file %.200q is missing (found %s): send it with the model, or embed it in a .glb",
		candidates[0], available)
}

// foldPath converts name to lower case and to NFC, because macOS stores file names decomposed.
func foldPath(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func foldBaseName(name string) string { return foldPath(path.Base(name)) }
