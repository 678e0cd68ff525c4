package resolve

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"glimpse/render/frame"
	"glimpse/request"
)

const (
	// maxFileStemBytes leaves room for a suffix and an extension within the 255 bytes that file systems allow.
	maxFileStemBytes = 200
	defaultFileStem  = "render"
)

var (
	unsafeFileNameCharacter = regexp.MustCompile(`[^\pL\pM\pN ._-]|^[. -]`)
	// windowsDeviceName matches the names that Windows reserves, with any extension.
	windowsDeviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)`)
)

// sanitizeFileStem returns a form of name that every common file system accepts, and that no command takes as a flag.
func sanitizeFileStem(name string) string {
	stem := unsafeFileNameCharacter.ReplaceAllString(name, "_")
	stem = strings.ToValidUTF8(stem[:min(len(stem), maxFileStemBytes)], "")
	if windowsDeviceName.MatchString(stem) {
		return "_" + stem
	}
	return stem
}

// ListFileStems returns what the names of each view's files start with or, if the views share their files, one stem.
// The names are safe to extract, and unique regardless of letter case.
func (r *Request) ListFileStems() []string {
	if !r.hasFilePerView() {
		return []string{defaultFileStem}
	}
	stems := make([]string, r.CountViews())
	usedNames := map[string]bool{}
	for index := range stems {
		base := sanitizeFileStem(r.ViewName(index))
		if r.IsNeRF() {
			base = formatViewNumber(index, len(stems))
		}
		stems[index] = base
		for suffix := index; !r.reserveFileNames(stems[index], usedNames); suffix++ {
			stems[index] = fmt.Sprintf("%s-%d", base, suffix)
		}
	}
	return stems
}

// reserveFileNames adds the name of each stage of stem to usedNames, unless one of them is there.
func (r *Request) reserveFileNames(stem string, usedNames map[string]bool) (isReserved bool) {
	names := r.ListFileNames(strings.ToLower(stem), r.ViewSize())
	if slices.ContainsFunc(names, func(name string) bool { return usedNames[name] }) {
		return false
	}
	for _, name := range names {
		usedNames[name] = true
	}
	return true
}

// ListFileNames returns the name of the file of each stage, for one of ListFileStems and one of Output.ListSizes.
func (r *Request) ListFileNames(stem string, size image.Point) []string {
	var names []string
	for _, stage := range r.Output.ListStages() {
		name := stem
		if len(r.Output.Stages) > 0 && frame.AOV(stage) != frame.Final {
			name += "_" + stage
		}
		if len(r.Output.Sizes) > 0 {
			name += fmt.Sprint("_", size.X)
		}
		names = append(names, name+"."+r.Output.Format)
	}
	return names
}

// IsNeRF reports whether the result is a data set with a transforms.json.
func (r *Request) IsNeRF() bool { return r.Output.Layout == request.NeRFLayout }

// IsArchive reports whether the result is a zip archive.
func (r *Request) IsArchive() bool {
	hasFileList := len(r.Output.Stages) > 0 || len(r.Output.Sizes) > 0 || r.Sprites != nil
	return !r.IsReportOnly() && (r.hasFilePerView() || hasFileList || *r.Output.Report)
}

func (r *Request) hasFilePerView() bool { return r.CountViews() > 0 && !r.IsSheet() }
