// Command genglsl generates the GLSL declarations of the constants and table layouts that Go and the shaders share.
//
// Usage:
//
//	genglsl SHADER_DIRECTORY
package main

import (
	"log"
	"os"
	"path/filepath"

	"glimpse/render/gpuscene"
	"glimpse/render/lighting"
	"glimpse/render/pathtrace/accel"
)

//go:generate go run . ../../shaders

// generateFiles returns the content of each generated file by its path in the shader directory.
func generateFiles() map[string]string {
	return map[string]string{
		"scene/records.glsl": generateRecords(
			"render/gpuscene/records.go", gpuscene.ShaderConstants, gpuscene.ShaderRecords),
		"light/records.glsl": generateRecords(
			"render/lighting/records.go", lighting.ShaderConstants, lighting.ShaderRecords),
		"pathtrace/records.glsl": generateRecords(
			"render/pathtrace/accel/records.go", accel.ShaderConstants, accel.ShaderRecords),
		"material/parameters.glsl": generateMaterialParameters(),
	}
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: genglsl SHADER_DIRECTORY")
	}
	for path, content := range generateFiles() {
		if err := os.WriteFile(filepath.Join(os.Args[1], path), []byte(content), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
