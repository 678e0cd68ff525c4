package engine

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"glimpse/render/frame"
	"glimpse/scene/camera"
)

// atlas describes a sprite sheet in TexturePacker's "JSON (Hash)" format, with the animations that PixiJS reads.
type atlas struct {
	Frames     map[string]atlasFrame `json:"frames"`
	Animations map[string][]string   `json:"animations"`
	Meta       atlasMeta             `json:"meta"`
}

type atlasFrame struct {
	Frame            atlasRect  `json:"frame"`
	Rotated          bool       `json:"rotated"`
	Trimmed          bool       `json:"trimmed"`
	SpriteSourceSize atlasRect  `json:"spriteSourceSize"`
	SourceSize       atlasSize  `json:"sourceSize"`
	Pivot            atlasPoint `json:"pivot"`
	Anchor           atlasPoint `json:"anchor"`            // PixiJS's name for Pivot
	Duration         int        `json:"duration,omitzero"` // in milliseconds, as Aseprite writes it
}

type atlasMeta struct {
	App       string    `json:"app"`
	Image     string    `json:"image"`
	NormalMap string    `json:"normalMap,omitempty"`
	Format    string    `json:"format"`
	Size      atlasSize `json:"size"`
	Scale     string    `json:"scale"`
}

type atlasSize struct {
	Width  int `json:"w"`
	Height int `json:"h"`
}

type atlasRect struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"w"`
	Height int `json:"h"`
}

// atlasPoint is relative to the size of a sprite, from its top left corner.
type atlasPoint struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

func newAtlasSize(size image.Point) atlasSize { return atlasSize{Width: size.X, Height: size.Y} }

func newAtlasRect(rect image.Rectangle) atlasRect {
	return atlasRect{X: rect.Min.X, Y: rect.Min.Y, Width: rect.Dx(), Height: rect.Dy()}
}

func (r *renderTask) newAtlas() atlas {
	settings := r.plan.Settings
	result := atlas{Frames: map[string]atlasFrame{}, Animations: map[string][]string{}, Meta: r.newAtlasMeta()}
	pivot := projectPivot(*r.request.Sprites.Pivot, settings.Views[0].Camera, settings.Size)
	for index := range settings.Views {
		name, sprite := r.request.ViewName(index), r.request.GetSprite(index)
		result.Animations[sprite.Animation] = append(result.Animations[sprite.Animation], name)
		result.Frames[name] = atlasFrame{
			Frame:            newAtlasRect(r.request.SheetCell(index)),
			SpriteSourceSize: newAtlasRect(image.Rectangle{Max: settings.Size}),
			SourceSize:       newAtlasSize(settings.Size),
			Pivot:            pivot,
			Anchor:           pivot,
			Duration:         int(math.Round(1000 * sprite.Duration)),
		}
	}
	return result
}

func (r *renderTask) newAtlasMeta() atlasMeta {
	fileNames := r.request.ListFileNames(r.request.ListFileStems()[0], r.plan.Settings.Size)
	meta := atlasMeta{
		App:    "Glimpse",
		Image:  fileNames[0],
		Format: "RGBA8888",
		Size:   newAtlasSize(r.request.SheetSize()),
		Scale:  "1",
	}
	for index, stage := range r.request.Output.ListStages() {
		switch frame.AOV(stage) {
		case frame.Final:
			meta.Image = fileNames[index]
		case frame.CameraNormals:
			meta.NormalMap = fileNames[index]
		}
	}
	return meta
}

func projectPivot(pivot mgl64.Vec3, c camera.Camera, size image.Point) atlasPoint {
	const near, far = 1, 2 // depth does not affect x and y
	toCamera := mgl64.LookAtV(c.Eye, c.Target, c.Up)
	projected := mgl64.TransformCoordinate(pivot, c.GetProjection(getAspect(size), near, far).Mul4(toCamera))
	return atlasPoint{X: (1 + projected.X()) / 2, Y: (1 - projected.Y()) / 2}
}
