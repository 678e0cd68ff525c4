package effects

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"glimpse/codec"
	"glimpse/internal/apperr"
	"glimpse/render/effects/obradinn"
	"glimpse/render/frame"
	"glimpse/request"
)

var obraDinnDescriptor = Descriptor{
	Name:        obradinn.Name,
	Stages:      obradinn.ListStages(),
	GetDefaults: getObraDinnDefaults,
	New:         newObraDinn,
}

// obraDinnPalettes holds the dark and light colors. Those of the monitors are players' samples from the game.
var obraDinnPalettes = map[string][2]request.Color{
	"macintosh":       {"#333319", "#e5ffff"},
	"ibm_5151":        {"#25342f", "#01eb5f"},
	"zenith_zvm_1240": {"#3f291e", "#fdca55"},
	"commodore_1084":  {"#40318e", "#88d7de"},
	"ibm_8503":        {"#2e3037", "#ebe5ce"},
	"black_white":     {"#000000", "#ffffff"},
}

// obraDinnEffect implements frame.Effect and frame.PaletteProvider.
type obraDinnEffect struct {
	effect     *obradinn.Effect
	parameters request.ObraDinn
	// isOverdrawn is set if a later effect adds colors to the final image.
	isOverdrawn bool
}

func (e obraDinnEffect) Prepare(first *frame.Frame) []frame.Pass { return e.effect.Prepare(first) }

func (e obraDinnEffect) Palette() []color.NRGBA {
	if e.isOverdrawn {
		return nil
	}
	return e.effect.Palette()
}

func (e obraDinnEffect) Report() any {
	parameters := e.parameters
	if gain, contrast := e.effect.MeasuredCurve(); gain > 0 {
		parameters.Gain = &gain
		parameters.Contrast = cmp.Or(parameters.Contrast, &contrast)
	}
	parameters.DitherTile = request.Source{} // its URL may be signed
	return obraDinnReport{Parameters: parameters}
}

func getObraDinnDefaults(r request.Request) (Defaults, bool) {
	explicit := r.Lighting
	resolveView := func(resolved *request.Request, view FirstView) error {
		// Under a fixed sun, the far half of an orbit would be backlit, and have nothing but lines.
		if explicit.FollowCamera == nil && explicit.Sun.Azimuth == nil && isExteriorOrbit(resolved.Camera, view) {
			resolved.Lighting.FollowCamera = new(true)
		}
		return chooseObraDinnLight(resolved, view, explicit.Sun)
	}
	return Defaults{ResolveView: resolveView}, r.Effects.ObraDinn != nil
}

func isExteriorOrbit(c request.Camera, view FirstView) bool {
	return len(c.Path) == 0 && c.Name == "" && view.SubjectBounds.Add(view.Camera.Eye) != view.SubjectBounds
}

// chooseObraDinnLight sets the angles of the sun that explicitSun lacks, and the falloff's absent center and radius.
func chooseObraDinnLight(r *request.Request, view FirstView, explicitSun request.Sun) error {
	parameters := *r.Effects.ObraDinn
	needsFalloff := *parameters.Falloff > 0 && (parameters.FalloffCenter == nil || parameters.FalloffRadius == nil)
	if !needsFalloff && explicitSun.Azimuth != nil && explicitSun.Elevation != nil {
		return nil
	}
	size := obradinn.ChooseDepthImageSize(view.Size)
	depths, err := view.RenderDepth(size)
	if err != nil {
		return err
	}
	depthImage := obradinn.DepthImage{Camera: view.Camera, Size: size, Depths: depths}
	sample := obradinn.NewViewSample(depthImage, view.SubjectBounds)

	sun := sample.ChooseSun(explicitSun.Azimuth, explicitSun.Elevation)
	r.Lighting.Sun.Azimuth = &sun.Azimuth
	r.Lighting.Sun.Elevation = &sun.Elevation
	if needsFalloff {
		center, radius := sample.ChooseFalloff(sun)
		parameters.FalloffCenter = cmp.Or(parameters.FalloffCenter, new(request.Vec3(center)))
		parameters.FalloffRadius = cmp.Or(parameters.FalloffRadius, &radius)
		r.Effects.ObraDinn = &parameters
	}
	return nil
}

