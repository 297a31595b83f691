package cli

import (
	"bytes"
	"strings"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/command/edit"
)

// printDiff writes the file's own bytes, so that patch can apply it. A terminal
// gets UTF-8, and so does UTF-16, whose lines do not end at a newline byte.
func printDiff(w *output, name string, encoding charset.Encoding, before, after []byte) {
	if w.guarded || encoding == charset.UTF16LE || encoding == charset.UTF16BE {
		before, after = encoding.Decode(before), encoding.Decode(after)
	}
	if bytes.Equal(before, after) {
		return
	}
	if strings.Contains(name, " ") {
		name += "\t" // tells patch where the name ends
	}
	w.styled(styleBold, "--- ", name, "\n+++ ", name)
	w.line()
	for mark, line := range edit.Diff(unsafeview.String(before), unsafeview.String(after)) {
		if s := diffStyle(mark); w.color && s != stylePlain {
			text := strings.TrimRight(line, "\r\n")
			w.styled(s, mark, text)
			w.text(line[len(text):])
		} else {
			w.text(mark, line)
		}
	}
}

func diffStyle(mark string) style {
	switch mark {
	case "-":
		return styleRemoved
	case "+":
		return styleAdded
	case "@":
		return styleAttr
	}
	return stylePlain
}
