package png

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/encodetest"
	"glimpse/internal/testutil/encodetest/isal"
	"glimpse/pixel"
)

// BenchmarkEncode compares the CPU time and output size of this package with those of ISA-L, on the rendered PNG files
// that match the glob pattern $GLIMPSE_BENCH_IMAGES, by default the corpus's reference renders. ISA-L is given the same
// filtered rows; the time to assemble them is not counted.
func BenchmarkEncode(b *testing.B) {
	images := loadRenders(b)
	b.Run("glimpse", func(b *testing.B) {
		var file bytes.Buffer
		measure(b, len(images), func(index int) int {
			file.Reset()
			if err := Encode(&file, images[index]); err != nil {
				b.Fatal(err)
			}
			return file.Len()
		})
	})

	var streams [][]byte
	var maxSize int
	for _, im := range images {
		stream := assembleRows(&im)
		streams = append(streams, stream)
		maxSize = max(maxSize, len(stream))
	}
	compressed := make([]byte, 2*maxSize)
	for level := range 3 {
		b.Run(fmt.Sprint("isal-", level), func(b *testing.B) {
			var chunk []byte
			measure(b, len(images), func(index int) int {
				data := encodetest.Must(isal.Compress(compressed, streams[index], level))
				chunk = appendChunk(chunk[:0], "IDAT", data)
				return len(chunk)
			})
		})
	}
}

func loadRenders(b *testing.B) []pixel.FilteredImage {
	pattern := os.Getenv("GLIMPSE_BENCH_IMAGES")
	if pattern == "" {
		pattern = corpus.Path(b, "reference/commerce/*.png")
	}
	var images []pixel.FilteredImage
	for _, path := range encodetest.Must(filepath.Glob(pattern)) {
		img := encodetest.Must(png.Decode(bytes.NewReader(encodetest.Must(os.ReadFile(path)))))
		format := pixel.RGBA8
		if img.(interface{ Opaque() bool }).Opaque() {
			format = pixel.RGB8
		}
		images = append(images, encodetest.FilterImage(img, format))
	}
	if len(images) == 0 {
		b.Fatalf("no file matches %s", pattern)
	}
	return images
}

// assembleRows returns the uncompressed content of the zlib stream of im.
func assembleRows(im *pixel.FilteredImage) []byte {
	var stream []byte
	for y := range im.Height {
		row := getRow(im, y)
		stream = append(stream, row.Filter)
		stream = append(stream, make([]byte, row.LeadingZeros)...)
		stream = append(stream, row.Data...)
		stream = append(stream, make([]byte, row.TrailingZeros)...)
	}
	return stream
}

// measure reports the mean CPU time and output size of encode, which returns the size for one image.
func measure(b *testing.B, imageCount int, encode func(index int) int) {
	start := getCPUTime(b)
	totalBytes := 0
	for b.Loop() {
		for index := range imageCount {
			totalBytes += encode(index)
		}
	}
	encodeCount := float64(b.N * imageCount)
	b.ReportMetric(1000*(getCPUTime(b)-start).Seconds()/encodeCount, "cpu-ms/image")
	b.ReportMetric(float64(totalBytes)/encodeCount, "bytes/image")
}

func getCPUTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
