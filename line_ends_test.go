package namu_test

import (
	"strings"
	"testing"

	"github.com/namu-html/namu"
)

// Without positions, the line ends of a whole page are changed at once.
func TestLineEndsReadAlikeWithAndWithoutPositions(t *testing.T) {
	lines := strings.Repeat("<p title='a\r\nb'>c\rd\r\r\n<pre>\r\n\r\n&#13;\n</pre>", 40)
	for _, page := range []string{
		lines + "\r",
		"\xef\xbb\xbf" + lines + "é\r\n",
		lines + "<meta charset=koi8-r>\xc1\r\n",
		"<meta charset=utf-8>" + lines + "\xff\r\n",
		lines + "é<meta charset=windows-1251>\r\n",
		lines + "\x1b$B$\"\r\n\x1b(B<meta charset=iso-2022-jp>",
		"\xff\xfe\r\x00\n\x00\r\n\r\x00",
		strings.Repeat("\r\n", 600) + "<script>'<meta charset=koi8-r>'</script>",
	} {
		for _, opt := range []namu.Option{namu.Scripting(), namu.AsDeclared()} {
			input := []byte(page)
			want, _ := namu.ParseBytes(input, opt, namu.Positions())
			fromBytes, _ := namu.ParseBytes(input, opt)
			fromReader, _ := namu.Parse(strings.NewReader(page), opt)
			for _, got := range []*namu.Document{fromBytes, fromReader} {
				if !got.Root().IsEqualNode(want.Root()) || got.Encoding() != want.Encoding() || got.EncodingDoubt() != want.EncodingDoubt() {
					t.Errorf("%q: another tree, or %s (%s)", page[max(len(page)-50, 0):], got.Encoding(), got.EncodingDoubt())
				}
			}
			if string(input) != page {
				t.Fatal("the caller's bytes were changed")
			}
		}
	}
}
