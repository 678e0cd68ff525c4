package frame

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/scene"
)

// Lighting holds the parameters of the scene's illumination.
type Lighting struct {
	Sun                  Sun
	EnvironmentIntensity float64
	EnvironmentRotation  float64            // in degrees about +Y
	PunctualLights       []scene.PosedLight // in addition to the scene's own
	PunctualLightScale   float64            // a factor on the intensity of the scene's own lights
	// FollowsCamera turns the sun, the environment and PunctualLights with the camera's azimuth. The fields hold their
	// values in the first view.
	FollowsCamera bool

	HasShadows        bool
	MaxShadowedLights int     // the number of punctual lights that may cast a shadow
	AmbientOcclusion  float64 // the strength; 0 disables it
	FillLight         float64 // the fraction of the environment that passes through distant occluders
	// OpensShells lets the sun and the environment into scene.InvertedShells, because the camera sees into them.
	OpensShells bool

	HasGroundShadow      bool
	GroundShadowOpacity  float64
	GroundShadowSoftness float64 // from 0 to 1

	FogDensity float64 // the optical depth across the diagonal of Settings.SubjectBounds
}

// Sun is a directional light.
type Sun struct {
	Direction mgl64.Vec3 // the unit vector towards the sun
	Color     mgl64.Vec3 // linear RGB
	Intensity float64
	// AngularRadius, in degrees, determines the width of penumbras.
	AngularRadius float64
}

// forView returns the settings of the view at index. They differ from s only if the lighting follows the camera.
func (s *Settings) forView(index int) *Settings {
	degrees := s.Views[index].Camera.Azimuth() - s.Views[0].Camera.Azimuth()
	if !s.Lighting.FollowsCamera || degrees == 0 {
		return s
	}

	rotated := *s
	lighting := &rotated.Lighting
	rotation, pivot := mgl64.Rotate3DY(mgl64.DegToRad(degrees)), s.SubjectBounds.Center()
	lighting.EnvironmentRotation += degrees
	lighting.Sun.Direction = rotation.Mul3x1(lighting.Sun.Direction)
	lighting.PunctualLights = slices.Clone(lighting.PunctualLights)
	for i := range lighting.PunctualLights {
		light := &lighting.PunctualLights[i]
		light.Position = pivot.Add(rotation.Mul3x1(light.Position.Sub(pivot)))
		light.Direction = rotation.Mul3x1(light.Direction)
	}
	return &rotated
}

// GetSpread returns the tangent of the angular radius.
func (s Sun) GetSpread() float64 {
	return math.Tan(mgl64.DegToRad(s.AngularRadius))
}
