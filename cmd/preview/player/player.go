// Package player renders a request file as a looping sequence of stills, and reloads the file when it changes.
package player

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json/v2"
	"math"
	"reflect"
	"time"

	"glimpse/codec"
	"glimpse/engine"
	"glimpse/engine/task"
	"glimpse/internal/limits"
	"glimpse/pixel"
	"glimpse/request"
)

// Player holds a request, the playback position in its timeline, and the user's changes to its camera.
type Player struct {
	Engine      *engine.Engine
	RequestPath string
	// EffectsDirectory holds custom effects. It may be empty.
	EffectsDirectory string
	Paused           bool

	effectsVersion   string          // of the latest read of EffectsDirectory, even if it was invalid
	parser           *request.Parser // for the latest valid effects
	fileVersion      string          // of the latest read of the request file, even if it was invalid
	task             task.Task       // from the latest valid request
	videoReport      engine.Report   // of task, rendered as a video
	elapsedSeconds   float64
	userOrbit        *orbit // nil until the user moves the camera
	lastFrameRequest []byte // as JSON
}

// RenderNextFrame advances the timeline by elapsed and renders a frame. It returns nil if the frame would equal the
// previous one. If the request file becomes invalid, it returns the error once and keeps the latest valid request.
func (p *Player) RenderNextFrame(elapsed time.Duration) (*pixel.Image, error) {
	if err := p.reloadEffectsIfChanged(); err != nil {
		return nil, err
	}
	if err := p.reloadIfChanged(); err != nil {
		return nil, err
	}
	if !p.Paused {
		p.elapsedSeconds += elapsed.Seconds()
	}

	frameTask := p.task
	frameTask.Request.Camera = p.Camera()
	frameTask.Request.Lighting.Sun.Azimuth = new(p.getSunAzimuth())
	frameTask.Request.Time = new(p.Time())
	frameRequest, err := json.Marshal(frameTask.Request)
	if err != nil {
		return nil, err
	}
	if bytes.Equal(frameRequest, p.lastFrameRequest) {
		return nil, nil
	}
	p.lastFrameRequest = frameRequest

	png, err := p.renderTask(frameTask)
	if err != nil {
		p.Paused = true // Otherwise every following frame would report the same error.
		return nil, err
	}
	frame, err := codec.Decode(png, limits.Default())
	if err != nil {
		return nil, err
	}
	return &frame, nil
}

// Time returns the scene time of the current frame, in seconds.
func (p *Player) Time() float64 {
	startTime := *p.videoReport.Request.Time
	duration := *p.videoReport.Request.Output.Duration
	return startTime + duration*p.getLoopFraction()
}

// getLoopFraction returns the playback position within the loop, from 0 to 1.
func (p *Player) getLoopFraction() float64 {
	duration := *p.videoReport.Request.Output.Duration
	return math.Mod(p.elapsedSeconds/duration, 1)
}

func (p *Player) reloadIfChanged() error {
	loaded, version, err := readRequestFile(p.RequestPath, p.parser)
	if version == p.fileVersion {
		return nil
	}
	p.fileVersion = version
	if err != nil {
		return err
	}

	loaded.Request.Views = nil
	loaded.Request.Output.Format = request.PNG
	loaded.Request.Output.Report = nil
	report, err := p.renderVideoReport(loaded)
	if err != nil {
		return err
	}

	// The sun's default direction depends on the camera, so each frame takes it from the video instead.
	loaded.Request.Lighting.Sun.Elevation = report.Request.Lighting.Sun.Elevation
	loaded.Request.Lighting.Sun.Intensity = report.Request.Lighting.Sun.Intensity

	isSameCamera := reflect.DeepEqual(loaded.Request.Camera, p.task.Request.Camera)
	isSameScene := reflect.DeepEqual(loaded.Request.Scene, p.task.Request.Scene)
	if !isSameCamera || !isSameScene {
		p.ResetCamera()
	}
	p.task = loaded
	p.videoReport = report
	p.lastFrameRequest = nil
	return nil
}

// renderVideoReport renders a low-resolution video of videoTask and returns its report, which has the timeline and
// the framing that the server would choose.
func (p *Player) renderVideoReport(videoTask task.Task) (engine.Report, error) {
	const downscaleFactor = 8
	output := request.WithDefaults(videoTask.Request.Output)
	videoTask.Request.Output = request.Output{
		Format:   request.WebM,
		Width:    new(max(*output.Width/downscaleFactor, 1)),
		Height:   new(max(*output.Height/downscaleFactor, 1)),
		Stage:    "normals",
		FPS:      new(1.0),
		Duration: output.Duration,
		Report:   new(true),
	}
	archive, err := p.renderTask(videoTask)
	if err != nil {
		return engine.Report{}, err
	}
	return readReport(archive)
}

// renderTask returns the encoded output of a task.
func (p *Player) renderTask(t task.Task) ([]byte, error) {
	result, err := p.Engine.RenderToMemory(context.Background(), t)
	return result.Body, err
}

// readReport decodes report.json from a zip archive.
func readReport(archive []byte) (engine.Report, error) {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return engine.Report{}, err
	}
	file, err := reader.Open("report.json")
	if err != nil {
		return engine.Report{}, err
	}
	defer file.Close()

	var report engine.Report
	err = json.UnmarshalRead(file, &report)
	return report, err
}
