package render_test

import (
	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/testutil/rendertest"
)

// imageSide is the width and height of most test images, and center is their middle pixel.
const (
	imageSide = 64
	center    = imageSide / 2
)

var (
	defaultView = rendertest.NewRequest(imageSide, imageSide)
	// frontView shows x and y from -1 to 1, at 32 pixels per unit.
	frontView = defaultView.WithCamera(mgl64.Vec3{0, 0, 9}, mgl64.Vec3{}).WithOrthographic(2)
	// topView shows x and z from -4 to 4, at 8 pixels per unit.
	topView = defaultView.WithCamera(mgl64.Vec3{0, 9, 0}, mgl64.Vec3{}).WithOrthographic(8)

	// furnaceView is frontView in a uniform white environment, without tone mapping.
	furnaceView = withEnvironment(frontView, "uniform")
	// unlitView is frontView with no sun and no environment, without tone mapping.
	unlitView = withEnvironment(frontView, "none")

	whiteMatte = rendertest.NewMatteMaterial(1, 1, 1)
	whiteUnlit = rendertest.NewUnlitMaterial(1, 1, 1, 1)
)

func withEnvironment(view rendertest.Request, preset string) rendertest.Request {
	return view.With("lighting.environment.preset", preset, "lighting.tone_map", "none")
}

// withOnlySun lights view so that a white surface that faces the sun has a radiance of 1.
func withOnlySun(view rendertest.Request, azimuth, elevation float64) rendertest.Request {
	return withEnvironment(view, "none").WithSun(azimuth, elevation).With("lighting.sun.intensity", 3.14159)
}
