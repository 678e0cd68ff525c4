package effects

import (
	"glimpse/render/effects/obradinn"
	"glimpse/request"
)

var (
	ditherSpaces = map[string]obradinn.DitherSpace{
		"world":   obradinn.WorldSpace,
		"screen":  obradinn.ScreenSpace,
		"sphere":  obradinn.SphereSpace,
		"fractal": obradinn.FractalSpace,
		"uv":      obradinn.UVSpace,
	}
	shadowStyles = map[string]obradinn.ShadowStyle{
		"solid":    obradinn.SolidShadows,
		"dithered": obradinn.DitheredShadows,
		"off":      obradinn.NoShadows,
	}
	edgeModes = map[string]obradinn.EdgeMode{
		"crease": obradinn.CreaseEdges,
		"face":   obradinn.FaceEdges,
		"off":    obradinn.NoEdges,
	}
	edgeColors = map[string]obradinn.EdgeColor{
		"invert": obradinn.InvertedEdges,
		"dark":   obradinn.DarkEdges,
		"light":  obradinn.LightEdges,
	}
	bayerSides = map[string]int{"bayer2": 2, "bayer4": 4, "bayer8": 8}
)

// convertObraDinn converts the result of resolveObraDinn, apart from the parameters that refer to a file or the scene.
func convertObraDinn(parameters request.ObraDinn) obradinn.Settings {
	settings := obradinn.Settings{
		Dither: obradinn.Dither{
			Space:          ditherSpaces[parameters.DitherSpace],
			Frequency:      *parameters.DitherFrequency,
			HasLOD:         *parameters.DitherLOD,
			DotSpacing:     *parameters.DotSpacing,
			IsSupersampled: *parameters.Supersample > 1,
			IsSoft:         parameters.Finish == "soft",
		},
		Lighting: obradinn.Lighting{
			Ambient:         *parameters.Ambient,
			Fill:            *parameters.Fill,
			Specular:        *parameters.Specular,
			Shininess:       *parameters.Shininess,
			AlbedoInfluence: *parameters.AlbedoInfluence,
			ShadowStyle:     shadowStyles[parameters.ShadowStyle],
			ShadowMapSize:   *parameters.ShadowMapSize,
		},
		Tone: obradinn.Tone{Gamma: *parameters.Gamma, Contrast: obradinn.AutomaticContrast, Sky: *parameters.Sky},
		Edges: obradinn.Edges{
			Mode:        edgeModes[parameters.Edges],
			CreaseAngle: *parameters.EdgeAngle,
			Width:       *parameters.EdgeWidth,
			Color:       edgeColors[parameters.EdgeColor],
		},
		PixelSize:  *parameters.PixelSize,
		DarkColor:  parameters.DarkColor.NRGBA(),
		LightColor: parameters.LightColor.NRGBA(),
	}
	if *parameters.Falloff > 0 {
		settings.Lighting.Falloff = obradinn.Falloff{
			Center: *parameters.FalloffCenter,
			Stops:  *parameters.Falloff,
			Radius: *parameters.FalloffRadius,
		}
	}
	if parameters.Gain != nil {
		settings.Tone.Gain = *parameters.Gain
	}
	if parameters.Contrast != nil {
		settings.Tone.Contrast = *parameters.Contrast
	}
	return settings
}

func loadThresholdMap(parameters request.ObraDinn, context Context) (obradinn.ThresholdMap, error) {
	if parameters.DitherTile.IsSet() {
		tile, err := context.DecodeImage(request.DitherTileFieldPath)
		if err != nil {
			return obradinn.ThresholdMap{}, err
		}
		return obradinn.NewImageMap(tile)
	}

	switch parameters.DitherPattern {
	case "blue_noise":
		return obradinn.NewBlueNoiseMap(context.Plan.Settings.Seed), nil
	case "lines":
		return obradinn.NewHatchingMap(), nil
	default:
		return obradinn.NewBayerMap(bayerSides[parameters.DitherPattern]), nil
	}
}
