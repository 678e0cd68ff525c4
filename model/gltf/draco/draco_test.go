package draco_test

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"

	"glimpse/internal/limits"
	"glimpse/model/gltf/draco"
)

const (
	sequentialHeader  = "DRACO\x02\x02\x01\x00\x00\x00"
	edgebreakerHeader = "DRACO\x02\x02\x01\x01\x00\x00\x00"

	// triangleMesh has one triangle with raw indices, and a raw attribute with the ID 7 and two bytes per vertex.
	triangleMesh = sequentialHeader + "\x01\x03\x01" + "\x02\x00\x01" + "\x01\x01\x04\x02\x02\x00\x07\x00" + "abcdef"
)

func TestDecode_SequentialMesh(t *testing.T) {
	mesh, err := draco.Decode([]byte(triangleMesh), limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	defer mesh.Close()

	if actual, expected := mesh.ReadIndices(), []uint32{2, 0, 1}; !slices.Equal(actual, expected) {
		t.Errorf("indices %v, expected %v", actual, expected)
	}
	expected := draco.Attribute{ComponentType: 5121, ComponentCount: 2, Data: []byte("abcdef")}
	if actual, err := mesh.ReadAttribute(7); !reflect.DeepEqual(actual, expected) {
		t.Errorf("ReadAttribute(7) = %+v, %v; expected %+v", actual, err, expected)
	}
	if _, err := mesh.ReadAttribute(0); err == nil {
		t.Error("ReadAttribute(0) succeeded for an absent attribute")
	}
}

func TestDecode_RejectsTruncatedData(t *testing.T) {
	lim := limits.Default()
	for length := range len(triangleMesh) {
		if _, err := draco.Decode([]byte(triangleMesh[:length]), lim); err == nil {
			t.Errorf("decoded the first %d bytes without an error", length)
		}
	}
}

func TestDecode_ChecksHeaderCountsAgainstLimits(t *testing.T) {
	// A sequential header has the triangle count first, an Edgebreaker header the vertex count.
	for _, test := range []struct {
		header       string
		counts       [2]uint64
		expectedFlag string
	}{
		{header: sequentialHeader, counts: [2]uint64{50_000_001, 3}, expectedFlag: "--max-triangles"},
		{header: sequentialHeader, counts: [2]uint64{1, 1 << 31}, expectedFlag: "--max-unpacked"},
		{header: edgebreakerHeader, counts: [2]uint64{3, 1 << 30}, expectedFlag: "--max-triangles"},
		{header: edgebreakerHeader, counts: [2]uint64{1 << 30, 1}, expectedFlag: "--max-unpacked"},
	} {
		data := []byte(test.header)
		for _, count := range test.counts {
			data = binary.AppendUvarint(data, count)
		}
		_, err := draco.Decode(data, limits.Default())
		if err == nil || !strings.Contains(err.Error(), test.expectedFlag) {
			t.Errorf("counts %v: error %v, expected %s", test.counts, err, test.expectedFlag)
		}
	}
}

func TestDecode_ChecksAttributeSizeAgainstLimit(t *testing.T) {
	data := strings.Replace(triangleMesh, "\x04\x02\x02", "\x04\x09\xff", 1) // 255 floats per vertex
	_, err := draco.Decode([]byte(data), limits.Limits{MaxTriangles: 1, MaxUnpacked: 1000})
	if err == nil || !strings.Contains(err.Error(), "--max-unpacked") {
		t.Errorf("error %v, expected --max-unpacked", err)
	}
}
