package model_test

import (
	"bytes"
	"strings"
	"testing"

	"glimpse/internal/apperr"
	"glimpse/model"
	"glimpse/model/internal/modeltest"
	"glimpse/scene"
)

func TestLoad_IgnoreMissingFiles(t *testing.T) {
	png := modeltest.EncodeGrayPNG(64, 0)
	for name, data := range map[string][]byte{
		"missing file":   modeltest.BuildTriangle(modeltest.WithImages(`{"uri":"wood.png"}`)),
		"missing image":  modeltest.BuildTriangle(modeltest.WithImages("")),
		"unknown format": modeltest.BuildTriangle(modeltest.WithImages(`{"bufferView":0}`)),
		"truncated":      modeltest.BuildTriangle(modeltest.WithImages(`{"bufferView":1}`), png[:len(png)-24]),
	} {
		t.Run(name, func(t *testing.T) {
			modeltest.ExpectLoadError(t, data, apperr.InvalidInput, "scene.ignore_missing_files")

			options := model.Options{Limits: modeltest.DefaultLimits, IgnoreMissingFiles: true}
			loaded, _, err := model.Load(t.Context(), modeltest.NewBundle(data), options)
			if err != nil {
				t.Fatal(err)
			}
			if len(loaded.Warnings) != 1 || !strings.Contains(loaded.Warnings[0], "drew without a texture") {
				t.Errorf("warnings %q", loaded.Warnings)
			}
			if texture := loaded.Materials[0].Textures[scene.BaseColorMap]; texture != nil {
				modeltest.ExpectEqual(t, loaded.Images[texture.Image].Pix, bytes.Repeat([]byte{255}, 4*64))
			}
		})
	}
}
