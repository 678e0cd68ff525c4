package custom

import "glimpse/render/gpu"

// ListShaders returns one shader for each pass.
func (p *Program) ListShaders() []*gpu.Shader {
	var shaders []*gpu.Shader
	for _, pass := range p.passes {
		shaders = append(shaders, pass.getShader(true))
	}
	return shaders
}
