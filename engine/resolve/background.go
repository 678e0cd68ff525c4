package resolve

import (
	"glimpse/render/frame"
	"glimpse/request"
)

func convertBackground(output request.Output) frame.Background {
	switch output.Background {
	case request.Transparent:
		return frame.Background{}
	case request.ShowEnvironment:
		black := request.Color("#000000")
		return frame.Background{Color: black.NRGBA(), ShowsEnvironment: true, EnvironmentBlur: *output.BackgroundBlur}
	}

	color, gradient := request.Color(output.Background), output.BackgroundGradient
	background := frame.Background{Color: color.NRGBA(), LinearColor: color.Linear()}
	if gradient.Color != "" {
		background.GradientEnd = gradient.Color.NRGBA()
		background.IsRadialGradient = gradient.Shape == "radial"
	}
	return background
}
