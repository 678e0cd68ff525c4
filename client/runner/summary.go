package runner

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"glimpse/client/report"
	"glimpse/client/terminal"
)

// Finish prints the summary, which counts each of statuses, and writes the reports. It returns abortErr, or else an
// error if any task did not pass.
func (r *Runner) Finish(abortErr error, statuses ...report.Status) error {
	r.Report.Seconds = time.Since(r.startTime).Seconds()
	r.Report.Counts = map[report.Status]int{}
	failureCount := 0
	for _, entry := range r.Report.Files {
		r.Report.Counts[entry.Status]++
		if !entry.Passed {
			failureCount++
		}
	}
	fmt.Fprintln(r.env.Stdout, terminal.Sanitize(r.formatSummary(statuses)))

	var errs []error
	for _, path := range r.options.Report {
		errs = append(errs, r.Report.WriteFile(path))
	}
	if err := cmp.Or(abortErr, errors.Join(errs...)); err != nil {
		return err
	}
	if failureCount > 0 {
		return fmt.Errorf("%d of %d did not pass", failureCount, len(r.Report.Files))
	}
	return nil
}

func (r *Runner) formatSummary(statuses []report.Status) string {
	if r.Report.Counts[report.NotDone] > 0 {
		statuses = append(statuses, report.NotDone)
	}
	var counts []string
	for _, status := range statuses {
		counts = append(counts, fmt.Sprint(r.Report.Counts[status], " ", status.FormatLabel()))
	}
	if len(r.Report.Pruned) > 0 {
		counts = append(counts, fmt.Sprint(len(r.Report.Pruned), " pruned"))
	}

	summary := fmt.Sprintf("%s in %.2f s", strings.Join(counts, ", "), r.Report.Seconds)
	if len(r.Report.Files) != 1 {
		return summary
	}
	entry := r.Report.Files[0]
	if entry.Score != nil {
		summary += fmt.Sprintf(", score %.1f", *entry.Score)
	}
	if entry.Output != "" {
		summary += ": " + entry.Output
	}
	return summary
}
