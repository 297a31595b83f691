package misread

import (
	"cmp"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/token"
)

// setting is where a piece of code stands.
type setting uint8

const (
	inText      setting = iota // or in a value or a comment, where a word can take its place
	inTag                      // among the attributes
	betweenTags                // where a word might be out of place, as in a head or a table

)

// MaskCode hides a template's code from the parser, if the page has any.
func (p *Page) MaskCode() error {
	source := p.tree().Source
	codes := FindCode(source)
	if codes == nil || p.allInScripts(codes) {
		return nil
	}
	replacements, settings := p.mask(source, codes, betweenTags)
	doc, err := p.standIn(replacements)
	if err != nil {
		return err
	}
	p.adopt(doc, replacements)
	p.Template = &Template{text: source, codes: codes, settings: settings, branches: branches(source, codes)}
	return nil
}

// allInScripts reports whether each piece of code lies within one script or
// style. It then changes nothing for the parser, and is probably no code at all.
func (p *Page) allInScripts(codes []Code) bool {
	t, inside := p.tree(), 0
	for id, at := range elements(t) {
		if n := t.Node(id); n.Is(name.Script) || n.Is(name.Style) {
			i := sort.Search(len(codes), func(i int) bool { return codes[i].Start >= int(at.TagEnd) })
			for ; i < len(codes) && codes[i].End <= int(at.EndTag.Start); i++ {
				inside++
			}
		}
	}
	return inside == len(codes)
}

// mask gives each piece of code a word for a mask or, between tags, a comment.
// The text starts in this setting.
func (p *Page) mask(text string, codes []Code, current setting) ([]replacement, []setting) {
	var masked strings.Builder
	replacements, first, done := make([]replacement, len(codes)), len(p.hidden), 0
	inNames := map[string]string{}
	for i, code := range codes {
		replacements[i] = replacement{diag.Range{Start: uint32(code.Start), End: uint32(code.End)}, p.newMask(text[code.Start:code.End])}
		switch source, tag := text[code.Start:code.End], nameBefore(text[done:code.Start]); {
		case tag == "":
		case tag == "<" || tag == "h" || strings.HasSuffix(tag, "-"):
			// The code completes the name, as in <h{{n}}>, so both tags need the same mask.
			inNames[source] = cmp.Or(inNames[source], replacements[i].text)
			replacements[i].text = inNames[source]
		default: // it prints attributes, as in <li{% if a %} class=a{% endif %}>
			replacements[i].text = " " + replacements[i].text
		}
		masked.WriteString(text[done:code.Start])
		masked.WriteString(replacements[i].text)
		done = code.End
	}
	masked.WriteString(text[done:])

	settings := make([]setting, len(codes))
	note := func(text string, s setting) {
		for number := range p.masksIn(text) {
			if number >= first {
				settings[number-first] = s
			}
		}
	}
	for next, err := range token.FromString(masked.String()).All() {
		if err != nil {
			break // words are left, which are right nearly everywhere
		}
		switch next.Kind() {
		case token.Text:
			note(next.Raw(), current)
		case token.StartTag:
			note(next.Raw(), inTag)
			for _, value := range next.Attrs() {
				note(value, inText)
			}
			current = settingAfter(next.Name())
		case token.EndTag:
			note(next.Raw(), inTag)
			current = betweenTags
		}
	}
	for i, s := range settings {
		r := &replacements[i]
		if s != inTag { // what looked like a tag's name is in a script or a value
			r.text = strings.TrimPrefix(r.text, " ")
		}
		if s == betweenTags {
			r.text = "<!--" + r.text + "-->"
		}
	}
	return replacements, settings
}

// nameBefore returns the part of a tag's name that some text ends with: "<" if it
// ends right where the name starts, and "" if it ends in no tag's name.
func nameBefore(text string) string {
	start := strings.LastIndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r != '-' && !ascii.IsAlphanumeric(byte(r)) }) + 1
	if opener := text[:start]; !strings.HasSuffix(opener, "<") && !strings.HasSuffix(opener, "</") {
		return ""
	}
	return cmp.Or(ascii.Lower(text[start:]), "<")
}

// settingAfter returns the setting right after a start tag. It is text wherever
// it can be, so that an element which holds only code does not count as empty.
func settingAfter(tag string) setting {
	switch tag {
	case "html", "head", "base", "link", "meta", "noscript", "template", "frameset", "frame",
		"table", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "input", "form":
		return betweenTags
	}
	return inText
}

// MaskMarkup hides the code in markup that is about to go into an element, so
// that it is written as it was given.
func (p *Page) MaskMarkup(markup, parent string) (string, error) {
	codes := FindCode(markup)
	if codes == nil {
		return markup, nil
	}
	key := [2]string{markup, parent}
	if masked, ok := p.markups[key]; ok {
		return masked, nil
	}
	replacements, _ := p.mask(markup, codes, settingAfter(parent))
	var masked strings.Builder
	done := uint32(0)
	for _, r := range replacements {
		code := markup[r.Start:r.End]
		encoded, err := p.encoding.AppendEncoded(nil, code)
		if err != nil {
			return "", fmt.Errorf("the template code %.40q: %w", code, err)
		}
		p.restore = append(p.restore, p.encoded(r.text), string(encoded))
		masked.WriteString(markup[done:r.Start])
		masked.WriteString(r.text)
		done = r.End
	}
	masked.WriteString(markup[done:])
	if p.markups == nil {
		p.markups = map[[2]string]string{}
	}
	p.markups[key] = masked.String()
	return masked.String(), nil
}

// Unmask returns a value or a text of the stand-in with its code.
func (p *Page) Unmask(masked string) string {
	if !p.HasMask(masked) {
		return masked
	}
	var text strings.Builder
	for number, mask := range p.masksIn(masked) {
		before, after, _ := strings.Cut(masked, mask)
		text.WriteString(before)
		text.WriteString(p.hidden[number])
		masked = after
	}
	return text.String() + masked
}

// Remask hides, in a new value, the code that the old one had. Other code is text.
func (p *Page) Remask(text, old string) string {
	if !p.HasMask(old) {
		return text
	}
	masks := map[string]string{}
	for number, mask := range p.masksIn(old) {
		masks[p.hidden[number]] = mask
	}
	var masked strings.Builder
	done := 0
	for _, code := range FindCode(text) {
		if mask, ok := masks[text[code.Start:code.End]]; ok {
			masked.WriteString(text[done:code.Start])
			masked.WriteString(mask)
			done = code.End
		}
	}
	return masked.String() + text[done:]
}

// WithCode shows the code in attribute values while a function runs, so that
// selectors see the values that the file has. Classes stay masked: the words of
// {% if big %} are none.
func (p *Page) WithCode(use func()) {
	if p.Template == nil {
		use()
		return
	}
	type masked struct {
		id   tree.ID
		i    int
		attr tree.Attr
	}
	t := p.tree()
	var shown []masked
	for id := range elements(t) {
		for i, attr := range t.AttrsOf(id) {
			if value := t.Text(attr.Value); attr.Name != name.Class && p.HasMask(value) {
				shown = append(shown, masked{id, i, attr})
				attr.Value = t.Store.Add(p.Unmask(value))
				t.SetAttr(id, i, attr)
			}
		}
	}
	use()
	for _, m := range shown {
		t.SetAttr(m.id, m.i, m.attr)
	}
}
