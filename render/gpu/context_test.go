package gpu_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"glimpse/internal/testutil/gputest"
	"glimpse/render/gpu"
)

func TestPool_ReusesAndTrimsBuffers(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		arena := c.NewArena()
		for kibibytes := 1000; kibibytes < 1020; kibibytes++ {
			arena.Buffer(kibibytes << 10).View(gpu.R32F)
			arena.Release()
		}
		if objectCount, _ := c.Usage(); objectCount != 2 {
			t.Errorf("%d objects, expected one buffer and its view", objectCount)
		}

		c.Trim(true)
		if objectCount, byteCount := c.Usage(); objectCount != 0 || byteCount != 0 {
			t.Errorf("%d objects and %d bytes remain after Trim", objectCount, byteCount)
		}
	})
}

func TestTimestamps_AreOrderedAndRecycled(t *testing.T) {
	gputest.RunWithEachCaps(t, func(t *testing.T, c *gpu.Context) {
		buffer := c.NewArena().Buffer(16)
		var objectCounts [3]int64
		for i := range objectCounts {
			startQuery := c.QueryTimestamp()
			buffer.Fill(16, 2)
			c.Finish()
			buffer.Fill(16, 3)
			endQuery := c.QueryTimestamp()
			c.Finish()

			start := c.ReadTimestamp(startQuery)
			if end := c.ReadTimestamp(endQuery); end < start {
				t.Errorf("the end timestamp %v precedes the start timestamp %v", end, start)
			}
			objectCounts[i], _ = c.Usage()
		}
		// The last pause of an iteration is read in the next, so the count is stable from the second iteration on.
		if objectCounts[2] != objectCounts[1] {
			t.Errorf("query objects leak: the object counts are %v", objectCounts)
		}
	})
}

func TestImports_OnlyPackageGPUImportsGL(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("requires the go command")
	}
	const format = "{{.ImportPath}} {{.Imports}} {{.TestImports}} {{.XTestImports}}"
	listing, err := exec.Command("go", "list", "-tags", "egl,preview", "-f", format, "glimpse/...").Output()
	if err != nil {
		t.Fatal(err)
	}

	var importers []string
	for line := range strings.Lines(string(listing)) {
		if strings.Contains(line, "github.com/go-gl/gl/") {
			importers = append(importers, strings.Fields(line)[0])
		}
	}
	if !slices.Equal(importers, []string{"glimpse/render/gpu"}) {
		t.Errorf("GL is imported by %v, expected only glimpse/render/gpu", importers)
	}
}
