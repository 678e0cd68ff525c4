package report

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	_ "image/jpeg" // for image.Decode
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/draw"
)

// maxEmbeddedBytes is the maximum size of an output that is embedded without being scaled down.
const maxEmbeddedBytes = 1 << 20

// preview is an image or a video that is embedded in the page. URL is empty if there is none.
type preview struct {
	URL     template.URL
	IsVideo bool
}

// createPreview returns a preview of an output, or of the first file in a zip or a directory. PNG and JPEG images are
// scaled down to maxSize pixels.
func createPreview(outputPath string, maxSize int) preview {
	file, err := openPreviewSource(outputPath)
	if err != nil {
		return preview{}
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxEmbeddedBytes+1))
	if err != nil {
		return preview{}
	}

	config, _, err := image.DecodeConfig(bytes.NewReader(content))
	if err == nil && (max(config.Width, config.Height) > maxSize || len(content) > maxEmbeddedBytes) {
		content, err = scaleImage(io.MultiReader(bytes.NewReader(content), file), maxSize)
		if err != nil {
			return preview{}
		}
	} else if len(content) > maxEmbeddedBytes {
		return preview{}
	}

	mediaType := http.DetectContentType(content)
	isVideo := strings.HasPrefix(mediaType, "video/")
	if !isVideo && !strings.HasPrefix(mediaType, "image/") {
		return preview{}
	}
	// The URL is safe, because DetectContentType returns constants and never SVG.
	url := "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content)
	return preview{URL: template.URL(url), IsVideo: isVideo}
}

func openPreviewSource(outputPath string) (io.ReadCloser, error) {
	if entries, _ := os.ReadDir(outputPath); len(entries) > 0 {
		return os.Open(filepath.Join(outputPath, entries[0].Name()))
	}
	if !strings.EqualFold(filepath.Ext(outputPath), ".zip") {
		return os.Open(outputPath)
	}
	archive, err := zip.OpenReader(outputPath)
	if err != nil {
		return nil, err
	}
	var entry io.Reader = bytes.NewReader(nil)
	if len(archive.File) > 0 {
		entry, err = archive.File[0].Open()
	}
	if err != nil {
		archive.Close()
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{Reader: entry, Closer: archive}, nil
}

// scaleImage returns a PNG of the image that is at most maxSize pixels wide and high.
func scaleImage(encoded io.Reader, maxSize int) ([]byte, error) {
	source, _, err := image.Decode(encoded)
	if err != nil {
		return nil, err
	}
	size := source.Bounds().Size()
	longestSide := max(size.X, size.Y)
	size = size.Mul(min(maxSize, longestSide)).Div(longestSide)
	scaled := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.BiLinear.Scale(scaled, scaled.Bounds(), source, source.Bounds(), draw.Src, nil)

	var buffer bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&buffer, scaled)
	return buffer.Bytes(), err
}
