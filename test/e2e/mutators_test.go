package e2e

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

var (
	numberPattern = regexp.MustCompile(`-?\b\d+(\.\d+)?([eE][-+]?\d+)?\b`)
	arrayPattern  = regexp.MustCompile(`\[[^\[\]]*\]`)
	objectPattern = regexp.MustCompile(`\{[^{}]*\}`)
	stringPattern = regexp.MustCompile(`"\w+"`)
)

// Replacement values that programs often mishandle. A repeated value is chosen more often.
var (
	edgeCaseNumbers = strings.Fields(`0 0 0 -1 1 2 3 90 -90 360 255 65536 2147483647 4294967296 9007199254740993
		0.5 1e-45 1e-300 1e20 1e38 -1e38 1e308 1e999 NaN null "1"`)
	edgeCaseArrays = strings.Fields(`[] [0] [0,0] [0,0,0] [0,0,0] [0,0,0,0] [0,1,0] [1e308,-1e308,1e308] [1e-300,0,0]
		[1e30,1e30,1e30] [null] [{}] {}`)
	edgeCaseObjects = strings.Fields(`{} {} null [] 0`)
	edgeCaseFloats  = []float32{
		float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), math.MaxFloat32, 0, 1e-45,
	}
)

// Byte offsets in a GLB file.
const (
	glbLengthOffset     = 8
	glbJSONLengthOffset = 12
	glbJSONOffset       = 20
	glbChunkHeaderSize  = 8
)

func pickRandom[T any](random *rand.Rand, values []T) T { return values[random.IntN(len(values))] }

// mutateJSON replaces one random number, array, object or string in text.
func mutateJSON(random *rand.Rand, text []byte) []byte {
	pattern, replacements := numberPattern, edgeCaseNumbers
	switch random.IntN(8) {
	case 0, 1:
		pattern, replacements = arrayPattern, edgeCaseArrays
	case 2:
		pattern, replacements = objectPattern, edgeCaseObjects
	case 3:
		pattern, replacements = stringPattern, stringPattern.FindAllString(string(text), -1)
	}

	matches := pattern.FindAllIndex(text, -1)
	if matches == nil {
		return text
	}
	match := pickRandom(random, matches)
	return slices.Concat(text[:match[0]], []byte(pickRandom(random, replacements)), text[match[1]:])
}

// mutateGLB returns a copy of glb that is truncated, or has random bytes, edge-case floats or mutated JSON.
func mutateGLB(random *rand.Rand, glb []byte) []byte {
	glb = slices.Clone(glb)
	jsonEnd := glbJSONOffset + int(binary.LittleEndian.Uint32(glb[glbJSONLengthOffset:]))
	binaryData := glb[min(jsonEnd+glbChunkHeaderSize, len(glb)):]

	switch choice := random.IntN(10); {
	case choice == 0:
		return glb[:random.IntN(len(glb))]
	case choice == 1:
		for range 1 + random.IntN(20) {
			glb[random.IntN(len(glb))] = byte(random.Uint32())
		}
		return glb
	case choice < 4 && len(binaryData) > 8:
		for range 1 + random.IntN(50) {
			offset := random.IntN(len(binaryData)-4) &^ 3
			binary.LittleEndian.PutUint32(binaryData[offset:], math.Float32bits(pickRandom(random, edgeCaseFloats)))
		}
		return glb
	default:
		return mutateJSONChunk(random, glb, jsonEnd)
	}
}

func mutateJSONChunk(random *rand.Rand, glb []byte, jsonEnd int) []byte {
	text := glb[glbJSONOffset:jsonEnd]
	for range 1 + random.IntN(2) {
		text = mutateJSON(random, text)
	}
	padding := bytes.Repeat([]byte(" "), -len(text)&3)

	mutated := slices.Concat(glb[:glbJSONOffset], text, padding, glb[jsonEnd:])
	binary.LittleEndian.PutUint32(mutated[glbLengthOffset:], uint32(len(mutated)))
	binary.LittleEndian.PutUint32(mutated[glbJSONLengthOffset:], uint32(len(text)+len(padding)))
	return mutated
}

// mutateModelFile returns content, a text or binary file, truncated or with random bytes or edge-case numbers.
func mutateModelFile(random *rand.Rand, content []byte) []byte {
	numbers := numberPattern.FindAllIndex(content, -1)
	switch choice := random.IntN(10); {
	case choice == 0:
		return content[:random.IntN(len(content))]
	case choice == 1:
		content[random.IntN(len(content))] = byte(random.Uint32())
		return content
	case bytes.IndexByte(content, 0) >= 0:
		offset := len(content)/2 + random.IntN(len(content)/2-4) // after the header
		binary.LittleEndian.PutUint32(content[offset:], math.Float32bits(pickRandom(random, edgeCaseFloats)))
		return content
	default:
		match := pickRandom(random, numbers)
		return slices.Concat(content[:match[0]], []byte(pickRandom(random, edgeCaseNumbers)), content[match[1]:])
	}
}
