package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Sizes that the renderer's data layouts depend on. Open refuses a device with lower limits, because a driver clamps an
// oversized view or block without an error.
const (
	MaxBlockBytes = 1 << 27 // size of a storage block
	MaxViewTexels = 1 << 27 // texel count of a buffer view
)

var requiredLimits = []struct {
	name      string
	parameter uint32
	minimum   int64
}{
	{name: "GL_MAX_TEXTURE_BUFFER_SIZE", parameter: gl.MAX_TEXTURE_BUFFER_SIZE, minimum: MaxViewTexels},
	{name: "GL_MAX_SHADER_STORAGE_BLOCK_SIZE", parameter: gl.MAX_SHADER_STORAGE_BLOCK_SIZE, minimum: MaxBlockBytes},
}

func queryLimit(parameter uint32) int64 {
	var value int64
	gl.GetInteger64v(parameter, &value)
	return value
}

// checkLimits returns an error if query reports a value below one of requiredLimits.
func checkLimits(query func(parameter uint32) int64) error {
	for _, limit := range requiredLimits {
		if actual := query(limit.parameter); actual < limit.minimum {
			return fmt.Errorf("%s is %d, but the renderer requires at least %d", limit.name, actual, limit.minimum)
		}
	}
	return nil
}
