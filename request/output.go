package request

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/danielgtaylor/huma/v2"
)

// Values of Output.Format that code refers to. ImageFormats has the others.
const (
	PNG  = "png"
	WebM = "webm"
	EXR  = "exr"
	JSON = "json"
)

// Values of Output.Background other than a color.
const (
	Transparent     = "transparent"
	ShowEnvironment = "environment"
)

// Values of Output.Layout.
const (
	ZipLayout   = "zip"
	SheetLayout = "sheet"
	NeRFLayout  = "nerf"
)

// Output describes the file that a render returns.
type Output struct {
	Format             string   `json:"format,omitempty" default:"png" doc:"File format. A video is webm, mp4, gif, or webp with a duration. With json the response is the report."`
	Width              *int     `json:"width,omitempty" minimum:"1" default:"1024" doc:"Width of one view, in pixels."`
	Height             *int     `json:"height,omitempty" minimum:"1" default:"1024" doc:"Height of one view, in pixels."`
	Background         string   `json:"background,omitempty" pattern:"^(transparent|environment|#[0-9a-fA-F]{6})$" doc:"Background: transparent, environment, or an sRGB color as #rrggbb. Default: transparent for a still with no effect (white for jpeg); otherwise #1b1e24."`
	BackgroundGradient Gradient `json:"background_gradient,omitzero" doc:"Gradient from the background color, which is at the top or in the center, to another color."`
	BackgroundBlur     *float64 `json:"background_blur,omitempty" minimum:"0" maximum:"1" default:"0" doc:"Blur of the environment as the background. Above 0, the default background is environment."`
	Antialias          *int     `json:"antialias,omitempty" enum:"1,4,16" default:"4" doc:"Samples per pixel."`
	Stage              string   `json:"stage,omitempty" default:"final" doc:"Image to return: final, depth, normals, albedo, ids, position, camera_normals, mask, roughness, metallic, flow, or an effect's intermediate image, such as scanner.uv."`
	Stages             []string `json:"stages,omitempty" maxItems:"32" uniqueItems:"true" doc:"Several stages from one render, as a zip archive of VIEW.png for final and VIEW_STAGE.png for the others. Replaces stage."`
	Sizes              []int    `json:"sizes,omitempty" maxItems:"16" uniqueItems:"true" doc:"Several widths of the same image, in pixels, as a zip archive of VIEW_WIDTH.png. Width and height then give only the aspect ratio."`
	FPS                *float64 `json:"fps,omitempty" minimum:"1" maximum:"240" default:"30" doc:"Video: frame rate, in frames per second."`
	Duration           *float64 `json:"duration,omitempty" exclusiveMinimum:"0" maximum:"86400" doc:"Video: duration in seconds. It makes a webp an animation. Default: the duration of the scan, animation clips, keyframes, camera path or lava_lamp loop; otherwise 6."`
	Quality            *int     `json:"quality,omitempty" minimum:"1" maximum:"100" default:"80" doc:"Compression quality for webm, mp4, jpeg and webp. At 100, webp is lossless, and webm is lossless after conversion to 8-bit YCbCr. The ids stage is always lossless."`
	Layout             string   `json:"layout,omitempty" enum:"zip,sheet,nerf" default:"zip" doc:"With views: a zip archive of images, one sprite sheet, or a zip archive of numbered images and transforms.json."`
	Columns            *int     `json:"columns,omitempty" minimum:"1" doc:"Views per row of a sprite sheet. Default: the count that makes the sheet closest to square."`
	Report             *bool    `json:"report,omitempty" default:"false" doc:"Whether to return a zip archive of the output and report.json."`
	TextureSamples     *bool    `json:"texture_samples,omitempty" doc:"Whether the report has samples of the main model's textures, which glimpse diff compares. The model is decoded again for them. Default: false."`
}

// Gradient is a background that varies from Output.Background to Color.
type Gradient struct {
	Color Color  `json:"color,omitempty" pattern:"^#[0-9a-fA-F]{6}$" doc:"Color at the bottom or in the corners, as sRGB #rrggbb. Default: no gradient."`
	Shape string `json:"shape,omitempty" enum:"vertical,radial" default:"vertical" doc:"Shape of the gradient."`
}

// TransformSchema is called by huma. It lists the values of Format.
func (Output) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	format := schema.Properties["format"]
	format.Enum = nil
	for _, name := range slices.Concat(ImageFormats, []string{JSON}) {
		format.Enum = append(format.Enum, name)
	}
	format.PrecomputeMessages()
	return schema
}

// ListStages returns Stages or, if it is empty, the one stage.
func (o *Output) ListStages() []string {
	if len(o.Stages) > 0 {
		return o.Stages
	}
	return []string{cmp.Or(o.Stage, CoreStages[0])}
}

// ListSizes returns each size of a view in pixels, largest first. Width and Height must be set.
func (o *Output) ListSizes() []image.Point {
	if len(o.Sizes) == 0 {
		return []image.Point{image.Pt(*o.Width, *o.Height)}
	}
	var sizes []image.Point
	for _, width := range slices.Backward(slices.Sorted(slices.Values(o.Sizes))) {
		height := math.Round(float64(width) * float64(*o.Height) / float64(*o.Width))
		sizes = append(sizes, image.Pt(width, int(min(max(height, 1), math.MaxInt32))))
	}
	return sizes
}
