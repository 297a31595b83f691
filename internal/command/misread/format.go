package misread

import (
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// HeadSize is how many of a file's first bytes tell its format.
const HeadSize = 3072

// The library takes a shorter head for the whole file, in which JSON must be complete.
func init() { mimetype.SetLimit(HeadSize) }

// Format names what a file is if it is not HTML, or returns "". Head is its first bytes.
func Format(head []byte) string {
	text := ascii.SkipSpace(strings.TrimPrefix(unsafeview.String(head), "\uFEFF"))
	if strings.HasPrefix(text, "<") && !strings.HasPrefix(text, "<?xml") {
		return "" // nearly every page, for which asking would cost more than parsing
	}
	kind := mimetype.Detect(head)
	isA := func(family string) bool {
		for k := kind; k != nil; k = k.Parent() {
			if k.Is(family) {
				return true
			}
		}
		return false
	}
	switch {
	case kind.Parent() == nil:
		return Binary
	case isA("message/rfc822"), strings.HasPrefix(text, "MIME-Version:"):
		return "MHTML or an email"
	case isA("text/xml") && strings.Contains(ascii.Lower(text), "<html"), isA("application/xhtml+xml"):
		return ""
	case isA("text/plain") && !isA("text/xml") && !isA("application/json") && !isA("application/x-ndjson"):
		return ""
	}
	return "a " + kind.Extension() + " file"
}

// Binary is the format of binary data of no known kind.
const Binary = "binary data"
