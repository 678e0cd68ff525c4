package main

import (
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"strings"
)

// Chart dimensions in pixels.
const (
	chartWidth    = 800
	chartMargin   = 24
	titleHeight   = 60
	headingHeight = 44
	rowHeight     = 24
	barLeft       = 250
	barHeight     = 18
	maxBarWidth   = 340
	textBaseline  = 14 // relative to the top of a bar
)

const mutedTextFill = `fill="#59636e"`

// barGroup is the part of the chart for one table.
type barGroup struct {
	heading string
	bars    []bar
}

type bar struct {
	name         string
	speedup      metric
	milliseconds float64
}

func printChart(resultsPath string) error {
	content, err := readResults(resultsPath)
	if err != nil {
		return err
	}
	return writeChart(os.Stdout, content)
}

// writeChart writes an SVG bar chart of the speedup of each still. The gray part of a bar is the peer's speed.
func writeChart(w io.Writer, content results) error {
	groups := collectBarGroups(content.Tables)
	if len(groups) == 0 {
		return errors.New("the results contain no stills that were compared with a peer")
	}
	maxSpeedup := 1.0
	for _, group := range groups {
		for _, b := range group.bars {
			maxSpeedup = max(maxSpeedup, b.speedup.Value)
		}
	}

	var body svgBuilder
	body.addText(chartMargin, 36, `font-size="18" font-weight="600"`, "Speed relative to the fastest peer (gray)")
	body.addText(chartMargin, 57, mutedTextFill, fmt.Sprintf("%s, %d cores", content.Renderer, content.Cores))
	top := titleHeight
	for _, group := range groups {
		top += headingHeight
		body.addText(chartMargin, top-10, `font-size="14" font-weight="600"`, group.heading)
		for _, b := range group.bars {
			body.addBar(b, top, maxBarWidth/maxSpeedup)
			top += rowHeight
		}
	}

	const document = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d"
  font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">
<rect width="100%%" height="100%%" rx="8" fill="#fff"/>
%[3]s</svg>
`
	_, err := fmt.Fprintf(w, document, chartWidth, top+chartMargin, body.String())
	return err
}

// collectBarGroups returns a group for each table of stills that has speedups.
func collectBarGroups(tables []table) []barGroup {
	var groups []barGroup
	for _, t := range tables {
		mean, hasSpeedup := findMetric(t.computeGeometricMeans(), speedupColumn)
		if !hasSpeedup || !strings.HasPrefix(t.Name, "Stills") {
			continue
		}

		group := barGroup{heading: fmt.Sprintf("%s: geometric mean %s", t.Name, mean)}
		for _, result := range t.Rows {
			if speedup, ok := findMetric(result.Metrics, speedupColumn); ok {
				duration, _ := findMetric(result.Metrics, timeColumn)
				group.bars = append(group.bars, bar{name: result.Name, speedup: speedup, milliseconds: duration.Value})
			}
		}
		groups = append(groups, group)
	}
	return groups
}

type svgBuilder struct {
	strings.Builder
}

// addBar adds a bar and its labels. unitWidth is the width of a speedup of 1.
func (s *svgBuilder) addBar(b bar, top int, unitWidth float64) {
	width := unitWidth * b.speedup.Value
	s.addRect(top, width, "#1f6feb")
	s.addRect(top, min(width, unitWidth), "#afb8c1")

	baseline := top + textBaseline
	times := fmt.Sprintf("%s vs %s ms", formatNumber(b.milliseconds), formatNumber(b.milliseconds*b.speedup.Value))
	s.addText(barLeft-10, baseline, `text-anchor="end"`, b.name)
	s.addText(barLeft+width+6, baseline, `font-weight="600"`, b.speedup.String())
	s.addText(chartWidth-chartMargin, baseline, mutedTextFill+` text-anchor="end"`, times)
}

func (s *svgBuilder) addRect(top int, width float64, color string) {
	fmt.Fprintf(s, `<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n",
		barLeft, top, width, barHeight, color)
}

func (s *svgBuilder) addText(x float64, y int, attributes, text string) {
	fmt.Fprintf(s, `<text x="%.1f" y="%d" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(text))
}
