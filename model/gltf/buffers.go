package gltf

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"

	"glimpse/internal/apperr"
	"glimpse/model/gltf/container"
	"glimpse/model/gltf/meshopt"
	"glimpse/model/importer"
)

func (r *reader) ReadImage(index int) (importer.EncodedImage, error) {
	def := &r.doc.Images[index]
	image := importer.EncodedImage{Label: fmt.Sprintf("images[%d]", index)}
	var err error
	switch {
	case def.err != nil:
		err = def.err
	case def.BufferView != nil:
		image.Data, err = r.getBufferView(*def.BufferView)
	case def.URI != "":
		image.Data, err = r.readURI(def.URI)
		if !container.IsDataURI(def.URI) {
			image.Label += ": " + apperr.QuoteNames([]string{def.URI})
		}
	default:
		err = apperr.Invalid("it has neither a uri nor a bufferView")
	}
	return image, flattenPath(withElement("images", index, err))
}

// getBufferView returns the decompressed bytes of a buffer view. The caller must not modify them.
func (r *reader) getBufferView(index jsonInt) ([]byte, error) {
	if err := checkIndex("bufferView", &index, "bufferViews", len(r.doc.BufferViews)); err != nil {
		return nil, err
	}
	return r.viewCache.getOrCompute(index, func() ([]byte, error) {
		data, err := r.readBufferView(&r.doc.BufferViews[index])
		return data, flattenPath(withElement("bufferViews", index, err))
	})
}

func (r *reader) readBufferView(view *bufferViewDef) ([]byte, error) {
	compressed := view.getCompression()
	if compressed == nil {
		return r.readBufferRange(view.bufferRange)
	}

	data, err := r.readBufferRange(compressed.bufferRange)
	if err != nil {
		return nil, err
	}
	count, stride := int(compressed.Count), int(compressed.ByteStride)
	if err := r.session.Budget.Reserve(count * stride); err != nil {
		return nil, err
	}
	return meshopt.Decode(data, count, stride, compressed.Mode, compressed.Filter)
}

func (r *reader) readBufferRange(span bufferRange) ([]byte, error) {
	if err := checkIndex("buffer", &span.Buffer, "buffers", len(r.doc.Buffers)); err != nil {
		return nil, err
	}
	data, err := r.bufferCache.getOrCompute(span.Buffer, func() ([]byte, error) {
		data, err := r.readBuffer(span.Buffer)
		return data, flattenPath(withElement("buffers", span.Buffer, err))
	})
	if err != nil {
		return nil, err
	}

	end := int(span.ByteOffset + span.ByteLength)
	if end > len(data) {
		return nil, apperr.Invalid("it ends at byte %d, but buffers[%d] has only %d: that file may be cut short",
			end, span.Buffer, len(data))
	}
	return data[span.ByteOffset:end], nil
}

func (r *reader) readBuffer(index jsonInt) ([]byte, error) {
	if uri := r.doc.Buffers[index].URI; uri != "" {
		return r.readURI(uri)
	}
	if index != 0 || r.binaryChunk == nil {
		return nil, apperr.Invalid("it has no uri, and is not the binary chunk of a GLB")
	}
	return r.binaryChunk, nil
}

// readURI returns the content that the "uri" property of a buffer or an image refers to.
func (r *reader) readURI(uri string) ([]byte, error) {
	read := r.session.ReadReference
	if container.IsDataURI(uri) {
		read = decodeDataURI
	}
	data, err := read(uri)
	return data, withProperty("uri", err)
}

func decodeDataURI(uri string) ([]byte, error) {
	header, escapedPayload, _ := strings.Cut(uri, ",")
	payload, err := url.PathUnescape(escapedPayload)
	if err != nil {
		return nil, apperr.Invalid("the data URI is invalid: %v", err)
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(payload), nil
	}

	// Padding is optional.
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		return nil, apperr.Invalid("the data URI is invalid: %v", err)
	}
	return data, nil
}
