package sanitize

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/parser"
	"github.com/namu-html/namu/internal/parser/treebuilder"
	"github.com/namu-html/namu/internal/write/serialize"
)

// Policy says what markup may stay. Nothing changes one once it is made, so any
// number of goroutines can share it. Get one from [UserContent], [TextOnly],
// [Standard], [Baseline] or [New].
type Policy struct {
	rules *rules
	tables
	forText, forPages func() *Policy
}

// HTML returns what the policy allows of the markup, to be put into a div.
//
// Parsed there, with scripting on or off, the result holds only what the policy
// allows, and neither closes nor swallows the markup around it. Sanitizing it again
// changes nothing. It is not fit for an attribute, a script, a style, a textarea or XML.
//
// HTML lets a link, a button, a form or a list item be closed from within, so the div
// must not be in one. Policies from UserContent and TextOnly are safe in a list item too.
//
// The only error is a [*namu.LimitError], and with it the result is empty.
func (p *Policy) HTML(markup string) (string, error) { return p.write(markup, inDiv, nil) }

// Page is [Policy.HTML] for a whole document. The result has the input's doctype,
// html, head and body, and a <meta charset="utf-8">.
func (p *Policy) Page(markup string) (string, error) { return p.forPages().write(markup, nil, nil) }

// Report is [Policy.HTML], and also tells what was removed, in the order of the input.
// It does not list what is inside a removed element.
func (p *Policy) Report(markup string) (html string, removed []Removal, err error) {
	html, err = p.write(markup, inDiv, &removed)
	return html, removed, err
}

// ReportPage is [Policy.Report] for [Policy.Page].
func (p *Policy) ReportPage(markup string) (html string, removed []Removal, err error) {
	html, err = p.forPages().write(markup, nil, &removed)
	return html, removed, err
}

// Text returns the text that the policy keeps, without tags, scripts or style
// sheets. Character references are decoded, and blocks are parted by newlines.
//
// The result is plain text, which may hold "<script>". Escape it like any other
// before it goes into a page.
func (p *Policy) Text(markup string) (text string, err error) {
	m := p.forText().newMender()
	defer m.release()
	m.forString = true
	err = m.lend(markup, inDiv, func() error {
		m.mend(tree.Root)
		text = strings.Clone(m.t.TextContent(tree.Root))
		return m.finish()
	})
	if err != nil {
		return "", err
	}
	return text, nil
}

var inDiv = &treebuilder.Context{NS: tree.HTML, Name: name.Div}

// rounds is how often unusual output may change before its unusual parts go.
const rounds = 4

var errUnstable = errors.New("the sanitized markup keeps changing; please report this input")

// write gives the guarantee. Mending makes ordinary output right by construction.
// Any other is sanitized again until that removes nothing and gives the same string.
func (p *Policy) write(markup string, context *treebuilder.Context, removed *[]Removal) (string, error) {
	m := p.newMender()
	defer m.release()
	for round := 0; round <= 2*rounds; round++ {
		m.gateState = gateState{Policy: p, forString: true, forPage: context == nil, unfiltered: round > 0}
		m.menderState = menderState{dropsUnusual: round >= rounds}
		out, err := m.writeOnce(markup, context, removed)
		if err != nil {
			return "", err
		}
		if !m.sawUnusual || out == markup && m.removed == 0 {
			return out, nil
		}
		markup, removed = out, nil
	}
	return "", errUnstable
}

func (m *mender) writeOnce(markup string, context *treebuilder.Context, removed *[]Removal) (out string, err error) {
	if removed != nil {
		m.report = &report{owners: map[tree.Span]tree.ID{}}
	}
	err = m.lend(markup, context, func() error {
		t, options := m.t, serialize.Faithful
		if m.forPage {
			m.mendPage()
			options = serialize.Document
		} else {
			m.mend(tree.Root)
		}
		if err := m.finish(); err != nil {
			return err
		}
		if removed != nil {
			*removed = m.report.removals(t)
		}
		// The size is not known before, so the output grows in memory that is used again.
		m.out.Reset()
		printer := serialize.NewPrinter(&m.out, t, options)
		printer.Children(tree.Root)
		_, _ = printer.Close() // a bytes.Buffer never fails
		// At the start, U+FEFF would be read as a byte order mark.
		out = strings.TrimLeft(m.out.String(), "\uFEFF")
		return nil
	})
	return out, err
}

var menders = sync.Pool{New: func() any {
	m := new(mender)
	m.policy = m.admit
	return m
}}

func (p *Policy) newMender() *mender {
	m := menders.Get().(*mender)
	m.Policy = p
	return m
}

// maxKept is the number of items up to which a mender's lists are worth keeping.
const maxKept = 1 << 14

func (m *mender) release() {
	if max(cap(m.open), cap(m.pending), cap(m.kept), cap(m.ids.targets), cap(m.ids.links)) <= maxKept &&
		m.out.Cap() <= tree.MaxScratch {
		m.gateState, m.menderState, m.open = gateState{}, menderState{}, m.open[:0]
		m.ids.reset()
		menders.Put(m)
	}
}

// configure makes a parse go through the gate.
func (m *mender) configure(c *parser.Config) {
	c.Policy = m.policy
	// The limits are for the caller's input. Escaping makes our own output longer.
	if m.unfiltered {
		c.MaxInput = tree.MaxText - 1
		return
	}
	own := m.rules.limits
	c.MaxInput, c.Limits.Nodes = cmp.Or(m.rules.maxInput, c.MaxInput), cmp.Or(own.Nodes, c.Limits.Nodes)
	c.Limits.CloneBytes, c.Limits.Depth = cmp.Or(own.CloneBytes, c.Limits.CloneBytes), cmp.Or(own.Depth, c.Limits.Depth)
}

// lend parses markup through the gate, and calls use while m.t is the tree.
func (m *mender) lend(markup string, context *treebuilder.Context, use func() error) error {
	p := parser.New()
	defer p.Release()
	m.configure(&p.Config)
	m.ids.reset()
	p.Context, p.Positions = context, m.report != nil
	// With scripting on, a noscript that stays would hold text that nobody has judged.
	p.Scripting = m.rules.scripting && m.dropsNoscript()
	return public(p.Lend(markup, func(t *tree.Tree) error {
		m.t = t
		return use()
	}))
}

func (p *Policy) dropsNoscript() bool { return p.known[tree.HTML][name.Noscript].action == drop }

// finish does what waits for the whole tree.
func (m *mender) finish() error {
	m.ids.connect(m.t, m.rules.idPrefix)
	if m.t.Full {
		m.t.Full = false
		return &treebuilder.LimitError{Limit: treebuilder.StorageLimit, Max: tree.MaxText}
	}
	return nil
}

func public(err error) error { return parser.Public[namu.LimitError](err) }
