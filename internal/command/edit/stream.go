package edit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/relink"
	"github.com/namu-html/namu/rewrite"
)

// Stream is a page that is edited as it is read.
type Stream struct {
	Name    string
	In      io.Reader
	Out     io.Writer
	Options []rewrite.Option
}

// streamEdit is an edit of one stream.
type streamEdit struct {
	*Edit
	name    string
	sawHead bool
	scout   misread.Scout
	matched map[string]bool // by the names of the matches so far, whether any was an HTML element
	// insideMatch is set while --replace-urls applies.
	insideMatch bool
	hadURLMatch bool
}

// CheckStream returns an error if no stream can be edited like this.
func (e *Edit) CheckStream() error {
	for _, markup := range e.markups {
		for _, code := range misread.FindCode(markup) {
			if source := markup[code.Start:code.End]; strings.ContainsAny(source, escaped) {
				return fmt.Errorf("--stream would escape the template code %s", misread.Quote(source))
			}
		}
	}
	_, err := rewrite.New((&streamEdit{Edit: e}).rules()...)
	return err
}

// escaped is the characters that new text and values do not keep.
const escaped = `<>&"'`

// Stream edits a page without holding it, and reports whether anything matched.
// After an error the output has only a start of the page.
func (e *Edit) Stream(s Stream) (matched bool, err error) {
	se := &streamEdit{Edit: e, scout: misread.Scout{Reader: s.In}, name: s.Name, matched: map[string]bool{}}
	r, err := rewrite.New(se.rules()...)
	if err != nil {
		return false, err
	}
	onRepair := rewrite.OnRepair(func(repair rewrite.Repair) error {
		return se.refuse(fmt.Errorf("at %v", repair))
	})
	err = r.Copy(s.Out, readerFunc(se.read), append(s.Options, onRepair)...)
	return len(se.matched) > 0, err
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func (se *streamEdit) read(p []byte) (int, error) {
	n, err := se.scout.Read(p)
	if doubt := cmp.Or(se.checkHead(p[:n]), se.checkScouted()); doubt != nil {
		return 0, doubt
	}
	return n, err
}

// checkHead tells the format by the first read alone, so as not to wait for more.
func (se *streamEdit) checkHead(read []byte) error {
	if se.sawHead || len(read) == 0 || se.force {
		return nil
	}
	se.sawHead = true
	if encoding, _ := charset.BOM(read); encoding != charset.None && encoding != charset.UTF8 {
		return nil // the rewriter names the encoding
	}
	if charset.LooksLikeUTF16(read) {
		return refusal(errors.New("the file looks like UTF-16 but has no byte order mark"))
	}
	if err := checkFormat(se.name, read[:min(len(read), misread.HeadSize)]); err != nil {
		return refusal(err)
	}
	return nil
}

// refuse returns the error for something that only a tree could edit with certainty.
func (se *streamEdit) refuse(cause error) error {
	if se.force {
		return nil
	}
	return fmt.Errorf("%w; edit it without --stream, or with --force", cause)
}

// checkScouted is called for each read and each match, as either may come first.
func (se *streamEdit) checkScouted() error {
	s := &se.scout
	for _, name := range [...]string{"script", "iframe", "textarea"} {
		if s.SelfClosed[name] {
			return se.refuse(fmt.Errorf("the file is read as HTML, not XHTML, so <%s/> takes the markup after it for text", name))
		}
	}
	switch {
	case len(se.matched) == 0:
	case s.Markup != "":
		return se.refuse(fmt.Errorf("the file is a template, and %s holds a tag", s.Markup))
	case se.reach == startTag:
	case s.Block != "":
		return se.refuse(fmt.Errorf("the file is a template, and where elements end may depend on %s", s.Block))
	default:
		for name := range s.SelfClosed {
			if se.matched[name] {
				return se.refuse(fmt.Errorf("the file is read as HTML, not XHTML, so a <%s/> stays open", name))
			}
		}
	}
	return nil
}

func (se *streamEdit) rules() []rewrite.Rule {
	var rules []rewrite.Rule
	if se.urls != nil {
		rules = append(rules,
			rewrite.Element(se.source, se.enter),
			rewrite.Element("*", se.replaceInAttrs).InTemplates(),
			rewrite.Text("style", se.replaceInSheet).InTemplates())
	}
	return append(rules, rewrite.Element(se.source, se.change))
}

// enter makes --replace-urls apply until a match ends.
func (se *streamEdit) enter(t *rewrite.Tag) error {
	if se.insideMatch || se.first && se.hadURLMatch {
		return nil
	}
	se.insideMatch, se.hadURLMatch = true, true
	return t.OnEnd(func(*rewrite.End) error {
		se.insideMatch = false
		return nil
	})
}

func (se *streamEdit) replaceInAttrs(t *rewrite.Tag) error {
	if !se.insideMatch {
		return nil
	}
	el := tag{t, se}
	return el.about(cmp.Or(el.checkCode(), se.urls.inAttrs(el)))
}

func (se *streamEdit) replaceInSheet(sheet *rewrite.Content) error {
	if !se.insideMatch {
		return nil
	}
	return sheet.SetData(se.urls.inURLs(relink.CSS, sheet.Data()))
}

func (se *streamEdit) change(t *rewrite.Tag) error {
	if se.first && len(se.matched) > 0 {
		return nil
	}
	el := tag{t, se}
	// Only known names matter later, and only so many of them exist.
	known := name.Spelling(name.Fixed(t.Name()))
	se.matched[known] = se.matched[known] || el.namespace() == tree.HTML
	return el.about(cmp.Or(el.checkCode(), el.checkOpen(), se.checkScouted(), se.apply(el)))
}
