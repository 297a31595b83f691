package markdown

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/style"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// MaxLinkUses is in how many blocks one link is written. A link in Markdown
// cannot span blocks, and repeating a long URL without end would be quadratic.
const MaxLinkUses = 16

func (c *Converter) enterLink() {
	if c.tree.HasAttr(c.walk.ID, name.Href) {
		c.push()
		c.marks.add(link)
		c.marks.link, c.marks.linkScope = c.walk.ID, int32(len(c.scopes))
	}
}

// openLink starts the current link, unless it has to stay text.
func (c *Converter) openLink() {
	owner := c.scopeAt(c.marks.linkScope)
	if owner.uses == MaxLinkUses {
		return
	}
	owner.uses++
	href, _ := c.tree.Attr(c.marks.link, name.Href)
	url := c.resolve(href)
	if url == "" || !c.isHarmless(url) {
		return
	}
	last := len(c.line) - 1
	if last >= 0 && c.line[last] == '!' && (len(c.delimiters) == 0 || c.delimiters[len(c.delimiters)-1].at <= last) {
		c.line = append(c.line[:last], `\!`...)
	}
	c.markup("[")
	c.linkOpen, c.linkEnd = true, c.appendTarget(c.linkEnd[:0], url, c.marks.link)
}

func (c *Converter) image() {
	t, id := c.tree, c.walk.ID
	alt, _ := t.Attr(id, name.Alt)
	url := c.imageSource()
	if url == "" && style.IsBlank(alt) {
		return
	}
	c.startContent(0)
	c.defuse()
	c.markup("![")
	inLink := c.linkOpen
	c.linkOpen = true
	c.escaped(oneLine(alt))
	c.linkOpen = inLink
	c.line = c.appendTarget(c.line, url, id)
	c.plainFrom = len(c.line)
}

// imageSource returns the current image's URL, or "" if it has no harmless one.
func (c *Converter) imageSource() string {
	t, id := c.tree, c.walk.ID
	src, _ := t.Attr(id, name.Src)
	if style.IsBlank(src) || ascii.HasPrefixFold(src, "data:") {
		// Lazy loading leaves nothing or a placeholder in src.
		if lazy, _ := t.Attr(id, name.DataSrc); !style.IsBlank(lazy) {
			src = lazy
		} else if srcset, ok := t.Attr(id, name.Srcset); ok {
			for first := range weburl.Candidates(srcset) {
				src = first
				break
			}
		}
	}
	if style.IsBlank(src) {
		return ""
	}
	if url := c.resolve(src); c.isHarmless(url) || isInlinePicture(url) {
		return url
	}
	return ""
}

// resolve makes a URL absolute if the base is known. Otherwise it only drops
// what a browser would ignore.
func (c *Converter) resolve(ref string) string {
	if c.base == nil {
		c.base = weburl.NewBase(c.tree, c.Address)
	}
	if c.base.Known() {
		if url, ok := c.base.Parse(ref); ok {
			return url
		}
	}
	return weburl.Clean(ref)
}

// harmlessSchemes run no code and read no local file when they are followed.
var harmlessSchemes = []string{
	"https", "http", "mailto", "tel", "sms", "ftp", "ftps", "sftp", "irc", "ircs", "xmpp", "matrix", "news", "nntp",
	"geo", "magnet", "webcal", "gemini", "gopher",
}

// isHarmless reports whether a URL is relative or has a harmless scheme. Files
// are allowed to a page that the caller says is a file.
func (c *Converter) isHarmless(url string) bool {
	end := strings.IndexAny(url, ":/?#")
	if end < 0 || url[end] != ':' {
		return true
	}
	scheme := ascii.Lower(url[:end])
	return slices.Contains(harmlessSchemes, scheme) || scheme == "file" && ascii.HasPrefixFold(c.Address, "file:")
}

// isInlinePicture reports whether a URL holds an image of a type without scripts.
func isInlinePicture(url string) bool {
	return slices.ContainsFunc([]string{"png", "gif", "jpeg", "webp", "avif"}, func(kind string) bool {
		return ascii.HasPrefixFold(url, "data:image/"+kind+";")
	})
}

var specialInURL = [256]bool{
	'<': true, '>': true, '"': true, '`': true, '|': true, '(': true, ')': true, '\\': true, '&': true, 0x7f: true,
}

// appendTarget appends what follows the text of a link or an image.
func (c *Converter) appendTarget(dst []byte, url string, element tree.ID) []byte {
	const hex = "0123456789ABCDEF"
	dst = append(dst, "]("...)
	from := 0
	for i := range len(url) {
		if url[i] > ' ' && !specialInURL[url[i]] {
			continue
		}
		dst, from = append(dst, url[from:i]...), i+1
		switch b := url[i]; b {
		case '(', ')', '\\', '&':
			dst = appendLiteral(dst, url[i:])
		default:
			dst = append(dst, '%', hex[b>>4], hex[b&15])
		}
	}
	dst = append(dst, url[from:]...)

	if title, _ := c.tree.Attr(element, name.Title); url != "" && !style.IsBlank(title) {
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
