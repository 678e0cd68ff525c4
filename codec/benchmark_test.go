package codec_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"glimpse/codec"
	"glimpse/codec/encoding"
	"glimpse/codec/png"
	"glimpse/internal/testutil/encodetest"
	"glimpse/pixel"
)

func getCPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for invalid arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkEncodeStill reports CPU time and size for the PNG files that the glob GLIMPSE_BENCH_IMAGES matches.
func BenchmarkEncodeStill(b *testing.B) {
	for _, path := range encodetest.Must(filepath.Glob(os.Getenv("GLIMPSE_BENCH_IMAGES"))) {
		im := encodetest.Must(png.Decode(nil, encodetest.Must(os.ReadFile(path))))
		name := filepath.Base(path)
		b.Run(name+"/jpeg", func(b *testing.B) { benchmarkStill(b, im, "jpeg", 80) })
		b.Run(name+"/webp", func(b *testing.B) { benchmarkStill(b, im, "webp", 80) })
		b.Run(name+"/lossless", func(b *testing.B) { benchmarkStill(b, im, "webp", encoding.LosslessQuality) })
	}
}

func benchmarkStill(b *testing.B, im pixel.Image, formatName string, quality int) {
	options := encoding.Options{Width: im.Width, Height: im.Height, Quality: quality}
	encoder := encodetest.Must(codec.SelectFormat(formatName, false).NewEncoder(options))
	source := func(context.Context, int) (pixel.Frame, func(), error) { return im, func() {}, nil }
	var file bytes.Buffer
	start := getCPUTime()
	for b.Loop() {
		file.Reset()
		if err := encoder.Encode(b.Context(), &file, source); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((getCPUTime()-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
	b.ReportMetric(float64(file.Len()), "bytes")
}
