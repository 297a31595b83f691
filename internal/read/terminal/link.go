package terminal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// target returns where a link leads, in printable ASCII, or "" if it stays on the page.
func (r *reader) target(id tree.ID) string {
	href := ascii.TrimSpace(r.attr(id, name.Href))
	if href == "" || href[0] == '#' {
		return ""
	}
	if r.base == nil {
		r.base = weburl.NewBase(r.tree, r.Address)
	}
	href = r.base.Resolve(href)
	if ascii.HasPrefixFold(href, "javascript:") || ascii.HasPrefixFold(href, "data:") {
		return ""
	}
	unprintable := func(c rune) bool { return c <= ' ' || c > '~' }
	if !strings.ContainsFunc(href, unprintable) {
		return href
	}
	var escaped []byte
	for _, c := range []byte(href) {
		if unprintable(rune(c)) {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}

// maxHyperlink is about the longest URL that terminals accept.
const maxHyperlink = 2000

func (r *reader) enterLink(id tree.ID) {
	if !r.tree.HasAttr(id, name.Href) {
		return
	}
	r.pen.face |= linked
	if r.pen.link = 0; !r.Hyperlinks {
		return
	}
	// A click on any other scheme could start a program of the page's choosing.
	url := r.target(id)
	if scheme, _, _ := strings.Cut(url, ":"); (scheme == "http" || scheme == "https" || scheme == "mailto") && scheme != url && len(url) <= maxHyperlink {
		r.links = append(r.links, url)
		r.pen.link = int32(len(r.links))
	}
}

func (r *reader) noteLink(id tree.ID) {
	url := r.target(id)
	if url == "" {
		return
	}
	if r.noteOf[url] == 0 {
		if r.noteOf == nil {
			r.noteOf = map[string]int{}
		}
		r.notes = append(r.notes, url)
		r.noteOf[url] = len(r.notes)
	}
	r.attach("["+strconv.Itoa(r.noteOf[url])+"]", faint)
}
