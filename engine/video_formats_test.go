package engine_test

import (
	"archive/zip"
	"bytes"
	"image"
	"io/fs"
	"net/http"
	"testing"

	"glimpse/codec"
	"glimpse/internal/testutil/encodetest"
	"glimpse/internal/testutil/rendertest"
	"glimpse/scene/shape"
)

func newGrayBoxFiles() rendertest.Files {
	material := rendertest.NewMatteMaterial(0.5, 0.5, 0.5)
	return rendertest.Scene(rendertest.NewSingleMeshModel(shape.Box(1, 1, 1), material))
}

func TestVideo_EveryFormatWithReport(t *testing.T) {
	for _, format := range codec.Formats {
		if !format.Animated {
			continue
		}
		body := rendertest.NewRequest(33, 17).With("output.format", format.Name, "output.duration", 0.1)
		file := rendertest.Render(t, newGrayBoxFiles(), body).Body
		if actual := http.DetectContentType(file); actual != format.MediaType {
			t.Errorf("%s: the media type is %s, expected %s", format.Name, actual, format.MediaType)
		}

		data := rendertest.Render(t, newGrayBoxFiles(), body.With("output.report", true)).Body
		archive := rendertest.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
		if !bytes.Equal(rendertest.Must(fs.ReadFile(archive, "render."+format.Name)), file) {
			t.Errorf("%s: the file in the zip differs from the plain response", format.Name)
		}
		report := rendertest.Must(fs.ReadFile(archive, "report.json"))
		if !bytes.Contains(report, []byte(`"frames":3`)) {
			t.Errorf("%s: expected 3 frames in the report\n%s", format.Name, report)
		}
	}
}

func TestVideo_ObraDinnKeepsDots(t *testing.T) {
	const side = 96
	still := rendertest.NewRequest(side, side).
		With("effects.obra_dinn.palette", "ibm_5151", "effects.obra_dinn.pixel_size", 2, "camera.turntable", 0)
	expected := rendertest.RenderImage(t, newGrayBoxFiles(), still)

	for format, tolerance := range map[string]int{"gif": 0, "webm": 100, "mp4": 100} {
		video := still.With("output.format", format, "output.duration", 0.1)
		file := rendertest.Render(t, newGrayBoxFiles(), video).Body
		path := encodetest.WriteTempFile(t, "video."+format, file)
		pix := encodetest.RunTool(t, nil, "ffmpeg", "-v", "error", "-i", path, "-fps_mode", "passthrough",
			"-sws_flags", "neighbor", "-pix_fmt", "rgba", "-f", "rawvideo", "-")
		last := &image.NRGBA{Pix: pix[2*4*side*side:], Stride: 4 * side, Rect: image.Rect(0, 0, side, side)}
		if count := expected.Differing(rendertest.Image{Image: last}, tolerance); count > 0 {
			t.Errorf("%s: %d pixels differ by more than %d", format, count, tolerance)
		}
		streams := encodetest.RunTool(t, nil, "ffprobe", "-v", "error", "-show_streams", path)
		if format == "webm" && !bytes.Contains(streams, []byte("profile=Profile 0")) {
			t.Errorf("expected VP9 profile 0 in\n%s", streams)
		}
	}
}
