package source

import (
	"context"

	"glimpse/internal/memfile"
	"glimpse/worker/pool"
)

// AssetEntryName is the file name under which a worker receives an asset.
const AssetEntryName = "asset"

// NewBufferedInput returns an input whose files are already in buffer.
func NewBufferedInput(key string, buffer *memfile.Buffer, entries ...memfile.Entry) pool.Input {
	open := func(context.Context) (pool.Files, error) {
		return pool.Files{Buffer: buffer, Entries: entries}, nil
	}
	return pool.Input{Key: key, Open: open}
}

// newLazyInput returns an input that calls load to fill buffer when a worker first requests it.
func newLazyInput(key string, buffer *memfile.Buffer, load func(context.Context) ([]memfile.Entry, error)) pool.Input {
	var entries []memfile.Entry
	open := func(ctx context.Context) (pool.Files, error) {
		if entries != nil {
			return pool.Files{Buffer: buffer, Entries: entries}, nil
		}

		loaded, err := load(ctx)
		if err != nil {
			buffer.Close()
			return pool.Files{}, err
		}
		entries = loaded
		return pool.Files{Buffer: buffer, Entries: entries}, nil
	}
	return pool.Input{Key: key, Open: open}
}
