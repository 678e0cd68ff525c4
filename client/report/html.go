package report

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// The maximum width and height of a preview, in pixels. A comparison is a sheet of many views.
const (
	maxRenderPreviewSize = 384
	maxDiffPreviewSize   = 2048
)

//go:embed report.html.tmpl
var htmlTemplateText string

// htmlCard is one entry of the contact sheet.
type htmlCard struct {
	*Entry
	Preview preview
	// Extension is displayed in place of a preview that is absent.
	Extension string
}

func writeHTML(w io.Writer, r *Report) error {
	functions := template.FuncMap{"dereference": func(value *float64) float64 { return *value }}
	page, err := template.New("report").Funcs(functions).Parse(htmlTemplateText)
	if err != nil {
		return err
	}

	maxPreviewSize := maxRenderPreviewSize
	if r.Threshold != nil {
		maxPreviewSize = maxDiffPreviewSize
	}
	cards := make([]htmlCard, len(r.Files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range r.Files {
		group.Go(func() error {
			cards[i] = htmlCard{
				Entry:     entry,
				Preview:   createPreview(entry.Output, maxPreviewSize),
				Extension: strings.TrimPrefix(filepath.Ext(entry.Output), "."),
			}
			return nil
		})
	}
	_ = group.Wait()

	slices.SortStableFunc(cards, func(a, b htmlCard) int { return cmp.Compare(a.getSortKey(), b.getSortKey()) })
	return page.Execute(w, struct {
		*Report
		Cards []htmlCard
	}{Report: r, Cards: cards})
}

// getSortKey orders failures first, then warnings, and models that were not rendered last.
func (card htmlCard) getSortKey() int {
	switch {
	case card.Error != "":
		return 0
	case len(card.Warnings) > 0:
		return 1
	case card.Output != "":
		return 2
	default:
		return 3
	}
}
