package limits

import (
	"testing"
	"testing/fstest"
)

func TestReadCgroupMemoryLimit_ParsesLimit(t *testing.T) {
	for content, expected := range map[string]int64{"1073741824\n": 1 << 30, "max\n": 0} {
		actual, ok := readCgroupMemoryLimit(fstest.MapFS{"memory.max": {Data: []byte(content)}})
		if actual != expected || ok != (expected > 0) {
			t.Errorf("%q: limit = %d, %v, expected %d", content, actual, ok, expected)
		}
	}
	if _, ok := readCgroupMemoryLimit(fstest.MapFS{}); ok {
		t.Error("found a limit without a memory.max file")
	}
}
