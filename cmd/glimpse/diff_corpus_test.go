package main

import (
	"bytes"
	"encoding/json/v2"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"glimpse/internal/testutil/corpus"
	"glimpse/internal/testutil/servertest"
)

type jsonObject = map[string]any

// editedModel is a copy of a .gltf and its files.
type editedModel struct {
	t         *testing.T
	directory string
	document  jsonObject
}

func (m editedModel) getObject(arrayName string, index int) jsonObject {
	return m.document[arrayName].([]any)[index].(jsonObject)
}

// convertImages replaces each image whose URI contains substring with the result of encode, unless that is nil.
func (m editedModel) convertImages(substring string, encode func(*image.NRGBA) []byte) {
	for index := range m.document["images"].([]any) {
		uri := m.getObject("images", index)["uri"].(string)
		if !strings.Contains(strings.ToLower(uri), substring) {
			continue
		}
		path := filepath.Join(m.directory, strings.ReplaceAll(uri, "%20", " "))
		decoded, _, err := image.Decode(bytes.NewReader(readFile(m.t, path)))
		if err != nil {
			m.t.Fatal(err)
		}
		pixels := image.NewNRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
		if encoded := encode(pixels); encoded != nil {
			writeFile(m.t, path, encoded)
		}
	}
}

func encodeOpaqueAsJPEG(pixels *image.NRGBA) []byte {
	if !pixels.Opaque() {
		return nil
	}
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, pixels, &jpeg.Options{Quality: 75}) // Writes to a bytes.Buffer cannot fail.
	return encoded.Bytes()
}

func encodeWithInvertedGreen(pixels *image.NRGBA) []byte {
	for i := 1; i < len(pixels.Pix); i += 4 {
		pixels.Pix[i] = 255 - pixels.Pix[i]
	}
	var encoded bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&encoded, pixels)
	return encoded.Bytes()
}

// copyEditedModel copies sourceDirectory to the directory of newPath, and applies edit to the model at newPath.
func copyEditedModel(t *testing.T, sourceDirectory, newPath string, edit func(editedModel)) {
	model := editedModel{t: t, directory: filepath.Dir(newPath)}
	if err := os.CopyFS(model.directory, os.DirFS(sourceDirectory)); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(readFile(t, newPath), &model.document); err != nil {
		t.Fatal(err)
	}
	edit(model)
	encoded, err := json.Marshal(model.document)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, newPath, encoded)
}

func TestDiff_CorpusModels(t *testing.T) {
	modelsDirectory := corpus.Path(t, "models")
	t.Setenv("GLIMPSE_URL", servertest.Start(t).URL)
	t.Chdir(t.TempDir())

	const helmetName = "FlightHelmet.gltf"
	helmetDirectory := filepath.Join(modelsDirectory, "production/FlightHelmet")
	for name, test := range map[string]struct {
		edit             func(editedModel)
		expectedExitCode int
		expectedOutput   string
	}{
		"recompressed": {
			edit:           func(m editedModel) { m.convertImages("", encodeOpaqueAsJPEG) },
			expectedOutput: "1 similar",
		},
		"flipped-normal-map": {
			edit:             func(m editedModel) { m.convertImages("normal", encodeWithInvertedGreen) },
			expectedExitCode: exitFailure,
			expectedOutput:   "1 different",
		},
		"lost-texture": {
			edit: func(m editedModel) {
				delete(m.getObject("materials", 2)["pbrMetallicRoughness"].(jsonObject), "baseColorTexture")
			},
			expectedExitCode: exitFailure,
			expectedOutput:   "exceeds --threshold",
		},
		"glossier": {
			edit: func(m editedModel) {
				m.getObject("materials", 2)["pbrMetallicRoughness"].(jsonObject)["roughnessFactor"] = 0.4
			},
			expectedExitCode: exitFailure,
			expectedOutput:   "1 different",
		},
		"moved-part": {
			edit:             func(m editedModel) { m.getObject("nodes", 0)["translation"] = []float64{0.01, 0, 0} },
			expectedExitCode: exitFailure,
			expectedOutput:   "1 different",
		},
	} {
		newPath := filepath.Join(name, helmetName)
		copyEditedModel(t, helmetDirectory, newPath, test.edit)
		runGlimpse(t, "diff "+filepath.Join(helmetDirectory, helmetName)+" "+newPath,
			test.expectedExitCode, test.expectedOutput)
	}

	// The logo on this box is a mirror with a normal map, whose reflections of a hard light move with any noise.
	boxDirectory := filepath.Join(modelsDirectory, "core/Box With Spaces")
	copyEditedModel(t, boxDirectory, "box-old/Box With Spaces.gltf", func(editedModel) {})
	copyEditedModel(t, boxDirectory, "box-new/Box With Spaces.gltf", func(m editedModel) {
		m.convertImages("", encodeOpaqueAsJPEG)
	})
	runGlimpse(t, "diff box-old box-new", exitSuccess, "1 similar")

	// The weave of this cloth is smaller than a pixel, so the views alone score 0.2.
	clothDirectory := filepath.Join(modelsDirectory, "extensions/SheenCloth")
	copyEditedModel(t, clothDirectory, "cloth/SheenCloth.gltf", func(m editedModel) {
		m.convertImages("normal", encodeWithInvertedGreen)
	})
	runGlimpse(t, "diff --size 16x16 "+clothDirectory+"/SheenCloth.gltf cloth/SheenCloth.gltf", exitFailure,
		"green channel of its normal texture inverted")

	// The only normal map of this chair belongs to a variant that the views do not show.
	chairDirectory := filepath.Join(modelsDirectory, "extensions/SheenChairRoom")
	copyEditedModel(t, chairDirectory, "chair/MixedLightingExample.gltf", func(m editedModel) {
		delete(m.getObject("materials", 3), "normalTexture")
	})
	runGlimpse(t, "diff --size 16x16 "+chairDirectory+"/MixedLightingExample.gltf chair/MixedLightingExample.gltf",
		exitFailure, `Peacock Velvet" has lost its normal texture`)

	ship := filepath.Join(modelsDirectory, "production/PirateShip")
	runGlimpse(t, "diff "+ship+"/model-plain.glb "+ship+"/model.gltf", exitSuccess, "1 similar")
}
