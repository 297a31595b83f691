package cli

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/diag"
)

// runSARIF writes one log for all pages, a result at a time.
//
// https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html
func (c *checker) runSARIF(a *app, files []string) error {
	type notification struct {
		message string
		trouble bool
	}
	var notifications []notification
	c.write, c.between = writeResult, ",\n"
	work := job{failsWhen: anythingFound, between: c.between, page: c.check, onMessage: func(message string, trouble bool) {
		notifications = append(notifications, notification{message, trouble})
	}}
	w := a.out
	w.text(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":{"name":"namu"`)
	w.field("version", version())
	w.text(`,"rules":[`)
	for code := range diag.Codes {
		if code > 0 {
			w.text(",")
		}
		writeRule(w, code)
	}
	w.line(`]}},"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"],"results":[`)
	if err := a.run(files, work); err != nil {
		return err
	}
	w.text("\n", `],"invocations":[{"executionSuccessful":`)
	if a.status == statusTrouble {
		w.text("false")
	} else {
		w.text("true")
	}
	w.text(`,"toolExecutionNotifications":`)
	writeArray(w, notifications, func(n notification) {
		level := "warning"
		if n.trouble {
			level = "error"
		}
		w.text(`{"level":"`, level, `","message":`)
		writeSARIFMessage(w, n.message)
		w.text("}")
	})
	w.line("}]}]}")
	return nil
}

func writeRule(w *output, code diag.Code) {
	sentence := func(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }
	w.text("\n", `{"id":"`, code.String(), `","shortDescription":`)
	writeSARIFMessage(w, sentence(strings.ReplaceAll(code.String(), "-", " ")))
	w.text(`,"fullDescription":`)
	writeSARIFMessage(w, sentence(code.Description()))
	w.text(`,"help":`)
	writeSARIFMessage(w, code.Remedy())
	if code < diag.MissingDoctype {
		w.field("helpUri", "https://html.spec.whatwg.org/#parse-error-"+code.String())
	}
	w.text("}")
}

func writeResult(w *output, f *finding) {
	uri := fileURI(f.page.Name)
	if f.page.URL != "" {
		uri = escapeURL(f.page.URL)
	}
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

// escapeURL makes an RFC 3986 URI of a URL as a crawler wrote it, which may hold
// spaces, brackets, a lone "%" or characters outside ASCII.
func escapeURL(address string) string {
	// Brackets may stand only around an IPv6 address, and "#" only once.
	hostEnd, fragment := len(address), strings.IndexByte(address, '#')
	_, rest, _ := strings.Cut(address, "://")
	if i := strings.IndexAny(rest, "/?#"); i >= 0 {
		hostEnd -= len(rest) - i
	}
	var uri strings.Builder
	for i := range len(address) {
		c := address[i]
		allowed := ascii.IsAlphanumeric(c) || strings.IndexByte("-._~:/?@!$&'()*+,;=", c) >= 0 || i == fragment ||
			(c == '[' || c == ']') && i < hostEnd && rest != ""
		if c == '%' {
			_, err := url.PathUnescape(address[i:min(i+len("%00"), len(address))])
			allowed = err == nil
		}
		if allowed {
			uri.WriteByte(c)
		} else {
			fmt.Fprintf(&uri, "%%%02X", c)
		}
	}
	return uri.String()
}
