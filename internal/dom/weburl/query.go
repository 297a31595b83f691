package weburl

import (
	"fmt"
	"strings"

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
	if simd.IsASCII(ref) && e != charset.ISO2022JP {
		return ref
	}
	ref = Clean(ref)
	beforeFragment, _, _ := strings.Cut(ref, "#")
	_, query, _ := strings.Cut(beforeFragment, "?")
	out := []byte(beforeFragment[:len(beforeFragment)-len(query)])
	encoder := charset.WebEncoder{Encoding: e}
	var buffer [8]byte
	for _, r := range query {
		encoded, lacking := encoder.Append(buffer[:0], r)
		out = appendEscaped(out, encoded)
		if lacking != 0 {
			out = fmt.Appendf(out, "%%26%%23%d%%3B", lacking) // &#…;
		}
	}
	return string(appendEscaped(out, encoder.End(buffer[:0]))) + ref[len(beforeFragment):]
}

// appendEscaped escapes the bytes that the URL parser would drop or misread. The parser
// escapes the rest of those that need it.
func appendEscaped(out, encoded []byte) []byte {
	for _, c := range encoded {
		if c <= ' ' || c > '~' || c == '#' {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return out
}
