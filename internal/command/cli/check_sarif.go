package cli

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/diag"
)

// runSARIF writes one log for all pages, a result at a time.
//
// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
func (c *checker) runSARIF(a *app, files []string) error {
	var (
		mutex  sync.Mutex
		capped []string
	)
	c.write, c.between = writeResult, ",\n"
	c.capped = func(p *page, message string) {
		mutex.Lock()
		defer mutex.Unlock()
		capped = append(capped, p.Name+" "+message)
	}
	w := a.out
	w.text(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":{"name":"namu"`)
	w.field("version", version())
	w.text(`,"rules":[`)
	for code := range diag.Codes {
		if code > 0 {
			w.text(",")
		}
		w.text("\n", `{"id":"`, code.String(), `","shortDescription":`)
		writeSARIFMessage(w, (&diag.Error{Code: code}).Message("…", "…"))
		w.text("}")
	}
	w.line(`]}},"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"],"results":[`)
	if err := a.run(files, job{failsWhen: anythingFound, between: c.between, page: c.check}); err != nil {
		return err
	}
	w.text("\n", `],"invocations":[{"executionSuccessful":`)
	if a.status == statusTrouble {
		w.text("false")
	} else {
		w.text("true")
	}
	w.text(`,"toolExecutionNotifications":`)
	slices.Sort(capped)
	writeArray(w, capped, func(message string) {
		w.text(`{"level":"warning","message":`)
		writeSARIFMessage(w, message)
		w.text("}")
	})
	w.line("}]}]}")
	return nil
}

func writeResult(w *output, f *finding) {
	uri := cmp.Or(f.page.URL, fileURI(f.page.Name))
	w.text(`{"ruleId":"`, f.Code, `","level":"error","message":`)
	writeSARIFMessage(w, f.Message)
	writeLocation(w, "locations", uri, f.Span)
	if !f.Related.IsZero() {
		writeLocation(w, "relatedLocations", uri, f.Related)
	}
	w.text("}")
}

// writeSARIFMessage keeps text from being read as a placeholder or a link.
func writeSARIFMessage(w *output, text string) {
	if strings.ContainsAny(text, "{}[]") {
		text = strings.NewReplacer("{", "{{", "}", "}}", `\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	w.text(`{"text":`)
	w.quoted(text)
	w.text("}")
}

func writeLocation(w *output, member, uri string, span namu.Span) {
	w.text(`,"`, member, `":[{"physicalLocation":{"artifactLocation":{"uri":`)
	w.quoted(uri)
	w.text(`},"region":{"startLine":`)
	w.number(span.Start.Line)
	w.numberField("startColumn", span.Start.Column)
	w.numberField("endLine", span.End.Line)
	w.numberField("endColumn", span.End.Column)
	w.text("}}}]")
}

// fileURI keeps a relative path relative, which is what code scanning services expect.
func fileURI(path string) string {
	u := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