func newObraDinn(context Context) (frame.Effect, error) {
	parameters := resolveObraDinn(context.Request, context.Plan)
	settings := convertObraDinn(parameters)
	settings.HasGlow = context.Request.Effects.Scanner != nil || context.Request.Effects.XRay != nil

	var err error
	if len(parameters.BayerObjects) > 0 {
		settings.Dither.BayerDraws, err = context.Plan.Scene.Layout.Select(parameters.BayerObjects)
		if err != nil {
			return nil, apperr.WithFieldPath("bayer_objects", err)
		}
	}
	settings.Dither.Thresholds, err = loadThresholdMap(parameters, context)
	if err != nil {
		return nil, apperr.WithFieldPath("dither_tile", err)
	}
	return obraDinnEffect{
		effect:      obradinn.New(context.Plan, settings),
		parameters:  parameters,
		isOverdrawn: slices.ContainsFunc(context.Enabled, func(d Descriptor) bool { return d.ChangesFinalColors }),
	}, nil
}

// resolveObraDinn returns the effect's parameters with every automatic value set, except for a fitted tone curve.
func resolveObraDinn(r request.Request, plan *frame.Plan) request.ObraDinn {
	const contrastWithExplicitGain = 2.0
	parameters := *r.Effects.ObraDinn
	if parameters.Gain != nil {
		parameters.Contrast = cmp.Or(parameters.Contrast, new(contrastWithExplicitGain))
	}
	if parameters.PixelSize == nil {
		format := codec.SelectFormat(r.Output.Format, r.Output.Duration != nil)
		parameters.PixelSize = new(choosePixelSize(parameters, plan.Settings.Size.Y, format.Animated))
	}
	if parameters.Supersample == nil {
		parameters.Supersample = new(chooseSupersampling(parameters))
	}
	if parameters.DitherFrequency == nil {
		parameters.DitherFrequency = new(chooseDitherFrequency(plan, *parameters.PixelSize))
	}
	if parameters.ShadowMapSize == nil {
		parameters.ShadowMapSize = new(chooseShadowMapSize(plan))
	}

	palette := obraDinnPalettes[parameters.Palette]
	parameters.DarkColor = cmp.Or(parameters.DarkColor, palette[0])
	parameters.LightColor = cmp.Or(parameters.LightColor, palette[1])
	if !plan.Settings.Lighting.HasShadows {
		parameters.ShadowStyle = "off"
	}
	return parameters
}

func choosePixelSize(parameters request.ObraDinn, outputHeight int, isVideo bool) int {
	const (
		gameRowCount    = 450
		surfaceRowCount = 720
		maxPixelSize    = 16
	)
	if isVideo {
		// With an even size, each chroma sample of 4:2:0 video lies within one effect pixel, which keeps its color.
		return 2 * min(max((outputHeight+gameRowCount)/(2*gameRowCount), 1), maxPixelSize/2)
	}
	size := outputHeight / surfaceRowCount
	if parameters.DitherSpace == "screen" || parameters.DitherSpace == "sphere" {
		size = (outputHeight + gameRowCount/2) / gameRowCount
	}
	return min(max(size, 1), maxPixelSize)
}

func chooseSupersampling(parameters request.ObraDinn) int {
	// If a cell is one pixel, the majority of four cells would move every tone away from 0.5.
	if parameters.DitherSpace == "screen" || parameters.DitherSpace == "sphere" && parameters.Finish == "crisp" {
		return 1
	}
	return 2
}

// chooseShadowMapSize returns a larger size for a view that magnifies a part of the map, unless every frame must draw
// the map again.
func chooseShadowMapSize(plan *frame.Plan) int {
	const normalSize, largeSize = 2048, 4096
	views, bounds := plan.Settings.Views, plan.Settings.SubjectBounds
	isCameraInside := bounds.Add(views[0].Camera.Eye) == bounds
	if isCameraInside && (len(views) == 1 || !plan.Scene.Layout.Animated()) {
		return largeSize
	}
	return normalSize
}

// chooseDitherFrequency returns the cells per world unit that are 2 pixels wide at the center of the subject.
func chooseDitherFrequency(plan *frame.Plan, pixelSize int) float64 {
	const (
		cellSize    = 2    // in effect pixels
		minDistance = 0.05 // in scene space
	)
	c := plan.Settings.Views[0].Camera
	viewHeight := 2 * c.HalfHeight()
	if !c.Orthographic {
		distance := math.Abs(plan.Settings.SubjectBounds.Center().Sub(c.Eye).Dot(c.Forward()))
		viewHeight *= max(distance, minDistance/plan.Scene.Space.Scale)
	}
	rowCount := obradinn.ComputeResolution(plan.Settings.Size, pixelSize).Y
	return float64(rowCount) / viewHeight / cellSize
}
