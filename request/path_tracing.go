package request

// PathTracing holds the parameters of the path tracer.
type PathTracing struct {
	Samples    *int  `json:"samples,omitempty" minimum:"1" maximum:"65536" default:"64" doc:"Paths per pixel. Render time is proportional to it."`
	MaxBounces *int  `json:"max_bounces,omitempty" minimum:"1" maximum:"64" default:"8" doc:"Maximum number of reflections and refractions on a path. At 1 there is only direct light."`
	Denoise    *bool `json:"denoise,omitempty" default:"true" doc:"Whether to filter the remaining noise."`
}

// CountSamples returns the number of paths per pixel, or 1 if p is nil.
func (p *PathTracing) CountSamples() int {
	if p == nil {
		return 1
	}
	return *WithDefaults(*p).Samples
}
