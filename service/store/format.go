package store

import (
	"strconv"

	"glimpse/internal/apperr"
)

// Format is the version of the data that this program writes. It reads every version up to this one.
//
// Format 2 adds the tenant to keys and blob names, and gives each tenant its own consumers. The data of format 1 is
// valid in it as the default tenant's, so the migration only updates each stream's version and its consumer's filter.
const Format = 2

// The format version is recorded in each stream's metadata and in each record's header.
const (
	formatMetadataKey = "format"
	formatHeader      = "Glimpse-Format"
)

func checkFormat(storedVersion string) error {
	version, err := strconv.Atoi(storedVersion)
	if err != nil || version > Format {
		return apperr.New(apperr.Unavailable,
			"the store has format %q, but this server reads formats up to %d: upgrade the server",
			storedVersion, Format)
	}
	return nil
}
