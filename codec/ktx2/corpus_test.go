package ktx2

import (
	"bytes"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/encodetest"
)

// readCorpusTextures returns the ETC1S textures embedded in a corpus model.
func readCorpusTextures(tb testing.TB) (textures [][]byte) {
	glb := encodetest.Must(os.ReadFile(corpus.Path(tb, "models/extensions/BalloonKTX2/CesiumBalloonKTX2.glb")))
	for _, rest := range bytes.Split(glb, []byte(identifier))[1:] {
		textures = append(textures, append([]byte(identifier), rest...))
	}
	return textures
}

func TestDecode_CorpusMatchesReferenceTranscoder(t *testing.T) {
	// CRCs of the pixels from Basis Universal's transcoder, run as in testdata/generate.mjs.
	expected := []uint32{0x21895635, 0xfe26e3ca, 0x94888888}
	var actual []uint32
	for _, data := range readCorpusTextures(t) {
		actual = append(actual, crc32.ChecksumIEEE(decodePixels(t, data)))
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("checksums are %x, expected %x", actual, expected)
	}
}

func BenchmarkETC1S(b *testing.B) {
	benchmarkDecode(b, readCorpusTextures(b)[0])
}
