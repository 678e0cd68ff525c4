package raster

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/gpuscene"
	"glimpse/scene"
	"glimpse/scene/camera"
)

func TestBoxRect_ClipsAtEyePlane(t *testing.T) {
	c := camera.LookAt(mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 1, -1}, mgl64.Vec3{0, 1, 0})
	c.FOV = 90
	floor := scene.Box{Min: mgl64.Vec3{-5, 0, -5}, Max: mgl64.Vec3{5, 0, 5}}
	view := NewView(c, image.Pt(100, 100), 1, gpuscene.Space{Scale: 1}, floor)

	// The far edge projects to row 60, and the padding for points and lines is 3 pixels.
	if actual, expected := view.BoxRect(floor), image.Rect(0, 57, 100, 100); actual != expected {
		t.Errorf("BoxRect(floor) = %v, expected %v", actual, expected)
	}
	behindEye := scene.Box{Min: mgl64.Vec3{-1, 0, 1}, Max: mgl64.Vec3{1, 2, 2}}
	if actual := view.BoxRect(behindEye); !actual.Empty() {
		t.Errorf("BoxRect(behindEye) = %v, expected an empty rectangle", actual)
	}
}
