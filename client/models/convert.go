package models

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"glimpse/internal/jsonutil"
	"glimpse/model/format"
	"glimpse/model/gltf/container"
	"glimpse/model/vfs"
)

const converterProgram = "assimp"

var errNoConverter = errors.New(`FBX and COLLADA files need the "assimp" program: install it with ` +
	`"apt install assimp-utils", "dnf install assimp" or "brew install assimp"`)

// paddedNumbers matches an XML tag that is followed by whitespace and a number, which assimp 5.2 rejects in a color.
var paddedNumbers = regexp.MustCompile(`>\s+([-+.\d])`)

// Gather is vfs.Gather, except that it converts an FBX or COLLADA model to a GLB. The converter sees only a copy of the
// model, and the textures that the GLB references are read under the same rules as those of any other model.
func Gather(modelPath string, roots ...string) (vfs.DiskBundle, error) {
	if !format.HasConvertedExtension(modelPath) {
		return vfs.Gather(modelPath, roots...)
	}

	var glb []byte
	var conversionErr error
	bundle, err := vfs.GatherWith(func(file vfs.File) []string {
		if format.IsMaterialLibrary(file.Name) {
			return nil
		}
		glb, conversionErr = convertToGLB(file)
		return format.FindReferences("", glb)
	}, modelPath, roots...)
	if err = errors.Join(err, conversionErr); err != nil {
		return vfs.DiskBundle{}, err
	}
	bundle.Files[0].Name += ".glb" // In a zip, the server selects the model by its extension.
	bundle.Files[0].Data = glb
	return bundle, nil
}

func convertToGLB(file vfs.File) ([]byte, error) {
	if _, err := exec.LookPath(converterProgram); err != nil {
		return nil, errNoConverter
	}
	directory, err := os.MkdirTemp("", "glimpse-convert-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(directory)

	inputName, data := "model"+strings.ToLower(path.Ext(file.Name)), file.Data
	if inputName == "model.dae" {
		data = paddedNumbers.ReplaceAll(data, []byte(">$1"))
	}
	if err := os.WriteFile(filepath.Join(directory, inputName), data, 0o600); err != nil {
		return nil, err
	}

	const outputName = "model.glb"
	command := exec.Command(converterProgram, "export", inputName, outputName, "-fglb2", "--triangulate")
	command.Dir = directory
	log, runErr := command.CombinedOutput()
	glb, err := os.ReadFile(filepath.Join(directory, outputName))
	if err = errors.Join(runErr, err); err != nil {
		_, message, _ := bytes.Cut(log, []byte("ERROR: "))
		if message = bytes.TrimSpace(message); len(message) > 0 {
			return nil, fmt.Errorf("assimp cannot convert the file: %.300q", message)
		}
		return nil, fmt.Errorf("assimp cannot convert the file, and gives no reason: %w", cmp.Or(runErr, err))
	}
	return repairMaterials(glb)
}

// repairMaterials corrects the materials of a GLB that assimp wrote.
func repairMaterials(glb []byte) ([]byte, error) {
	jsonText, binaryChunk, err := container.Decode(glb)
	if err != nil {
		return nil, err
	}
	var document map[string]any
	if err := container.Unmarshal(jsonText, &document); err != nil {
		return nil, err
	}

	materials, _ := document["materials"].([]any)
	for _, material := range materials {
		properties, _ := material.(map[string]any)
		extensions, _ := properties["extensions"].(map[string]any)
		// assimp also writes the Phong specular color as a reflectance, which makes most materials look like metal.
		delete(extensions, "KHR_materials_pbrSpecularGlossiness")

		// COLLADA exporters disagree on whether a transparency of 0 is opaque or invisible.
		pbr, _ := properties["pbrMetallicRoughness"].(map[string]any)
		if factor, _ := pbr["baseColorFactor"].([]any); len(factor) == 4 && factor[3] == 0.0 {
			factor[3] = 1.0
			delete(properties, "alphaMode")
		}
	}
	// FB_ngon_encoding only records which triangles formed a polygon.
	used, _ := document["extensionsUsed"].([]any)
	document["extensionsUsed"] = slices.DeleteFunc(used, func(name any) bool { return name == "FB_ngon_encoding" })

	jsonText, err = jsonutil.Marshal(document)
	return container.EncodeGLB(jsonText, binaryChunk), err
}
