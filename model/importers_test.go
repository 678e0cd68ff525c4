package model

import (
	"testing"

	"glimpse/model/format"
)

func TestImporters_CoverEveryFormat(t *testing.T) {
	for _, fileFormat := range format.All {
		if _, err := findImporter(fileFormat); err != nil {
			t.Error(err)
		}
	}
	if len(importers) != len(format.All) {
		t.Errorf("%d importers for %d formats", len(importers), len(format.All))
	}
}
