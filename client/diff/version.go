package diff

import (
	"context"
	"encoding/json/v2"
	"image"
	"image/draw"
	"image/png"

	"glimpse/client"
	"glimpse/client/models"
	"glimpse/client/report"
	"glimpse/client/upload"
	"glimpse/model/vfs"
	"glimpse/scene"
)

// modelVersion is the old or the new model of a pair.
type modelVersion struct {
	server *client.Client
	shared *upload.Shared
	bundle vfs.DiskBundle

	// measurements is the part of the server's report that the comparison uses.
	measurements struct {
		report.ModelStats
		Views          []view                `json:"views"`
		TextureSamples *scene.TextureSamples `json:"texture_samples"`
		Warnings       []string              `json:"warnings"`
	}
}

func (c *comparison) readVersion(model models.Model) (*modelVersion, error) {
	bundle, err := model.Read(c.diff.root)
	return &modelVersion{server: c.server, shared: c.diff.shared, bundle: bundle}, err
}

// fetchMeasurements sets v.measurements, whose views frame this version alone.
func (v *modelVersion) fetchMeasurements(ctx context.Context) error {
	overrides := map[string]any{
		"output.format":          "json",
		"output.stage":           "ids", // This stage needs no shading.
		"output.texture_samples": true,
	}
	return v.sendRequest(ctx, overrides, func(result client.Result) error {
		return json.UnmarshalRead(result.Content, &v.measurements)
	})
}

// renderSheet returns one row of views. stage is a value of output.stage, or nil for the default.
func (v *modelVersion) renderSheet(ctx context.Context, views []view, stage any) (*image.RGBA, error) {
	overrides := map[string]any{"camera": nil, "views": views, "output.stage": stage}
	var sheet *image.RGBA
	err := v.sendRequest(ctx, overrides, func(result client.Result) error {
		decoded, err := png.Decode(result.Content)
		if err != nil {
			return err
		}
		sheet = image.NewRGBA(decoded.Bounds())
		draw.Draw(sheet, sheet.Rect, decoded, image.Point{}, draw.Src)
		return nil
	})
	return sheet, err
}

func (v *modelVersion) sendRequest(
	ctx context.Context, overrides map[string]any, consume func(client.Result) error,
) error {
	body, err := v.shared.BuildBody(v.bundle.Files, overrides)
	if err != nil {
		return err
	}
	return v.server.Render(ctx, body, consume)
}
