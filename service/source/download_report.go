package source

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"glimpse/internal/apperr"
	"glimpse/model/vfs"
)

// DownloadReport holds the problems with the downloads of one request that do not end it by themselves.
type DownloadReport struct {
	mutex    sync.Mutex
	warnings []string
	failures []downloadFailure
}

type downloadFailure struct {
	quotedName string // of the file, as the loader's errors show it
	err        error
}

func (r *DownloadReport) addWarning(format string, args ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// addFailure records that uri, which occurs in the file modelName, could not be downloaded.
func (r *DownloadReport) addFailure(modelName, uri string, err error) {
	r.addWarning("%.200q could not be downloaded: %v", uri, err)

	r.mutex.Lock()
	defer r.mutex.Unlock()
	quotedName := fmt.Sprintf("%.200q", vfs.ListCandidatePaths(modelName, uri)[0])
	r.failures = append(r.failures, downloadFailure{quotedName: quotedName, err: err})
}

// Warnings returns the warnings in alphabetical order, because downloads finish in any order.
func (r *DownloadReport) Warnings() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Sorted(slices.Values(r.warnings))
}

// ExplainError returns the failure of a download if renderErr reports its file as missing, and otherwise renderErr.
func (r *DownloadReport) ExplainError(renderErr error) error {
	if apperr.KindOf(renderErr) != apperr.InvalidInput {
		return renderErr
	}
	for _, failure := range r.failures {
		if strings.Contains(renderErr.Error(), failure.quotedName) {
			return apperr.WithFieldPath("the file "+failure.quotedName, failure.err)
		}
	}
	return renderErr
}
