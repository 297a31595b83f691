package cli

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// readable returns a page's bytes as they are, but for a terminal in UTF-8.
func readable(w *output, encoding charset.Encoding, page []byte) []byte {
	if w.guarded {
		return encoding.Decode(page)
	}
	return page
}

// printDiff writes the file's own bytes, so that patch can apply it. UTF-16 is
// decoded, since its lines do not end at a newline byte.
func printDiff(w *output, name string, encoding charset.Encoding, before, after []byte) {
	if encoding == charset.UTF16LE || encoding == charset.UTF16BE {
		before, after = encoding.Decode(before), encoding.Decode(after)
		encoding = charset.UTF8
	}
	const header = "diff  \n--- \n+++ \n"
	hunks := strings.TrimPrefix(unsafeview.String(diff.Diff("", readable(w, encoding, before), "", readable(w, encoding, after))), header)
	if hunks == "" {
		return
	}
	if strings.Contains(name, " ") {
		name += "\t" // tells patch where the name ends
	}
	w.styled(styleBold, "--- ", name, "\n+++ ", name)
	w.line()
	for line := range strings.Lines(hunks) {
		text := strings.TrimRight(line, "\r\n")
		switch line[0] {
		case '-':
			w.styled(styleRemoved, text)
		case '+':
			w.styled(styleAdded, text)
		case '@':
			w.styled(styleAttr, text)
		default:
			w.text(text)
		}
		w.text(line[len(text):])
	}
}
