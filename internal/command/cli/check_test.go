package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
)

func TestExcerptFitsAndPoints(t *testing.T) {
	const room = 30
	for _, unit := range []string{"a", "한", "e\u0301", "👩‍🔬", "x\t", "\x1b", "\u202e"} {
		for _, before := range []int{0, 1, 14, 15, 16, 29, 30, 31, 200} {
			for _, after := range []int{0, 1, 14, 30, 200} {
				e := excerptOf(strings.Repeat(unit, before), "<i>"+strings.Repeat(unit, after), len("<i>"), room)
				left, _, found := strings.Cut(e.text, "<i>")
				if !found || uniseg.StringWidth(left) != e.indent || e.marked != len("<i>") ||
					uniseg.StringWidth(e.text) > room || strings.ContainsAny(e.text, "\t\x1b\u202e") {
					t.Errorf("%d and %d of %q: got %+v", before, after, unit, e)
				}
			}
		}
	}
}

type sarifLocation struct {
	PhysicalLocation struct {
		ArtifactLocation struct{ URI string }
		Region           struct{ StartLine, StartColumn, EndLine, EndColumn int }
	}
}

type sarifRun struct {
	ColumnKind string
	Tool       struct {
		Driver struct {
			Rules []struct {
				ID                    string
				FullDescription, Help struct{ Text string }
			}
		}
	}
	Results []struct {
		RuleID                      string
		Message                     struct{ Text string }
		Locations, RelatedLocations []sarifLocation
	}
	Invocations []struct {
		ExecutionSuccessful        bool
		ToolExecutionNotifications []json.RawMessage
	}
}

func checkAsSARIF(t *testing.T, wantStatus int, args ...string) sarifRun {
	t.Helper()
	var out, messages bytes.Buffer
	a := &app{stdout: device{Writer: &out}, stderr: device{Writer: &messages}}
	status := a.main(append([]string{"check", "--format", "sarif"}, args...))
	var log struct{ Runs []sarifRun }
	if err := json.Unmarshal(out.Bytes(), &log); err != nil || status != wantStatus {
		t.Fatalf("%v: status %d, %v, %s", args, status, err, &messages)
	}
	return log.Runs[0]
}

func TestSARIF(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, page := range map[string]string{"a b#.html": "😀<div><x{0}[a]></div>", "clean.html": "", "more.html": "</a></b></i>"} {
		if err := os.WriteFile(name, []byte("<!DOCTYPE html>\n"+page), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if run := checkAsSARIF(t, statusOK, "clean.html"); len(run.Results) != 0 || !run.Invocations[0].ExecutionSuccessful {
		t.Errorf("a clean page: %+v", run)
	}
	if run := checkAsSARIF(t, statusTrouble, "absent.html", "more.html"); len(run.Results) != 3 || run.Invocations[0].ExecutionSuccessful ||
		!bytes.Contains(run.Invocations[0].ToolExecutionNotifications[0], []byte(`"error","message":{"text":"absent.html: `)) {
		t.Errorf("an absent page: %+v", run)
	}
	run := checkAsSARIF(t, statusNegative, "--max-errors=2", ".")
	if len(run.Results) != 3 || len(run.Invocations[0].ToolExecutionNotifications) != 1 || run.ColumnKind != "unicodeCodePoints" {
		t.Fatalf("a folder: %+v", run)
	}
	for _, rule := range run.Tool.Driver.Rules {
		if rule.FullDescription.Text == "" || rule.Help.Text == "" || strings.Contains(rule.FullDescription.Text, "{") {
			t.Errorf("got the rule %+v", rule)
		}
	}
	first := run.Results[0]
	at, related := first.Locations[0].PhysicalLocation, first.RelatedLocations[0].PhysicalLocation
	if first.RuleID != "unclosed-element" || !strings.HasPrefix(first.Message.Text, `<x{{0}}\[a\]> is never closed`) ||
		at.ArtifactLocation.URI != "a%20b%23.html" || at.Region.StartLine != 2 || at.Region.StartColumn != 7 ||
		at.Region.EndColumn != 16 || related.Region.StartColumn != 16 {
		t.Errorf("got %+v", first)
	}
}

func TestSARIFEscapesURLs(t *testing.T) {
	for address, want := range map[string]string{
		"http://[::1]/a b/é?x[]=%2F|%#c#": "http://[::1]/a%20b/%C3%A9?x%5B%5D=%2F%7C%25#c%23",
		"https://example.com":             "https://example.com",
	} {
		if got := escapeURL(address); got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
}
