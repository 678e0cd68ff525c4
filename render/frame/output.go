package frame

import (
	"encoding/binary"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpu"
	"glimpse/render/graph"
)

// AOV names an image that a frame can produce (an arbitrary output variable). An effect's AOVs are called
// "effect.name", and are either linear RGBA16F of any size, like Color, or packed R32UI, like Final.
type AOV string

// The AOVs that need no effect. All but Final come from one sample per pixel, with every surface opaque.
const (
	// Final is R32UI, holding 8-bit sRGB with straight alpha.
	Final AOV = "final"
	// Depth is R32F: the distance from the camera's plane in scene space, or +Inf where there is no surface.
	Depth AOV = "depth"
	// Normals is RGBA32F: the shading normal in world space, and a coverage of 0 or 1.
	Normals AOV = "normals"
	// Albedo is RGBA32F: the linear base color, and a coverage of 0 or 1.
	Albedo AOV = "albedo"
	// IDs is R32UI: the object's index plus 1, or 0 where there is no surface.
	IDs AOV = "ids"
	// Position is RGBA32F: the point in scene space, and a coverage of 0 or 1.
	Position AOV = "position"
	// Roughness is RGBA32F: the material's roughness, its metalness, 0, and a coverage of 0 or 1.
	Roughness AOV = "roughness"
	// Flow is RGBA32F: the motion to the next view in pixels, rightward and downward, 0, and a coverage of 0 or 1.
	Flow AOV = "flow"

	// These AOVs have no image of their own. See AOV.GetSource.
	CameraNormals AOV = "camera_normals"
	Mask          AOV = "mask"
	Metallic      AOV = "metallic"
)

// GeometryAOVs lists the AOVs that describe the nearest surface.
var GeometryAOVs = []AOV{Depth, Normals, Albedo, IDs, Position, CameraNormals, Mask, Roughness, Metallic, Flow}

// Image returns the graph resource that holds the AOV.
func (a AOV) Image() graph.Handle[*gpu.Image] { return graph.NewHandle[*gpu.Image](string(a)) }

// GetSource returns the AOV from whose image a is computed, which for most AOVs is a itself.
func (a AOV) GetSource() AOV {
	switch a {
	case CameraNormals:
		return Normals
	case Mask:
		return Position
	case Metallic:
		return Roughness
	default:
		return a
	}
}

// IsScalar reports whether the AOV holds one number for each pixel, and so has no background or alpha.
func (a AOV) IsScalar() bool {
	return a == Depth || a == IDs || a == Mask || a == Roughness || a == Metallic
}

// IsData reports whether the AOV holds numbers or vectors instead of colors.
func (a AOV) IsData() bool { return a != Albedo && slices.Contains(GeometryAOVs, a) }

// Output is one image of each frame.
type Output struct {
	AOV AOV
	// IsFloat keeps the values of a geometry AOV; Flow requires it. For Final it selects Color, before exposure and
	// tone mapping. Otherwise the image is quantized to 8 bits per channel, or to 16 bits for Depth.
	IsFloat bool
	// IsZUp applies ToZUp to Normals and Position.
	IsZUp bool
}

// ToZUp maps (x, y, z) in the world to (x, -z, y), as Blender does when it imports glTF.
var ToZUp = mgl64.Mat4{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1}

// DepthRange holds two distances from the camera's plane, in world units.
type DepthRange struct{ Near, Far float64 }

// PackColor returns c as a pixel of Final.
func PackColor(c color.NRGBA) uint32 {
	return binary.LittleEndian.Uint32([]byte{c.R, c.G, c.B, c.A})
}
