package preflight

import (
	"glimpse/request"
)

// EstimateResultBytes returns a size that the output of r seldom exceeds. r must have passed Check.
func EstimateResultBytes(r request.Request) int64 {
	const (
		fileOverheadBytes = 2 << 10 // headers, and a view's entry in the report
		// typicalDuration replaces a duration that depends on the scene, in seconds.
		typicalDuration = 6.0
	)
	format := applyOutputDefaults(&r)
	if format.Animated && r.Output.Duration == nil {
		r.Output.Duration = new(typicalDuration)
	}

	pixelCount, frameCount := countPixelsAndFrames(&r, format)
	stageCount := int64(len(r.Output.ListStages()))
	fileCount := int64(max(r.CountViews(), 1)*len(r.Output.ListSizes())) * stageCount
	return int64(format.FileBytesPerPixel*float64(pixelCount*frameCount*stageCount)) + fileOverheadBytes*fileCount
}
