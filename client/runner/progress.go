package runner

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/mattn/go-isatty"

	"glimpse/client/terminal"
)

const (
	barWidth  = 30
	clearLine = "\r\x1b[K"
)

// progressReporter prints messages and, on a terminal, a progress bar below them. It is safe for concurrent use.
type progressReporter struct {
	output    io.Writer
	taskCount int

	mutex         sync.Mutex
	showBar       bool
	finishedCount int
	fractions     map[int]float64 // the completed fraction of each running task, by index
}

func newProgressReporter(output io.Writer, taskCount int) *progressReporter {
	file, isFile := output.(*os.File)
	p := &progressReporter{
		output:    output,
		taskCount: taskCount,
		showBar:   isFile && isatty.IsTerminal(file.Fd()) && taskCount > 0,
		fractions: map[int]float64{},
	}
	p.drawBar()
	return p
}

func (p *progressReporter) printMessage(name, severity, message string) {
	p.updateAndRedraw(func() { terminal.PrintMessage(p.output, name, severity, message) })
}

func (p *progressReporter) setFraction(taskIndex int, fraction float64) {
	p.updateAndRedraw(func() { p.fractions[taskIndex] = min(max(fraction, 0), 1) })
}

func (p *progressReporter) markFinished(taskIndex int) {
	p.updateAndRedraw(func() {
		delete(p.fractions, taskIndex)
		p.finishedCount++
	})
}

func (p *progressReporter) removeBar() {
	p.updateAndRedraw(func() { p.showBar = false })
}

// updateAndRedraw erases the bar, calls update with p.mutex held, and draws the bar again.
func (p *progressReporter) updateAndRedraw(update func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.showBar {
		fmt.Fprint(p.output, clearLine)
	}
	update()
	p.drawBar()
}

func (p *progressReporter) drawBar() {
	if !p.showBar {
		return
	}
	completed := float64(p.finishedCount)
	for _, fraction := range p.fractions {
		completed += fraction
	}
	fraction := completed / float64(p.taskCount)
	filledWidth := int(fraction * barWidth)
	bar := strings.Repeat("█", filledWidth) + strings.Repeat("░", barWidth-filledWidth)
	fmt.Fprintf(p.output, "%s %3.0f%%  %d/%d", bar, 100*fraction, p.finishedCount, p.taskCount)
}
