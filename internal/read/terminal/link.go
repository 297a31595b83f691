package terminal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/read/walk"
)

// printable escapes all that is not printable ASCII in a URL.
func printable(href string) string {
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

func (r *reader) enterLink(url string) {
	if r.pen.link = 0; !r.Hyperlinks || !walk.IsClickable(url) {
		return
	}
	if url = printable(url); len(url) <= maxHyperlink {
		r.links = append(r.links, url)
		r.pen.link = int32(len(r.links))
	}
}

func (r *reader) noteLink(url string) {
	if r.noteOf[url] == 0 {
		if r.noteOf == nil {
			r.noteOf = map[string]int{}
		}
		r.notes = append(r.notes, url)
		r.noteOf[url] = len(r.notes)
	}
	r.attach("["+strconv.Itoa(r.noteOf[url])+"]", faint)
}
