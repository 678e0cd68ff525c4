package obj

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"glimpse/internal/parallel"
	"glimpse/model/mesh"
	"glimpse/model/text"
)

// selectOrigin derives the origin from the first position. readVertices reports the errors in it.
func (r *reader) selectOrigin() {
	index := slices.IndexFunc(r.chunks, func(c chunk) bool { return c.counts.positions > 0 })
	if index < 0 {
		return
	}
	isFirst := true
	_ = r.forEachStatement(&r.chunks[index], func(keyword []byte, arguments *text.Scanner) error {
		if isFirst && string(keyword) == "v" {
			isFirst = false
			for axis := range r.origin {
				coordinate, _ := arguments.ReadFloat()
				r.origin[axis] = mesh.SelectOrigin(coordinate)
			}
		}
		return nil
	})
}

func (r *reader) readVertices(c *chunk) error {
	if c.counts.positions+c.counts.uvs+c.counts.normals == 0 {
		return nil
	}
	next := c.first
	return r.forEachStatement(c, func(keyword []byte, arguments *text.Scanner) error {
		switch string(keyword) {
		case "v":
			next.positions++
			return r.readPosition(arguments, next.positions-1)
		case "vn":
			next.normals++
			return arguments.ReadFloats(r.mesh.Normals.Values[next.normals-1][:])
		case "vt":
			u, err := arguments.ReadFloat()
			v, _ := arguments.ReadFloat() // optional
			r.mesh.UVs.Values[next.uvs] = mgl32.Vec2{float32(u), float32(1 - v)}
			next.uvs++
			return err
		default:
			return nil
		}
	})
}

// readPosition stores an optional color as written, with an alpha of 1. The alpha of a position without one stays 0.
func (r *reader) readPosition(arguments *text.Scanner, index int) error {
	for axis := range r.origin {
		coordinate, err := arguments.ReadFloat()
		if err != nil {
			return err
		}
		r.mesh.Positions[index][axis] = float32(coordinate - r.origin[axis])
	}
	if colors := r.mesh.Colors.Values; colors != nil && arguments.SkipSpace() {
		if arguments.ReadFloats(colors[index][:3]) == nil {
			colors[index][3] = 1
		}
	}
	return nil
}

// decodeColors converts the vertex colors from sRGB. Their range is 0 to 1, or 0 to 255 if any is well above 1.
func (r *reader) decodeColors() {
	colors, maxValue := r.mesh.Colors.Values, float32(1)
	isAboveOne := func(color mgl32.Vec4) bool { return color[3] == 1 && max(color[0], color[1], color[2]) >= 2 }
	if slices.ContainsFunc(colors, isAboveOne) {
		maxValue = 255
	}
	parallel.For(len(colors), 1<<15, func(start, end int) {
		for i := start; i < end; i++ {
			if colors[i][3] == 0 {
				colors[i] = mgl32.Vec4{1, 1, 1, 1}
			} else {
				colors[i] = mesh.DecodeSRGB(colors[i].Vec3(), maxValue)
			}
		}
	})
}
