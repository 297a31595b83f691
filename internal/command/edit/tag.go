package edit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/patch"
	"github.com/namu-html/namu/rewrite"
)

// tag is an element of a stream.
type tag struct {
	*rewrite.Tag
	edit *streamEdit
}

func (t tag) about(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("<%s> at %v: %w", t.Name(), t.Position(), err)
}

// checkCode refuses a tag with template code that is not whole within a value.
func (t tag) checkCode() error {
	raw := t.Raw()
	if raw == "" {
		if block := t.edit.scout.Block; block != "" && t.edit.changes != nil && isSectionName(t.Name()) {
			return t.edit.refuse(fmt.Errorf("the file is a template (%s), and has no such tag here", block))
		}
		return nil
	}
	if strings.IndexByte(raw, '{') < 0 && strings.IndexByte(raw[1:], '<') < 0 {
		return nil
	}
	outside := countOpeners(raw)
	for _, value := range t.Attrs() {
		for _, code := range misread.FindCode(value) {
			if source := value[code.Start:code.End]; source[0] == '{' || strings.HasSuffix(source, ">") {
				outside -= countOpeners(source)
			}
		}
	}
	if outside > 0 {
		return t.edit.refuse(errors.New("the file is a template, and has code among this tag's attributes"))
	}
	return nil
}

// countOpeners passes over the "{%22" of JSON in a URL.
func countOpeners(text string) (count int) {
	for _, opener := range [...]string{"{{", "{% ", "{%-", "{%i", "{# ", "<%", "<?"} {
		count += strings.Count(text, opener)
	}
	return count
}

// checkOpen refuses to go by the end of an element such as <my-ad/>. The scout
// looks out for those with standard names.
func (t tag) checkOpen() error {
	if t.edit.reach == startTag || !t.SelfClosing() || t.namespace() != tree.HTML || name.Fixed(t.Name()) != 0 {
		return nil
	}
	return t.edit.refuse(fmt.Errorf("the file is read as HTML, not XHTML, so <%s/> stays open", t.Name()))
}

// SetAttr refuses to write template code anew, which would escape it.
func (t tag) SetAttr(name, value string) error {
	was := t.Attr(name)
	if codes := misread.FindCode(was); codes != nil {
		head, tail := patch.CommonEnds(was, value)
		for _, code := range codes {
			source := was[code.Start:code.End]
			if code.End > head && code.Start < len(was)-tail && strings.ContainsAny(source, escaped) && strings.Contains(value, source) {
				if err := t.edit.refuse(fmt.Errorf("the file is a template, and %s would be escaped", misread.Quote(source))); err != nil {
					return err
				}
			}
		}
	}
	return t.Tag.SetAttr(name, value)
}

func (t tag) namespace() tree.Namespace {
	switch uri := t.Namespace(); {
	case strings.HasSuffix(uri, "/svg"):
		return tree.SVG
	case strings.HasSuffix(uri, "/MathML"):
		return tree.MathML
	}
	return tree.HTML
}

func (t tag) removeAttr(name string) error { return t.RemoveAttr(name) }
func (t tag) setText(text string) error    { return t.SetText(text) }
func (t tag) setHTML(markup string) error  { return t.SetHTML(markup) }
func (t tag) wrap(markup string) error     { return t.Wrap(markup) }

func (t tag) insert(where namu.Where, markup string) error {
	switch where {
	case namu.BeforeBegin:
		return t.Before(markup)
	case namu.AfterBegin:
		return t.Prepend(markup)
	case namu.BeforeEnd:
		return t.Append(markup)
	}
	return t.After(markup)
}

func (t tag) unwrap() error {
	if t.Name() == "template" && t.namespace() == tree.HTML {
		return errors.New("a stream cannot unwrap a template; edit it without --stream")
	}
	return t.Unwrap()
}

func (t tag) remove(wholeLine bool) error {
	if wholeLine {
		return t.RemoveLine()
	}
	return t.Remove()
}
