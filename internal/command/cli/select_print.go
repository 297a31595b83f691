package cli

import (
	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
	"github.com/namu-html/namu/internal/write/relink"
	"github.com/namu-html/namu/xpath"
)

// matchPrinter prints the matches of one page.
type matchPrinter struct {
	*selection
	p         *page
	w         *output          // keeps the first error
	urls      *weburl.Resolver // nil leaves them as they are
	resolved  tree.ID          // the last node whose URLs are absolute
	collector *textCollector
}

func (s *selection) printer(p *page, w *output) matchPrinter {
	m := matchPrinter{selection: s, p: p, w: w}
	if s.text {
		m.collector = textCollectors.Get().(*textCollector)
		m.collector.Sheets = s.sheets.Sheets
	}
	return m
}

func (m *matchPrinter) release() {
	if m.collector != nil {
		m.collector.release()
	}
}

func (m *matchPrinter) print(match xpath.Item) (err error) {
	n, w := match.Node, m.w
	t, id := tree.Open(n)
	switch {
	case m.attrs != nil:
		return m.printAttrs(n)
	case m.urls == nil:
	case match.Attr != "":
		match.Value, err = relink.AttrValue(t, id, match.Attr, match.String()).Absolute(m.urls)
	case id > m.resolved:
		m.resolved = lastDescendant(t, id)
		err = relink.MakeAbsolute(m.urls, t, id)
	}
	if err != nil {
		return err
	}
	if m.json {
		printMatchJSON(m.p, w, match, !m.stream.on)
		return nil
	}
	m.p.prefix(w)
	switch {
	case match.Value != nil, n.Kind() == namu.TextNode, m.text && n.Kind() == namu.CommentNode:
		w.text(match.String())
	case m.text:
		c := m.collector
		c.out = c.Append(c.out[:0], t, id)
		err = w.writeUnless(c.Err(), c.out)
	case m.inner:
		w.text(n.InnerHTML())
	default:
		_ = n.WriteHTML(w)
	}
	w.line()
	return err
}

func (m *matchPrinter) printAttrs(n namu.Node) (err error) {
	t, id := tree.Open(n)
	for _, key := range m.attrs {
		value, ok := n.LookupAttr(key)
		if !ok {
			continue
		}
		if m.urls != nil {
			if value, err = relink.AttrValue(t, id, ascii.Lower(key), value).Absolute(m.urls); err != nil {
				return err
			}
		}
		m.p.prefix(m.w)
		m.w.line(value)
	}
	return nil
}

func printMatchJSON(p *page, w *output, match xpath.Item, placed bool) {
	w.startObject(p)
	n := match.Node
	span := n.Span()
	if match.Value != nil {
		_, span = n.AttrSpans(match.Attr)
		w.field("name", match.Attr)
		w.field("text", match.String())
	} else {
		w.field("name", n.Name())
		w.attrsField(n)
		w.field("text", n.TextContent())
		w.field("html", n.OuterHTML())
	}
	if placed && !n.IsZero() {
		w.spanFields(span)
	}
	w.line("}")
}
