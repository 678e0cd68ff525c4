package player

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/request"
)

const zoomPerScrollStep = 0.9

// orbit is a camera position around the target of the video's camera.
type orbit struct {
	azimuth, elevation float64 // in degrees
	zoom               float64 // scales the distance, or the height of an orthographic view
}

// getOrbit returns the user's orbit if there is one, and otherwise that of the video at the current time.
func (p *Player) getOrbit() orbit {
	if p.userOrbit != nil {
		return *p.userOrbit
	}
	offset := p.videoReport.Camera.Position.Sub(p.videoReport.Camera.Target)
	turntableAngle := *p.videoReport.Request.Camera.Turntable * p.getLoopFraction()
	return orbit{
		azimuth:   mgl64.RadToDeg(math.Atan2(offset.X(), offset.Z())) + turntableAngle,
		elevation: mgl64.RadToDeg(math.Atan2(offset.Y(), math.Hypot(offset.X(), offset.Z()))),
		zoom:      1,
	}
}

// getSunAzimuth returns the azimuth that the sun would have in the video, for the current camera.
func (p *Player) getSunAzimuth() float64 {
	lighting := p.videoReport.Request.Lighting
	if !*lighting.FollowCamera {
		return *lighting.Sun.Azimuth
	}
	offset := p.videoReport.Camera.Position.Sub(p.videoReport.Camera.Target)
	return *lighting.Sun.Azimuth + p.getOrbit().azimuth - mgl64.RadToDeg(math.Atan2(offset.X(), offset.Z()))
}

// RotateCamera orbits the camera by angles in degrees, and overrides the request's camera until ResetCamera.
func (p *Player) RotateCamera(azimuthDelta, elevationDelta float64) {
	updated := p.getOrbit()
	updated.azimuth += azimuthDelta
	updated.elevation = mgl64.Clamp(updated.elevation+elevationDelta, -90, 90)
	p.userOrbit = &updated
}

// ZoomCamera zooms in by a number of scroll steps, and overrides the request's camera until ResetCamera.
func (p *Player) ZoomCamera(scrollSteps float64) {
	updated := p.getOrbit()
	updated.zoom *= math.Pow(zoomPerScrollStep, scrollSteps)
	p.userOrbit = &updated
}

// ResetCamera restores the request's camera.
func (p *Player) ResetCamera() {
	p.userOrbit = nil
}

// Camera returns the request parameters of the displayed camera.
func (p *Player) Camera() request.Camera {
	resolved := p.videoReport.Request.Camera
	isExplicit := resolved.Name != "" || resolved.Path != nil || resolved.Position != nil
	if isExplicit && p.userOrbit == nil && *resolved.Turntable == 0 {
		return p.task.Request.Camera
	}

	// Automatic framing would differ from still to still, so every frame uses the video's target and distance.
	videoCamera := p.videoReport.Camera
	current := p.getOrbit()
	camera := request.Camera{
		Azimuth:    new(math.Remainder(current.azimuth, 360)),
		Elevation:  new(current.elevation),
		Target:     new(request.Vec3(videoCamera.Target)),
		Distance:   new(videoCamera.Distance),
		Projection: videoCamera.Projection,
	}
	if videoCamera.Height > 0 {
		camera.Height = new(videoCamera.Height * current.zoom)
	} else {
		camera.FOV = new(videoCamera.FOV)
		camera.Distance = new(videoCamera.Distance * current.zoom)
	}
	return camera
}
