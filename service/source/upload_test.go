package source

import (
	"bytes"
	"encoding/base64"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"glimpse/internal/memfile"
)

func TestUpload_DataRoundTripsAndKeyDependsOnContent(t *testing.T) {
	const mimeLineLength = 76
	budget := &memfile.Budget{Limit: 1 << 30}
	resolver := NewResolver(Config{Budget: budget, HashContent: true})

	rapid.Check(t, func(t *rapid.T) {
		chunkBoundary := rapid.SampledFrom([]int{0, 24 << 10, 256 << 10, 512 << 10}).Draw(t, "chunkBoundary")
		expected := make([]byte, chunkBoundary+rapid.IntRange(0, 3).Draw(t, "extraBytes"))
		_, _ = rand.NewChaCha8([32]byte{}).Read(expected)
		encoded := base64.StdEncoding.AppendEncode(nil, expected)

		upload := resolver.NewUpload()
		for fieldPath, text := range map[string][]byte{
			"plain":     slices.Clone(encoded),
			"wrapped":   bytes.Join(slices.Collect(slices.Chunk(encoded, mimeLineLength)), []byte("\r\n")),
			"different": base64.StdEncoding.AppendEncode(nil, append(expected, 0)),
		} {
			if err := upload.AddData(fieldPath, text); err != nil {
				t.Fatal(err)
			}
		}

		actual, err := io.ReadAll(upload.buffer.Reader(upload.Index().Data["wrapped"].Entry))
		if err != nil || !bytes.Equal(actual, expected) {
			t.Fatalf("decoded %d bytes with error %v, expected the original %d", len(actual), err, len(expected))
		}
		key := upload.resolveData("plain").Key
		if key != upload.resolveData("wrapped").Key {
			t.Fatal("equal contents have different keys")
		}
		if key == upload.resolveData("different").Key {
			t.Fatal("different contents have the same key")
		}

		upload.Close()
		if budget.Used() != 0 {
			t.Fatalf("%d bytes are reserved after Close", budget.Used())
		}
	})
}
