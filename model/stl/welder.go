package stl

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/model/importer"
)

// positionBits holds the bit patterns of the coordinates of a position, so that a NaN equals itself.
type positionBits struct{ x, y, z uint32 }

// welder builds an indexed triangle list by merging identical positions, in order of first use.
type welder struct {
	positions []mgl32.Vec3
	indices   []uint32

	table []uint32  // open addressing; a slot holds 1 + an index into positions, or 0
	seeds [2]uint64 // random, so that no file can force collisions
}

func newWelder(triangleCount int) *welder {
	return &welder{
		positions: make([]mgl32.Vec3, 0, triangleCount/2+triangleCount/16),
		indices:   make([]uint32, 0, 3*triangleCount),
		table:     make([]uint32, 1<<bits.Len(uint(triangleCount+8))),
		seeds:     [2]uint64{rand.Uint64(), rand.Uint64()},
	}
}

func (w *welder) addCorner(position mgl32.Vec3) {
	// Adding zero turns -0 into +0.
	key := positionBits{
		x: math.Float32bits(position[0] + 0),
		y: math.Float32bits(position[1] + 0),
		z: math.Float32bits(position[2] + 0),
	}
	keys := importer.CastSlice[positionBits](w.positions)

	// Neighboring triangles share positions, and finding one among the latest corners avoids a cache miss.
	for _, index := range w.indices[max(0, len(w.indices)-recentCornerCount):] {
		if keys[index] == key {
			w.indices = append(w.indices, index)
			return
		}
	}

	slot := w.findSlot(keys, key)
	if *slot == 0 {
		w.positions = append(w.positions,
			mgl32.Vec3{math.Float32frombits(key.x), math.Float32frombits(key.y), math.Float32frombits(key.z)})
		*slot = uint32(len(w.positions))
	}
	w.indices = append(w.indices, *slot-1)
	if 3*len(w.positions) > 2*len(w.table) {
		w.growTable()
	}
}

const recentCornerCount = 6

// findSlot returns the slot that contains key, or else the empty slot for it.
func (w *welder) findSlot(keys []positionBits, key positionBits) *uint32 {
	high, low := bits.Mul64((uint64(key.x)<<32|uint64(key.y))^w.seeds[0], uint64(key.z)^w.seeds[1])
	for hash := (high ^ low) * 0x9e3779b97f4a7c15 >> 32; ; hash++ {
		slot := &w.table[hash&uint64(len(w.table)-1)]
		if *slot == 0 || keys[*slot-1] == key {
			return slot
		}
	}
}

func (w *welder) growTable() {
	w.table = make([]uint32, 4*len(w.table))
	keys := importer.CastSlice[positionBits](w.positions)
	for i, key := range keys {
		*w.findSlot(keys, key) = uint32(i + 1)
	}
}
