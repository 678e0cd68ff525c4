package frame

// PathTracing holds the parameters of the path tracer. The zero value selects the rasterizer.
type PathTracing struct {
	SampleCount int // per pixel
	MaxBounces  int
	Denoise     bool
}

// IsPathTraced reports whether any output comes from the path tracer.
func (s *Settings) IsPathTraced() bool { return s.PathTracing.SampleCount > 0 && s.HasOutput(Final) }
