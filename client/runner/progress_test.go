package runner

import (
	"bytes"
	"strings"
	"testing"
)

func TestProgressReporter_DrawsBarBelowMessages(t *testing.T) {
	var output bytes.Buffer
	progress := newProgressReporter(&output, 2)
	progress.showBar = true
	progress.markFinished(0)
	progress.setFraction(1, 0.5)
	progress.printMessage("b", "warning", "text")

	_, afterMessage, _ := strings.Cut(output.String(), clearLine+"b: warning: text\n")
	if !strings.HasSuffix(afterMessage, "░  75%  1/2") {
		t.Errorf("output = %q, expected a bar at 75%% after the message", &output)
	}
	progress.removeBar()
	if !strings.HasSuffix(output.String(), clearLine) {
		t.Errorf("output = %q, expected the bar to be erased", &output)
	}
}
