// Package chromium runs JavaScript in a headless, offline Chromium, for tests
// that want a browser's opinion.
//
//	page := chromium.Open(t)
//	sum := chromium.Call[int](t, page, `(a, b) => a + b`, 1, 2)
package chromium

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const patience = 2 * time.Minute

// Page is a tab that shows about:blank.
type Page struct{ ctx context.Context }

// Open starts the chromium on PATH, which ends with the test. Without one it
// skips the test, or fails it when CI is "true".
func Open(tb testing.TB) *Page {
	tb.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		if os.Getenv("CI") == "true" {
			tb.Fatal(err)
		}
		tb.Skip(err)
	}
	// The defaults give it a new profile and turn off sync and background networking.
	ctx, stop := chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), // Test pages name real hosts.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),          // Root cannot have the sandbox.
	))
	tb.Cleanup(stop)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		tb.Fatalf("starting %s: %v", path, err)
	}
	return &Page{ctx}
}

// Call calls a JavaScript function, which may be async, and returns its result.
// Arguments and result travel as encoding/json has them, so a []byte is a
// base64 string. An exception fails the test.
func Call[T any](tb testing.TB, page *Page, function string, args ...any) T {
	tb.Helper()
	arguments, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		tb.Fatal(err)
	}
	// One string crosses the protocol much faster than a tree of values.
	script := fmt.Sprintf("(async () => JSON.stringify(await (%s\n)(...%s) ?? null))()", function, arguments)
	// A tab that has crashed never answers.
	ctx, cancel := context.WithTimeout(page.ctx, patience)
	defer cancel()
	encoded, err := chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		tb.Fatalf("Chromium: %v", err)
	}
	var result T
	if err := json.Unmarshal([]byte(encoded), &result); err != nil {
		tb.Fatalf("Chromium's result: %v", err)
	}
	return result
}

// Do runs actions in the tab, as a user would. A failure fails the test.
func (p *Page) Do(tb testing.TB, actions ...chromedp.Action[chromedp.Void]) {
	tb.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		tb.Fatalf("Chromium: %v", err)
	}
}
