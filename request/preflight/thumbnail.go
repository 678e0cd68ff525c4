package preflight

import (
	"glimpse/request"
)

const maxThumbnailPixels = 512 * 512

// IsThumbnail reports whether r is a rasterized still with few pixels in all of its views and sizes together.
func IsThumbnail(r request.Request) bool {
	format := applyOutputDefaults(&r)
	pixelCount, viewCount := countPixelsAndFrames(&r, format)
	return !format.Animated && r.PathTracing == nil && pixelCount*viewCount <= maxThumbnailPixels
}
