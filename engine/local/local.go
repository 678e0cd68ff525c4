// Package local provides engine inputs from the local disk, for programs that render without a server.
package local

import (
	"context"
	"fmt"
	"os"

	"glimpse/engine/task"
	"glimpse/model/vfs"
)

// Input returns the file at path, together with the files below its directory that it references. The cache key
// changes with the size and the modification time of that file, but not of the referenced files.
func Input(path string) (task.Input, error) {
	info, err := os.Stat(path)
	if err != nil {
		return task.Input{}, err
	}
	readFiles := func(context.Context) (vfs.Bundle, error) {
		bundle, err := vfs.Gather(path)
		return bundle.Files, err
	}
	return task.Input{Key: fmt.Sprint(path, info.Size(), info.ModTime()), Open: readFiles}, nil
}
