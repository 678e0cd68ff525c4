package diff

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// These scales convert differences to the units of a color difference.
const (
	normalScale    = 50 // 1 is about 1.1 degrees
	parameterScale = 40 // 1 is a roughness or a metallic value of 0.025
)

// comparedStages are the images of a model that are compared. The data stages reveal a change of shape or of a material
// that soft lighting hides.
var comparedStages = [...]struct {
	name     any // a value of output.stage, or nil for that of the request
	subtract func(a, b [4]byte) mgl64.Vec3
}{
	{name: nil, subtract: subtractColors},
	{name: "normals", subtract: subtractNormals},
	{name: "roughness", subtract: subtractParameters},
	{name: "metallic", subtract: subtractParameters},
}

// renderedSheets holds the same row of views in each of comparedStages.
type renderedSheets [len(comparedStages)]*image.RGBA

func (s renderedSheets) getColor() *image.RGBA { return s[0] }

// subtractParameters subtracts the pixels of a gray stage.
func subtractParameters(a, b [4]byte) mgl64.Vec3 {
	return mgl64.Vec3{(float64(b[0]) - float64(a[0])) * parameterScale / math.MaxUint8}
}

func subtractNormals(a, b [4]byte) mgl64.Vec3 { return decodeNormal(b).Sub(decodeNormal(a)) }

// decodeNormal converts a pixel of the normals stage, whose background is transparent or black.
func decodeNormal(pixel [4]byte) mgl64.Vec3 {
	if [3]byte(pixel[:]) == [3]byte{} {
		return mgl64.Vec3{}
	}
	encoded := mgl64.Vec3{float64(pixel[0]), float64(pixel[1]), float64(pixel[2])}
	return encoded.Mul(2.0 / math.MaxUint8).Sub(mgl64.Vec3{1, 1, 1}).Mul(normalScale)
}
