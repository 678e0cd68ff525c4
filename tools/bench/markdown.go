package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// minStageMilliseconds is the shortest stage time that does not round to 0.00.
const minStageMilliseconds = 0.005

func (t table) formatMarkdown() string {
	var output strings.Builder
	writeLine := func(first string, cells []string, last string) {
		fmt.Fprintf(&output, "| %s |\n", strings.Join(slices.Concat([]string{first}, cells, []string{last}), " | "))
	}

	columns := t.listColumns()
	fmt.Fprintf(&output, "\n## %s\n\n%s\n\n", t.Name, t.Method)
	writeLine("", columns, "By stage, ms")
	writeLine("---", slices.Repeat([]string{"---:"}, len(columns)), "---")
	for _, result := range t.Rows {
		writeLine(result.Name, formatCells(result.Metrics, columns), result.formatDetails())
	}

	means := t.computeGeometricMeans()
	if len(t.Rows) > 1 && len(means) > 0 {
		writeLine("**Geometric mean**", formatCells(means, columns), "")
	}
	return output.String()
}

// listColumns returns the names of the table's metrics in order of first appearance.
func (t table) listColumns() []string {
	var columns []string
	for _, result := range t.Rows {
		for _, m := range result.Metrics {
			if !slices.Contains(columns, m.Name) {
				columns = append(columns, m.Name)
			}
		}
	}
	return columns
}

// computeGeometricMeans returns the geometric mean of each column of ratios.
func (t table) computeGeometricMeans() []metric {
	var means []metric
	for _, column := range t.listColumns() {
		var logSum, count float64
		for _, result := range t.Rows {
			if m, _ := findMetric(result.Metrics, column); m.IsRatio {
				logSum += math.Log(m.Value)
				count++
			}
		}
		if count > 0 {
			means = append(means, metric{Name: column, Value: math.Exp(logSum / count), IsRatio: true})
		}
	}
	return means
}

func formatCells(metrics []metric, columns []string) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		if m, ok := findMetric(metrics, column); ok {
			cells[i] = m.String()
		}
	}
	return cells
}

// formatDetails returns the last cell of a row: its stage times and its note.
func (r *row) formatDetails() string {
	var parts []string
	for _, stage := range r.Stages {
		if stage.Value >= minStageMilliseconds {
			parts = append(parts, stage.Name+" "+stage.String())
		}
	}
	if r.Note != "" {
		parts = append(parts, "**"+strings.NewReplacer("|", `\|`, "\n", " ").Replace(r.Note)+"**")
	}
	return strings.Join(parts, ", ")
}

func (m metric) String() string {
	if m.IsRatio {
		return formatNumber(m.Value) + "x"
	}
	return formatNumber(m.Value)
}

// formatNumber formats value with three significant digits, but at most two decimals.
func formatNumber(value float64) string {
	exponent := math.Floor(math.Log10(math.Abs(value)))
	decimalCount := min(max(2-exponent, 0), 2)
	return strconv.FormatFloat(value, 'f', int(decimalCount), 64)
}
