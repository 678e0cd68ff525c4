package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"glimpse/scene"
)

// trimeshScript prints the median milliseconds of trimesh.load. Its arguments are a path and a run count.
const trimeshScript = `
import statistics, sys, timeit, trimesh
print(1000 * statistics.median(timeit.repeat(lambda: trimesh.load(sys.argv[1]), number=1, repeat=int(sys.argv[2]))))
`

// meshEncoder appends the positions and the triangles of a primitive to data.
type meshEncoder func(data []byte, primitive *scene.Primitive) []byte

func (r *runner) runFormatsSuite() {
	newBenchmark := func(name, extension string, encode meshEncoder) benchmark {
		measure := func(result *row) error { return r.measureImport(result, extension, encode) }
		return benchmark{name: name, measure: measure}
	}
	r.runTable("Formats",
		"Time to load a terrain of 2 million triangles (200,000 with `--quick`) without normals. Glimpse's is its "+
			"`parse` and `decode` stages, which also generate normals; trimesh's is `trimesh.load` with its defaults.",
		[]benchmark{
			newBenchmark("OBJ", ".obj", encodeOBJ),
			newBenchmark("Binary STL", ".stl", encodeSTL),
			newBenchmark("Binary PLY", ".ply", encodePLY),
		})
}

func (r *runner) measureImport(result *row, extension string, encode meshEncoder) error {
	terrain := &newTerrainModel(r.selectWorkload(2_000_000, 200_000)).Meshes[0].Primitives[0]
	model := modelFile{name: "terrain" + extension}
	model.path = filepath.Join(r.getSceneRoot(), model.name)
	if err := os.WriteFile(model.path, encode(nil, terrain), 0o600); err != nil {
		return err
	}

	var milliseconds float64
	err := r.withServer(uncached, func(s *server) error {
		median, err := s.measureRender(r.getSlowRunCount(), object{}.withModel(model).withSize(newSquareSize(16)))
		for _, name := range []string{"parse", "decode"} {
			stage, _ := findMetric(median.stages, name)
			milliseconds += stage.Value
		}
		return err
	})
	if err != nil {
		return err
	}
	result.addValue("Glimpse ms", milliseconds)
	if _, err := exec.LookPath(r.Python); r.NoPeers || err != nil {
		return nil //nolint:nilerr // the peer is optional
	}

	stdout, err := r.runProgram(nil, r.Python, "-c", trimeshScript, model.path, strconv.Itoa(r.getSlowRunCount()))
	if err != nil {
		return err
	}
	peerMilliseconds, err := strconv.ParseFloat(string(getLastLine(stdout)), 64)
	result.addValue("trimesh ms", peerMilliseconds)
	result.addRatio(speedupColumn, peerMilliseconds, milliseconds)
	return err
}

func encodeOBJ(data []byte, primitive *scene.Primitive) []byte {
	for _, position := range primitive.Positions {
		data = fmt.Appendf(data, "v %f %f %f\n", position[0], position[1], position[2])
	}
	for triangle := range slices.Chunk(primitive.Indices, 3) {
		data = fmt.Appendf(data, "f %d %d %d\n", triangle[0]+1, triangle[1]+1, triangle[2]+1)
	}
	return data
}

func appendPosition(data []byte, position [3]float32) []byte {
	for _, coordinate := range position {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(coordinate))
	}
	return data
}

func encodeSTL(data []byte, primitive *scene.Primitive) []byte {
	data = binary.LittleEndian.AppendUint32(append(data, make([]byte, 80)...), uint32(len(primitive.Indices)/3))
	for triangle := range slices.Chunk(primitive.Indices, 3) {
		data = appendPosition(data, [3]float32{}) // the normal
		for _, index := range triangle {
			data = appendPosition(data, primitive.Positions[index])
		}
		data = append(data, 0, 0)
	}
	return data
}

func encodePLY(data []byte, primitive *scene.Primitive) []byte {
	data = fmt.Appendf(data, "ply\nformat binary_little_endian 1.0\n"+
		"element vertex %d\nproperty float x\nproperty float y\nproperty float z\n"+
		"element face %d\nproperty list uchar int vertex_indices\nend_header\n",
		len(primitive.Positions), len(primitive.Indices)/3)
	for _, position := range primitive.Positions {
		data = appendPosition(data, position)
	}
	for i, index := range primitive.Indices {
		if i%3 == 0 {
			data = append(data, 3)
		}
		data = binary.LittleEndian.AppendUint32(data, index)
	}
	return data
}
