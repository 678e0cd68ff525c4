package inspect

import (
	"encoding/json/v2"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"glimpse/client/terminal"
	"glimpse/scene"
)

const (
	maxListedNames = 12
	columnPadding  = 2
)

// WriteSummary writes the description that Describe returned as a two-column table.
func WriteSummary(output io.Writer, description []byte, isStored bool) error {
	var asset struct {
		ID string `json:"id"`
		scene.Description
	}
	if err := json.Unmarshal(description, &asset); err != nil {
		return err
	}

	table := tabwriter.NewWriter(output, 0, 0, columnPadding, ' ', 0)
	if isStored {
		writeRow(table, "asset", "%s", asset.ID)
	}
	if bounds := asset.Bounds; bounds != nil {
		writeRow(table, "size", "%s", formatBounds(*bounds))
		writeRow(table, "triangles", "%d, in %d primitives", asset.Counts.Triangles, asset.Counts.Primitives)
		writeRow(table, "images", "%d, with %.1f megapixels", asset.Counts.Images, float64(asset.Counts.Texels)/1e6)
	}

	var clips []string
	for i, clip := range asset.Clips {
		clips = append(clips, fmt.Sprintf("%s (%.3g s)", formatName(clip.Name, i), clip.Duration))
	}
	writeNameList(table, "scenes", asset.Scenes)
	writeNameList(table, "nodes", asset.Nodes)
	writeObjectBounds(table, asset.Objects)
	writeNameList(table, "materials", asset.Materials)
	writeNameList(table, "clips", clips)
	writeNameList(table, "cameras", asset.Cameras)
	writeNameList(table, "variants", asset.Variants)
	for _, warning := range asset.Warnings {
		writeRow(table, "warning", "%s", warning)
	}
	return table.Flush()
}

func formatBounds(bounds scene.Box) string {
	size := bounds.Size()
	return fmt.Sprintf("%.4g x %.4g x %.4g, from %.4g to %.4g", size[0], size[1], size[2], bounds.Min, bounds.Max)
}

// writeObjectBounds writes a row for each of the first maxListedNames objects.
func writeObjectBounds(table io.Writer, objects []scene.ObjectDescription) {
	for _, object := range objects[:min(len(objects), maxListedNames)] {
		writeRow(table, "object", "%s: %s", formatName(object.Name, object.Node), formatBounds(object.Bounds))
	}
	if len(objects) > maxListedNames {
		writeRow(table, "object", "and %d more: see --json", len(objects)-maxListedNames)
	}
}

func writeRow(table io.Writer, label, format string, args ...any) {
	fmt.Fprintf(table, "%s\t%s\n", label, terminal.Sanitize(fmt.Sprintf(format, args...)))
}

// writeNameList writes a row with the first maxListedNames names, or nothing if names is empty.
func writeNameList(table io.Writer, label string, names []string) {
	if len(names) == 0 {
		return
	}
	var listed []string
	for i, name := range names[:min(len(names), maxListedNames)] {
		listed = append(listed, formatName(name, i))
	}
	if len(names) > maxListedNames {
		listed = append(listed, "and more: see --json")
	}
	writeRow(table, fmt.Sprintf("%s (%d)", label, len(names)), "%s", strings.Join(listed, ", "))
}

// formatName returns name, or "#index" for an unnamed object.
func formatName(name string, index int) string {
	if name == "" {
		return fmt.Sprint("#", index)
	}
	return name
}
