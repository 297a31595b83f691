package markdown

import (
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/walk"
)

// MaxLinkUses is in how many blocks one link is written. A link in Markdown
// cannot span blocks, and repeating a long URL without end would be quadratic.
const MaxLinkUses = 16

// MaxDataURL is the length from which an image's data: URL is left out unless
// it is asked for. An icon is shorter; a photo would drown the text.
const MaxDataURL = 1 << 10

func (c *Converter) enterLink() {
	if !c.NoLinks {
		c.linkTo(c.Link())
	}
}

// linkTo makes the content of the current element a link, unless the URL is "".
func (c *Converter) linkTo(url string) {
	if url != "" {
		c.push()
		c.marks.add(link)
		c.marks.link, c.marks.linkScope, c.urls = c.ID, int32(len(c.scopes)), append(c.urls, url)
	}
}

// openLink starts the current link.
func (c *Converter) openLink() {
	c.scopeAt(c.marks.linkScope).uses++
	last := len(c.line) - 1
	if last >= 0 && c.line[last] == '!' && (len(c.delimiters) == 0 || c.delimiters[len(c.delimiters)-1].at <= last) {
		c.line = append(c.line[:last], `\!`...)
	}
	c.markup("[")
	c.linkOpen, c.linkEnd = true, c.appendTarget(c.linkEnd[:0], c.urls[len(c.urls)-1], c.marks.link)
}

// image writes an image, or its alt text if it has no URL to write.
func (c *Converter) image() {
	if c.NoImages {
		return
	}
	url, shown := c.Image()
	alt := oneLine(c.Attr(name.Alt))
	if len(url) > MaxDataURL && !c.DataImages && ascii.HasPrefixFold(url, "data:") {
		url = ""
	}
	switch {
	case !shown:
	case url != "":
		c.startContent(0)
		c.defuse()
		c.markup("![")
		inLink := c.linkOpen
		c.linkOpen = true
		c.escaped(alt, false)
		c.linkOpen = inLink
		c.line = c.appendTarget(c.line, url, c.ID)
		c.plainFrom = len(c.line)
	case alt != "":
		c.label(alt)
	}
}

// label writes the words that stand for an element, apart from those around it.
func (c *Converter) label(words string) {
	c.widen(space)
	c.text(words, style.Collapse)
	c.widen(space)
}

// media writes a link to a video, a sound or a frame's page.
func (c *Converter) media() {
	if c.NoLinks {
		return
	}
	if url, label := c.Media(); url != "" {
		c.linkTo(url)
		c.label(label)
	}
}

var specialInURL = func() (special [256]uint8) {
	for b := range byte(' ' + 1) {
		special[b] = 1
	}
	for _, b := range []byte("<>\"`|()\\&\x7f") {
		special[b] = 1
	}
	return special
}()

// appendTarget appends what follows the text of a link or an image.
func (c *Converter) appendTarget(dst []byte, url string, element tree.ID) []byte {
	const hex = "0123456789ABCDEF"
	dst = append(dst, "]("...)
	from := 0
	for i := indexSpecial(url, 0, &specialInURL); i < len(url); i = indexSpecial(url, i+1, &specialInURL) {
		dst, from = append(dst, url[from:i]...), i+1
		switch b := url[i]; b {
		case '(', ')', '\\', '&':
			dst = appendLiteral(dst, url[i:])
		default:
			dst = append(dst, '%', hex[b>>4], hex[b&15])
		}
	}
	dst = append(dst, url[from:]...)

	isLabel := c.Role == walk.Media && c.ID == element // a frame's title is the text of its link
	if title, _ := c.tree.Attr(element, name.Title); !style.IsBlank(title) && !isLabel {
		dst, title = append(dst, ` "`...), oneLine(title)
		for i := range len(title) {
			if b := title[i]; b == '"' || b == '\\' || b == '&' || b == '`' || b == '<' || b == '|' && c.inCell {
				dst = appendLiteral(dst, title[i:])
			} else {
				dst = append(dst, b)
			}
		}
		dst = append(dst, '"')
	}
	return append(dst, ')')
}

// appendLiteral appends the punctuation that s starts with, for a URL or a title.
func appendLiteral(dst []byte, s string) []byte {
	if s[0] != '&' {
		return append(dst, '\\', s[0])
	}
	// Some parsers decode references after they have removed backslashes.
	if reference, _ := referenceAt(s); reference {
		return append(dst, "&amp;"...)
	}
	return append(dst, '&')
}

// oneLine collapses the white space of an attribute's value.
func oneLine(s string) string {
	if s = s[style.BlankPrefix(s):]; style.WordsPrefix(s) == len(s) {
		return s
	}
	return ascii.Collapse(s)
}
