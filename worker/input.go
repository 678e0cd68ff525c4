package worker

import (
	"context"
	"os"
	"sync"

	"glimpse/internal/memfile"
	"glimpse/model/vfs"
	"glimpse/worker/protocol"
)

// remoteInput is a bundle of files that the server sends only when the engine opens it, that is, on a cache miss.
type remoteInput struct {
	sendRequest func()        // sends the InputRequest, at most once
	received    chan struct{} // closed once files or err is set
	files       vfs.Bundle
	err         error

	mutex    sync.Mutex
	unmap    func()
	isClosed bool
}

func newRemoteInput(sendRequest func()) *remoteInput {
	return &remoteInput{sendRequest: sync.OnceFunc(sendRequest), received: make(chan struct{})}
}

// open requests the files and waits for them. They stay valid until close.
func (input *remoteInput) open(ctx context.Context) (vfs.Bundle, error) {
	input.sendRequest()
	select {
	case <-input.received:
		return input.files, input.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// setResponse completes open with the server's InputResponse.
func (input *remoteInput) setResponse(response *protocol.Message, file *os.File) {
	defer close(input.received)
	input.err = response.Err()
	if input.err == nil {
		input.files, input.err = input.mapFiles(file, response.Entries)
	}
}

// mapFiles maps the server's memory file. That file is never truncated, so reading the mapping cannot raise SIGBUS.
func (input *remoteInput) mapFiles(file *os.File, entries []memfile.Entry) (vfs.Bundle, error) {
	input.mutex.Lock()
	defer input.mutex.Unlock()
	if input.isClosed {
		return nil, context.Canceled
	}

	// The offset of an empty entry can lie past the end of the file, because alignment padding is not written.
	var mappedSize int64
	for _, entry := range entries {
		if entry.Size > 0 {
			mappedSize = max(mappedSize, entry.Offset+entry.Size)
		}
	}
	data, unmap, err := memfile.Map(file, memfile.Entry{Size: mappedSize})
	if err != nil {
		return nil, err
	}
	input.unmap = unmap

	files := make(vfs.Bundle, len(entries))
	for i, entry := range entries {
		start := min(entry.Offset, mappedSize)
		end := start + entry.Size
		files[i] = vfs.File{Name: entry.Name, Data: data[start:end:end]}
	}
	return files, nil
}

func (input *remoteInput) close() {
	input.mutex.Lock()
	defer input.mutex.Unlock()
	input.isClosed = true
	if input.unmap != nil {
		input.unmap()
	}
}
