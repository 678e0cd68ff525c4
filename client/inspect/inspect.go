// Package inspect formats a server's description of a local model.
package inspect

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json/jsontext"
	"net/http"
	"net/url"

	"glimpse/client"
	"glimpse/model/vfs"
)

// Options holds the flags that determine the request.
type Options struct {
	Entry string `help:"The model to inspect, in a zip that contains several."`
	Store bool   `help:"Also store the model as an asset, and print its ID."`
}

// Describe uploads the files of a model and returns the server's description of it.
func Describe(ctx context.Context, server *client.Client, files vfs.Bundle, options Options) (jsontext.Value, error) {
	data, err := packFiles(files)
	if err != nil {
		return nil, err
	}
	route := "/inspect"
	if options.Store {
		route = "/assets"
	}

	var description jsontext.Value
	route += "?entry=" + url.QueryEscape(options.Entry)
	err = server.Call(ctx, http.MethodPost, route, client.Raw(data), &description)
	return description, err
}

// packFiles returns a single file unchanged, and several files as a zip. The zip has no timestamps, so the asset ID
// depends only on names and contents.
func packFiles(files vfs.Bundle) ([]byte, error) {
	if len(files) == 1 {
		return files[0].Data, nil
	}

	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, file := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Name, Method: zip.Store})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(file.Data); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return buffer.Bytes(), nil
}
