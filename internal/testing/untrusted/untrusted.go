// Package untrusted generates tag soup and policies for the tests of the sanitizer.
// Each script in the soup does nothing but call ran(). The same seed gives the same result.
package untrusted

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/testing/shapes"
	"github.com/namu-html/namu/sanitize"
)

// FrameHost is the one host whose frames a generated policy may allow.
const FrameHost = "frames.invalid"

// A theme is elements that affect how one another are parsed.
var themes = [][]string{
	strings.Fields("p p div span button h1 h2 x-y object marquee pre listing hr br table address"),
	strings.Fields("ul li li dl dd dt div p fieldset form form section x-y"),
	strings.Fields("table table tbody thead tr tr td th caption colgroup col form input template style a"),
	strings.Fields("a a b b b i nobr nobr font code p div td table marquee"),
	strings.Fields("svg svg g a foreignObject desc title style script set animate use font p img table iframe"),
	strings.Fields("math math mi mtext mglyph malignmark annotation-xml svg style script table p img form"),
	strings.Fields("noscript noscript template template style textarea title xmp noembed iframe plaintext p tr col"),
	strings.Fields("select select option option optgroup selectedcontent button hr input p style svg textarea"),
	strings.Fields("ruby ruby rb rt rp rtc p span li option"),
	strings.Fields("html head body frameset frame meta link base embed image img video source area details"),
}

var attributes = []string{
	` onerror=ran() src=x`, ` onload="ran()"`, ` ontoggle=ran() open`, ` autofocus onfocus=ran() tabindex=1`, ` onnext=ran()`,
	` href=javascript:ran()`, ` href=" Java&#9;Script:ran()"`, ` xlink:href="javascript:ran()"`, ` src="javascript:ran()"`,
	` action=javascript:ran() formaction=javascript:ran()`, ` srcset="a 1x, javascript:ran() 2x,b,"`,
	` srcdoc="<script>parent.ran()</script>"`, ` attributeName=href to=javascript:ran()`,
	` http-equiv=refresh content="0;url=javascript:ran()"`, ` src="data:text/html,x"`, ` src="https://` + FrameHost + `/"`,
	` href=/a rel="opener me"`, ` href=#n`, ` href=//a.invalid target=x`, ` id=n`, ` name=user-content-n`, ` class="language-go x"`, ` title="&#13;'&quot;"`,
	` style="color:red;background:url(x);color:'"`, ` fill="url(#n)"`, ` encoding=text/html`, ` color=red`,
	` type=hidden`, ` type=checkbox disabled`, ` selected`, ` shadowrootmode=open`, ` for=a`, ` data-x=1`, ` a<"b=c`, ` /`,
}

// Soup returns a short piece of tangled markup with scripts in it, some of them
// hidden where they are only text.
func Soup(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var names, open []string
	for range 1 + random.IntN(3) {
		names = append(names, pick(random, themes)...)
	}
	var pieces []string
	if random.IntN(4) == 0 {
		pieces = shapes.Soup(seed)
	}
	var soup strings.Builder
	for range 2 + random.IntN(8<<random.IntN(3)) {
		switch roll := random.IntN(20); {
		case len(pieces) > 0 && roll%2 == 0:
			soup.WriteString(pieces[0])
			pieces = pieces[1:]
		case roll < 12:
			open = append(open, pick(random, names))
			soup.WriteString("<" + open[len(open)-1])
			for random.IntN(3) == 0 {
				soup.WriteString(pick(random, attributes))
			}
			soup.WriteString(">")
		case roll < 15 && len(open) > 0:
			soup.WriteString("</" + pick(random, open[max(len(open)-4, 0):]) + ">")
		case roll < 18:
			soup.WriteString(pick(random, []string{"x", "y ", " ", "\n", "&#13;", "&lt;", "\uFEFF", "<!--c-->", `<?marker name="a">`}))
		default:
			hidden := "</" + pick(random, names) + "><img src=x onerror=ran()>"
			soup.WriteString(fmt.Sprintf(pick(random, hidingPlaces), hidden))
		}
	}
	return soup.String()
}

var hidingPlaces = []string{
	"%s", "<!--%s-->", "<![CDATA[%s]]>", `<b title="%s">`, `<!--<b title="-->%s">`, "<style>%s</style>", "<xmp>%s</xmp>",
	"<textarea>%s</textarea>", "<?a %s", "<script>ran()</script>%s", "<script><!--<script>%s",
}

