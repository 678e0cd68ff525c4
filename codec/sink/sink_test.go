package sink_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"glimpse/codec/sink"
	"glimpse/internal/apperr"
	"glimpse/internal/testutil/encodetest"
)

const maxBytes = 1000

func newTextArtifact(name, content string) sink.Artifact {
	return sink.Artifact{Name: name, MediaType: "text/plain", Write: func(_ context.Context, w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

// largeArtifact writes "header body", seeking back to complete the header as a video muxer does.
var largeArtifact = sink.Artifact{
	Name:      "render.webm",
	MediaType: "video/webm",
	Large:     true,
	Write: func(_ context.Context, w io.Writer) error {
		encodetest.Must(io.WriteString(w, "?????? body"))
		encodetest.Must(w.(io.Seeker).Seek(0, io.SeekStart))
		_, err := io.WriteString(w, "header")
		return err
	},
}

func openZip(data []byte) []*zip.File {
	return encodetest.Must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File
}

func TestFile_WritesArtifact(t *testing.T) {
	for _, artifact := range []sink.Artifact{newTextArtifact("a.txt", "header body"), largeArtifact} {
		var output bytes.Buffer
		s := sink.NewFile(&output)
		if err := errors.Join(s.Add(t.Context(), artifact), s.Close()); err != nil {
			t.Fatal(err)
		}
		if output.String() != "header body" || s.MediaType() != artifact.MediaType {
			t.Errorf("%s: wrote %q as %s", artifact.Name, &output, s.MediaType())
		}
	}
}

func TestFile_RequiresExactlyOneArtifact(t *testing.T) {
	artifact := newTextArtifact("a.txt", "")
	if sink.NewFile(io.Discard).Add(t.Context(), artifact, artifact) == nil {
		t.Error("Add accepted two artifacts")
	}
	if sink.NewFile(io.Discard).Close() == nil {
		t.Error("Close succeeded without an artifact")
	}
}

func TestZip_StoresEntries(t *testing.T) {
	var output bytes.Buffer
	s := sink.NewZip(&output, maxBytes)
	err := errors.Join(
		s.Add(t.Context(), newTextArtifact("vorderseite-ü.png", "one"), newTextArtifact("empty", ""), largeArtifact),
		s.Add(t.Context(), newTextArtifact("report.json", "{}")),
		s.Close(),
	)
	if err != nil || s.MediaType() != "application/zip" {
		t.Fatalf("media type %s, error %v", s.MediaType(), err)
	}

	const dataDescriptorFlag = 1 << 3
	var actual []string
	for _, file := range openZip(output.Bytes()) {
		content := encodetest.Must(io.ReadAll(encodetest.Must(file.Open())))
		actual = append(actual, fmt.Sprintf("%s=%s", file.Name, content))
		isStreamable := file.Method == zip.Store && file.Flags&dataDescriptorFlag == 0
		if file.NonUTF8 || !isStreamable || file.Modified.Year() != 1980 {
			t.Errorf("unexpected header %+v", file.FileHeader)
		}
	}
	expected := []string{"vorderseite-ü.png=one", "empty=", "render.webm=header body", "report.json={}"}
	if !slices.Equal(actual, expected) {
		t.Errorf("entries are %q, expected %q", actual, expected)
	}
}

func TestZip_BoundsBufferedArtifactsAndKeepsOrder(t *testing.T) {
	const coreCount, artifactCount = 4, 20
	encodetest.SetCoreCount(t, coreCount)
	synctest.Test(t, func(t *testing.T) {
		var startedCount atomic.Int32
		artifacts := make([]sink.Artifact, artifactCount)
		for i := range artifacts {
			artifacts[i] = sink.Artifact{Name: fmt.Sprint(i), Write: func(context.Context, io.Writer) error {
				startedCount.Add(1)
				if i == 0 {
					synctest.Wait() // until the other artifacts can make no more progress
					if actual := startedCount.Load(); actual != coreCount {
						t.Errorf("%d artifacts started before the first finished, expected %d", actual, coreCount)
					}
				}
				return nil
			}}
		}

		var output bytes.Buffer
		s := sink.NewZip(&output, maxBytes)
		if err := errors.Join(s.Add(t.Context(), artifacts...), s.Close()); err != nil {
			t.Fatal(err)
		}
		files := openZip(output.Bytes())
		if !slices.EqualFunc(files, artifacts, func(f *zip.File, a sink.Artifact) bool { return f.Name == a.Name }) {
			t.Error("the entries are not in the order of the artifacts")
		}
	})
}

func TestZip_SizeLimit(t *testing.T) {
	s := sink.NewZip(io.Discard, 6)
	if err := s.Add(t.Context(), largeArtifact, newTextArtifact("a", "123"), newTextArtifact("b", "456")); err != nil {
		t.Fatal(err)
	}
	encodetest.ExpectError(t, s.Add(t.Context(), newTextArtifact("c", "7")), apperr.LimitExceeded, "--max-unpacked")
}

func TestZip_ReturnsArtifactError(t *testing.T) {
	expected := errors.New("render failed")
	artifacts := slices.Repeat([]sink.Artifact{newTextArtifact("a", "")}, 20)
	artifacts[3].Write = func(context.Context, io.Writer) error { return expected }
	if err := sink.NewZip(io.Discard, maxBytes).Add(t.Context(), artifacts...); !errors.Is(err, expected) {
		t.Errorf("error is %v, expected %v", err, expected)
	}
}

func TestCreateTempFile_MissingDirectory(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	_, err := sink.CreateTempFile()
	encodetest.ExpectError(t, err, apperr.Unavailable, "temporary directory: no such file")
}
