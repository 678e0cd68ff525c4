// Package browsertest opens pages in headless Chromium, for tests.
package browsertest

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// actionTimeout bounds the startup of a browser, and each call of Run.
const actionTimeout = 2 * time.Minute

// Page is the only tab of a browser that is closed when the test ends.
type Page struct {
	tb  testing.TB
	ctx context.Context
}

// Open starts a browser and loads url. The executable is $CHROMIUM, or else chromium on the PATH.
func Open(tb testing.TB, url string) *Page {
	tb.Helper()
	executable, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		tb.Fatalf("%v: run scripts/packages.sh test, or set CHROMIUM", err)
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(executable),
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.StartTimeout(actionTimeout),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to start its sandbox as root.
	)

	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	tb.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // A graceful shutdown removes the browser's temporary files.
		closeTab()
	})

	// The first call starts the browser, which runs until the context of that call ends.
	if _, err := chromedp.Run(ctx, chromedp.Steps()); err != nil {
		tb.Fatalf("browser: %v", err)
	}
	page := &Page{tb: tb, ctx: ctx}
	page.Do(chromedp.Navigate(url))
	return page
}

// WithTB returns the same tab for use in the subtest tb.
func (p *Page) WithTB(tb testing.TB) *Page {
	return &Page{tb: tb, ctx: p.ctx}
}

// Do runs actions in order, and fails the test at the first error.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	Run(p, chromedp.Steps(actions...))
}

// Run returns the result of action, and fails the test on an error.
func Run[T any](page *Page, action chromedp.Action[T]) T {
	page.tb.Helper()
	ctx, cancel := context.WithTimeout(page.ctx, actionTimeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		page.tb.Fatalf("browser: %v", err)
	}
	return result
}

// Eval returns the value of a JavaScript expression. If the value is a promise, Eval awaits it.
func Eval[T any](page *Page, expression string) T {
	page.tb.Helper()
	return Run(page, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}