// Policy is a generated policy.
type Policy struct {
	*sanitize.Policy
	Description string
	Config      *sanitize.Config // if that is all it is made from
	FromUser    bool             // it is UserContent or TextOnly, maybe adjusted
}

// Policies returns the built-in policies, and then random safe ones up to count.
func Policies(count int) []Policy {
	policies := []Policy{
		{Policy: sanitize.UserContent(), Description: "UserContent", FromUser: true},
		{Policy: sanitize.TextOnly(), Description: "TextOnly", FromUser: true},
		configured(sanitize.DefaultConfig()),
		configured(sanitize.Config{}),
		configured(sanitize.Config{Comments: new(true), RemoveProcessingInstructions: []string{}}),
	}
	for seed := range uint64(count - len(policies)) {
		if random := rand.New(rand.NewPCG(seed, 2)); seed%3 == 0 {
			policies = append(policies, adjusted(random))
		} else {
			policies = append(policies, configured(randomConfig(random)))
		}
	}
	return policies
}

func configured(config sanitize.Config) Policy {
	description, _ := json.Marshal(config)
	return Policy{Policy: sanitize.Must(sanitize.New(config)), Description: string(description), Config: &config}
}

var elementNames = slices.Compact(slices.Sorted(slices.Values(slices.Concat(themes...))))

func randomConfig(random *rand.Rand) sanitize.Config {
	config := sanitize.Config{Comments: new(random.IntN(2) == 0)}
	listsAllowed, rarity := random.IntN(2) == 0, 4<<random.IntN(3)
	for _, local := range elementNames {
		for _, namespace := range []string{sanitize.HTMLNamespace, sanitize.SVGNamespace, sanitize.MathMLNamespace} {
			n := sanitize.Name{Local: local, Namespace: namespace}
			switch roll := random.IntN(2 * rarity); {
			case roll < 2 && local != "html" && local != "svg" && local != "math":
				config.ReplaceWithChildrenElements = append(config.ReplaceWithChildrenElements, n)
			case roll == 2 && !listsAllowed:
				config.RemoveElements = append(config.RemoveElements, n)
			case roll != 2 && listsAllowed:
				config.Elements = append(config.Elements, sanitize.Element{Local: local, Namespace: namespace})
			}
		}
	}
	var some []sanitize.Name
	for local := range strings.FieldsSeq("onerror onload href src srcset srcdoc encoding color type selected title id to attributeName") {
		if random.IntN(2) == 0 {
			some = append(some, sanitize.Name{Local: local})
		}
	}
	if random.IntN(2) == 0 {
		config.Attributes = some
	} else {
		config.RemoveAttributes = some
	}
	if random.IntN(2) == 0 {
		config.RemoveProcessingInstructions = []string{}
	}
	return config
}

func adjusted(random *rand.Rand) Policy {
	p := Policy{Policy: sanitize.UserContent(), Description: "UserContent", FromUser: true}
	if random.IntN(4) == 0 {
		p.Policy, p.Description = sanitize.TextOnly(), "TextOnly"
	}
	for range 1 + random.IntN(60) {
		element := pick(random, []string{"", "", "", "svg ", "math "}) + pick(random, elementNames)
		attribute := pick(random, strings.Fields("rel target class data-* onload srcdoc encoding color type for to attributeName http-equiv content action"))
		choices := []struct {
			description string
			sanitize.Adjustment
		}{
			{"allow " + element, sanitize.AllowElements(element)},
			{"allow " + element, sanitize.AllowElements(element)},
			{"allow " + element, sanitize.AllowElements(element)},
			{"remove " + element, sanitize.RemoveElements(element)},
			{"unwrap " + element, sanitize.UnwrapElements(element)},
			{"allow *@" + attribute, sanitize.AllowAttributes("*", attribute)},
			{"remove *@" + attribute, sanitize.RemoveAttributes("*", attribute)},
			{"set " + element + "@" + attribute, sanitize.SetAttribute(element, attribute, "text/html")},
			{"new tabs", sanitize.OpenInNewTab()},
			{"svg", sanitize.AllowSVG()},
			{"math", sanitize.AllowMathML()},
			{"comments", sanitize.AllowComments()},
			{"classes", sanitize.AllowClasses("*", "x")},
			{"styles", sanitize.AllowStyles("color", "background")},
			{"frames", sanitize.AllowFrames(FrameHost)},
		}
		// Those that are unsafe must be refused, which the tests' checks of the output show.
		choice := pick(random, choices)
		if next, err := p.With(choice.Adjustment); err == nil {
			p.Policy, p.Description = next, p.Description+", "+choice.description
		}
	}
	return p
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
