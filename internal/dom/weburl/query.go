package weburl

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/simd"
)

// encodeQuery escapes the query of ref in the page's encoding, which is what
// the page's server expects. The rest of a URL is always in UTF-8.
//
// https://url.spec.whatwg.org/#string-percent-encode-after-encoding
func encodeQuery(ref string, e charset.Encoding) string {
	switch e {
	case charset.None, charset.UTF8, charset.UTF16BE, charset.UTF16LE, charset.Replacement:
		return ref
	}
	if simd.IsASCII(ref) {
		return ref
	}
	ref = Clean(ref)
	beforeFragment, _, _ := strings.Cut(ref, "#")
	_, query, _ := strings.Cut(beforeFragment, "?")
	out := []byte(beforeFragment[:len(beforeFragment)-len(query)])
	for query != "" {
		run := strings.IndexFunc(query, func(r rune) bool { return !e.CanEncode(r) })
		if run < 0 {
			run = len(query)
		}
		encoded, _ := e.AppendEncoded(nil, query[:run])
		for _, c := range encoded {
			if c <= ' ' || c > '~' || c == '#' {
				out = fmt.Appendf(out, "%%%02X", c)
			} else {
				out = append(out, c)
			}
		}
		r, size := utf8.DecodeRuneInString(query[run:])
		if size > 0 {
			out = fmt.Appendf(out, "%%26%%23%d%%3B", r) // &#…;
		}
		query = query[run+size:]
	}
	return string(out) + ref[len(beforeFragment):]
}
