package tokenizer

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/testing/suite"
)

// example is an input, and its tokens and errors as summary writes them.
type example struct{ input, want string }

// summary writes each token as its fields in JSON, and then each error as code@column.
func summary(tokens []any, errors []suiteError) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, token := range tokens {
		_ = encoder.Encode(token) // it holds only strings, maps and booleans
	}
	for _, e := range errors {
		fmt.Fprintf(&out, "%s@%d\n", e.Code, e.Col)
	}
	return strings.NewReplacer("\n", " ", `"Character",`, "", `"StartTag"`, "start", `"EndTag"`, "end", `"Comment"`, "comment",
		`"ProcessingInstruction"`, "pi", `"DOCTYPE"`, "doctype").Replace(strings.TrimSpace(out.String()))
}

func checkExamples(t *testing.T, state State, endTag string, examples []example) {
	t.Helper()
	for _, c := range examples {
		for _, chunks := range suite.Splits(c.input) {
			if got := summary(tokenize(chunks, state, endTag)); got != c.want {
				t.Errorf("%q:\n got %s\nwant %s", chunks, got, c.want)
				break
			}
		}
	}
}

var tagExamples = []example{
	{`<A HREF=x B='1' c="2" d>`, `[start,"a",{"b":"1","c":"2","d":"","href":"x"}]`},
	{"<custom-Element\tdata-a-very-long-name = 1 />", `[start,"custom-element",{"data-a-very-long-name":"1"},true]`},
	{"<a b=c/>", `[start,"a",{"b":"c/"}]`},
	{"<a b='\"&lt;\r\n'>", `[start,"a",{"b":"\"<\n"}]`},
	{"</P >", `[end,"p"]`},
}

func TestTags(t *testing.T) {
	checkExamples(t, Data, "", tagExamples)
	checkExamples(t, Data, "", []example{
		{"<a b=1 B=2>", `[start,"a",{"b":"1"}] duplicate-attribute@9`},
		{"<a b=''c>", `[start,"a",{"b":"","c":""}] missing-whitespace-between-attributes@8`},
		{"<a b=>", `[start,"a",{"b":""}] missing-attribute-value@6`},
		{"<a =b>", `[start,"a",{"=b":""}] unexpected-equals-sign-before-attribute-name@4`},
		{"<a / b>", `[start,"a",{"b":""}] unexpected-solidus-in-tag@5`},
		{"</a b>", `[end,"a"] end-tag-with-attributes@6`},
		{"a</>b", `["ab"] missing-end-tag-name@4`},
		{"1 < 2", `["1 < 2"] invalid-first-character-of-tag-name@4`},
		{"a</", `["a</"] eof-before-tag-name@4`},
		{"a<b c='", `["a"] eof-in-tag@8`},
	})
}

func TestCharacterReferences(t *testing.T) {
	checkExamples(t, Data, "", []example{
		{"&amp;&#65;&#x1F600;&NotEqualTilde;", `["&A😀≂̸"]`},
		{"&notit;", `["¬it;"] missing-semicolon-after-character-reference@5`},
		{"<a b=?x&copy=1&copy;>", `[start,"a",{"b":"?x&copy=1©"}] unexpected-character-in-unquoted-attribute-value@13`},
		{"&nope;", `["&nope;"] unknown-named-character-reference@6`},
		{"&#x80;", `["€"] control-character-reference@7`},
		{"&#xD800;", `["�"] surrogate-character-reference@9`},
		{"&#;", `["&#;"] absence-of-digits-in-numeric-character-reference@3`},
		{"a\r\nb\rc", `["a\nb\nc"]`},
		{"a\x00", `["a\u0000"] unexpected-null-character@2`},
	})
}

func TestCommentsDoctypesAndInstructions(t *testing.T) {
	checkExamples(t, Data, "", []example{
		{"<!-- a -- b --->", `[comment," a -- b -"]`},
		{"<!-->", `[comment,""] abrupt-closing-of-empty-comment@5`},
		{"<!--a--!>", `[comment,"a"] incorrectly-closed-comment@9`},
		{"<!--a-", `[comment,"a"] eof-in-comment@7`},
		{"<![CDATA[a]]>", `[comment,"[CDATA[a]]"] cdata-in-html-content@9`},
		{"<!doctype HTML>", `[doctype,"html",null,null,true]`},
		{`<!DOCTYPE a PUBLIC "p" 's'>`, `[doctype,"a","p","s",true]`},
		{"<!DOCTYPE>", `[doctype,null,null,null,false] missing-doctype-name@10`},
		{"<?Go b?c??>", `[pi,"Go","b?c?"]`},
		{"<?a:b>", `[comment,"?a:b"] invalid-processing-instruction-target@4`},
		{"x<?a b", `["x"] eof-in-processing-instruction@7`},
	})
}

func TestTextStates(t *testing.T) {
	checkExamples(t, RCDATA, "title", []example{{"<b>&lt;</titles></TITLE >", `["<b><</titles>"] [end,"title"]`}})
	checkExamples(t, RawText, "style", []example{{"&lt;<!--</style>-->", `["&lt;<!--"] [end,"style"] ["-->"]`}})
	checkExamples(t, Plaintext, "", []example{{"</plaintext>&lt;", `["</plaintext>&lt;"]`}})
	checkExamples(t, CDATASection, "", []example{{"<a>&lt;]]]><b>", `["<a>&lt;]"] [start,"b",{}]`}})
	checkExamples(t, ScriptData, "script", []example{
		{"<!--</script>", `["<!--"] [end,"script"]`},
		{"<!--<script></script></script>", `["<!--<script></script>"] [end,"script"]`},
		{"<!--<script>--></script>", `["<!--<script>-->"] [end,"script"]`},
		{"<!--><script></script>", `["<!--><script>"] [end,"script"]`},
		{"<!--<script></script", `["<!--<script></script"] eof-in-script-html-comment-like-text@21`},
	})
}

// The bitmaps describe one window at a time, and a token may lie across two.
func TestTagsAcrossWindows(t *testing.T) {
	for _, c := range tagExamples {
		for cut := range len(c.input) {
			tokens, errors := tokenize([]string{strings.Repeat("x", simd.WindowSize-cut) + c.input}, Data, "")
			if got := summary(tokens[1:], errors); got != c.want {
				t.Errorf("%q cut at %d: got %s", c.input, cut, got)
			}
		}
	}
}
