package shapes

import (
	"math/rand/v2"
	"strings"
)

// A topic is markup that meets in one corner of the standard. A word is a tag's
// name, with "+" for the spaces before its attributes; a piece stands as it is.
type topic struct {
	words  string
	pieces []string
}

var topics = []topic{
	{words: "table table tbody thead tfoot tr tr td td th caption colgroup col form input input+type=hidden"},
	{words: "a a+href=1 b b b+x=1 b+x=1+y b+y+x=1 i i nobr font font+size=1 em u code p div"},
	{words: "p div span li ul ol dd dt dl h1 h2 pre listing address button search dialog x-y br hr img image"},
	{words: "object marquee applet button form form b p table td ruby rb rt rp rtc"},
	{words: "select select option option option+selected option+disabled optgroup optgroup+disabled datalist hr " +
		"input keygen button div select+multiple select+size=2"},
	{
		words:  "select option option option+selected option+disabled optgroup selectedcontent button b div",
		pieces: []string{"<select><button><selectedcontent></button>", "<selectedcontent></selectedcontent>"},
	},
	{words: "template template div tr td col b form table frameset"},
	{words: "div div span x-y ul template template+shadowrootmode=open template+shadowrootmode=OPEN template+shadowrootmode=x"},
	{
		words: "template+for=a template+for=a template+for=b template+for template div div b p table td",
		pieces: []string{
			`<?marker name="a">`, `<?marker name="a">`, `<?marker name='b'>`, `<?start name="a">`, `<?start name="b"?>`,
			`<?start>`, `<?end>`, `<?end>`, `<?marker name=a>`, `<?marker x="1" name="&#97;">`, "</template>",
			"</template>", "</template>", `<?marker name="a" name="a">`, `<?marker x="&" name="a">`, `<?marker name="a"x="">`,
		},
	},
	{
		words:  "svg svg svg+viewbox=1+xlink:href=2 g g/ foreignObject desc title clippath a font font+color=1 p b div td",
		pieces: []string{"<![CDATA[x]]>", "<![CDATA[", "]]>", "<![CDATA[ ]]>", "<![CDATA[]]>", "<svg><script>"},
	},
	{words: "math math+definitionurl=1 mi mo mtext mglyph malignmark annotation-xml annotation-xml+encoding=TEXT/html svg b p br"},
	{words: "html html+a=1 head body body+a=2+b frameset frameset frame noframes noscript meta link base"},
	{
		words:  "script script style title textarea xmp iframe noembed noscript plaintext pre",
		pieces: []string{"<!--", "-->", "</script ", "<script/", "\n", "</TITLE>"},
	},
	{pieces: []string{
		"&", "&amp", "&amp;", "&ampx", "&notit;", "&notin;", "&#", "&#x", "&#32;", "&#10;", "&#13;", "&#0;", "&#x80;",
		"&#xD800;", "&#1114112;", "&#65", "&NotEqualTilde;", "&nbsp", "=", ";", `<a b="`, `">`, "<a b=", ">",
	}},
	{pieces: []string{
		"<", "</", "<!", "<?", ">", "/", "/>", "-", "--", "--!>", "<!--", "-->", "'", `"`, "=", "<a ", "<B ", "c", "?>",
		"<?x", "<?xml ", "</>", "\x00", "\r", "\r\n", "\f", "é", "\uFFFD", "😀", "<!DOCTYPE ", "html", " PUBLIC ", " SYSTEM ",
	}},
}

var (
	everywhere = []string{"x", "y", "z ", " ", " ", "\n", "<!--c-->", "<?i d>", "\x00"}
	doctypes   = []string{"", "<!DOCTYPE html>", "<!DOCTYPE html>", `<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Frameset//EN">`}
)

// Contexts are elements for which fragments are parsed in different ways.
var Contexts = []string{
	"div", "body", "html", "head", "frameset", "template", "table", "caption", "colgroup", "tbody", "tr", "td",
	"select", "option", "form", "p", "b", "noscript", "title", "textarea", "style", "script", "plaintext",
	"svg svg", "svg foreignObject", "svg title", "math math", "math mi", "math annotation-xml",
}

// Soup returns the pieces of a short page of tangled markup on a few topics.
// The same seed gives the same page.
func Soup(seed uint64) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	var words, pieces, opened []string
	for range 1 + random.IntN(4) {
		chosen := pick(random, topics)
		words, pieces = append(words, strings.Fields(chosen.words)...), append(pieces, chosen.pieces...)
	}
	page := []string{pick(random, doctypes)}
	for range 2 + random.IntN(8<<random.IntN(4)) {
		var piece string
		switch roll := random.IntN(len(words) + 2*len(pieces)); {
		case random.IntN(6) == 0:
			piece = pick(random, everywhere)
		case roll >= len(words):
			piece = pick(random, pieces)
		case random.IntN(3) > 0:
			piece, opened = "<"+strings.ReplaceAll(words[roll], "+", " ")+">", append(opened, words[roll])
		case len(opened) > 0 && random.IntN(4) > 0:
			piece = endTag(pick(random, opened[max(len(opened)-6, 0):]))
		default:
			piece = endTag(words[roll])
		}
		page = append(page, piece)
	}
	return page
}

// Tangle returns count of the given pieces, picked at random.
func Tangle(random *rand.Rand, count int, pieces ...string) []string {
	page := make([]string, count)
	for i := range page {
		page[i] = pick(random, pieces)
	}
	return page
}

func endTag(word string) string {
	tag, _, _ := strings.Cut(word, "+")
	return "</" + tag + ">"
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
