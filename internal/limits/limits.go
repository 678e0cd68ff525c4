// Package limits declares the bounds on one request's input and output, and on a process's memory.
package limits

import (
	"reflect"
	"strconv"

	"glimpse/internal/apperr"
)

// Limits bounds one request. Each field is a server flag, and is checked against headers and counts before the memory
// is allocated. The default tags refer to the variables that FormatDefaults returns.
type Limits struct {
	MaxUpload      int64 `default:"${MaxUpload}" help:"Maximum size in bytes of a request body, or of a model and its files from a path or URL."`
	MaxUnpacked    int64 `default:"${MaxUnpacked}" help:"Maximum size in bytes of a model after it is unzipped or decompressed."`
	MaxTriangles   int64 `default:"${MaxTriangles}" help:"Maximum number of triangles drawn, including instances."`
	MaxNodes       int64 `default:"${MaxNodes}" help:"Maximum number of nodes, and of primitives drawn, including instances."`
	MaxTextureSide int64 `default:"${MaxTextureSide}" help:"Maximum width or height of a texture, in pixels."`
	MaxTexels      int64 `default:"${MaxTexels}" help:"Maximum total number of texels in a scene."`
	MaxOutputSide  int64 `default:"${MaxOutputSide}" help:"Maximum width or height of the output, in pixels."`
	MaxFrames      int64 `default:"${MaxFrames}" help:"Maximum number of frames or views in a request."`
	MaxPixels      int64 `default:"${MaxPixels}" help:"Maximum number of output pixels in a request, summed over all frames and multiplied by any path tracing samples."`
}

// Default returns the default value of every limit.
func Default() Limits {
	return Limits{
		MaxUpload:      512 << 20,
		MaxUnpacked:    2 << 30,
		MaxTriangles:   50_000_000,
		MaxNodes:       1_000_000,
		MaxTextureSide: 16384,
		MaxTexels:      1_000_000_000,
		MaxOutputSide:  8192,
		MaxFrames:      3600,
		MaxPixels:      8_000_000_000,
	}
}

// FormatDefaults returns each value of Default in decimal, by field name, for a flag parser to interpolate.
func FormatDefaults() map[string]string {
	defaults := map[string]string{}
	for field, value := range reflect.ValueOf(Default()).Fields() {
		defaults[field.Name] = strconv.FormatInt(value.Int(), 10)
	}
	return defaults
}

// Check returns an error if actual exceeds limit. The message names the quantity and the flag that sets the limit.
func Check(flag, quantity string, actual, limit int64) error {
	if actual > limit {
		return apperr.TooLarge(flag, quantity, actual, limit)
	}
	return nil
}
