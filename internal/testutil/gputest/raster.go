package gputest

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/internal/limits"
	"glimpse/render/gpu"
	"glimpse/render/gpuscene"
	"glimpse/render/raster"
	"glimpse/scene"
	"glimpse/scene/camera"
	"glimpse/scene/shape"
)

// UploadModel uploads a scene that consists of source, posed at time 0 of its first clip if it has one.
func UploadModel(t *testing.T, c *gpu.Context, source *scene.Model) *gpuscene.Scene {
	t.Helper()
	placement := scene.Placement{Model: source, Variant: scene.None, Clip: scene.None, Transform: mgl64.Ident4()}
	if len(source.Clips) > 0 {
		placement.Clip = 0
	}
	layout, err := scene.NewLayout([]scene.Placement{placement}, limits.Default())
	if err != nil {
		t.Fatal(err)
	}
	model := gpuscene.NewModel(c, source)
	if err := model.LayOutGeometry(); err != nil {
		t.Fatal(err)
	}
	s, err := gpuscene.NewScene(layout, []*gpuscene.Model{model})
	if err != nil {
		t.Fatal(err)
	}
	s.Upload(c)
	s.ApplyPose(s.PoseAt(0))
	return s
}

// UploadPrimitive uploads a scene that consists of primitive. The ID of each triangle is its index.
func UploadPrimitive(t *testing.T, c *gpu.Context, primitive scene.Primitive) *gpuscene.Scene {
	t.Helper()
	source := shape.NewModel()
	shape.Add(source, "mesh", primitive, scene.NewMaterial(""), mgl64.Ident4())
	return UploadModel(t, c, source)
}

// NewCamera returns a perspective camera with a field of view of 70 degrees and +Y up.
func NewCamera(eye, target mgl64.Vec3) camera.Camera {
	c := camera.LookAt(eye, target, mgl64.Vec3{0, 1, 0})
	c.FOV = 70
	return c
}

// NewRasterJob returns a job for the opaque draws of s in its current pose, with four samples per pixel.
func NewRasterJob(s *gpuscene.Scene, c camera.Camera, size image.Point) raster.Job {
	view := raster.NewView(c, size, float64(size.X)/float64(size.Y), s.Space, s.Bounds())
	return raster.Job{Draws: s.Opaque, View: view, Rect: view.Rect(), Samples: raster.Patterns(4)[0]}
}

// ReadElements returns the content of buffer, which is v.IDs or v.Depths.
func ReadElements(v *raster.Visibility, buffer *gpu.Buffer) [][4]uint32 {
	elements := make([][4]uint32, v.Bytes()/gpu.RGBA32UI.Size)
	buffer.Read(gpu.Bytes(elements))
	return elements
}
