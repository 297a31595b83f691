package sanitize

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/charset"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// Adjustment is a change to a policy: see [Policy.With].
//
// Adjustments name an element as "img", "svg path" or "math mi". They name an
// attribute as "alt" or "xlink href", or a family of them as "data-*" or "aria-*".
type Adjustment func(*rules) error

// With returns a policy that is p with the adjustments applied in order. It leaves
// p as it is. Make a policy once, and share it.
//
// An adjustment that would let a script through is an error, unless the policy
// comes from [NewUnsafe].
func (p *Policy) With(adjustments ...Adjustment) (*Policy, error) {
	r := p.rules.clone()
	for _, adjust := range adjustments {
		if adjust == nil {
			return nil, invalid("an adjustment is nil")
		}
		if err := adjust(r); err != nil {
			return nil, err
		}
	}
	for _, n := range unsafeElements {
		switch rule := r.elements[n]; {
		case r.unsafe || rule.action == drop || rule.onlyIf != nil && rule.action == keep:
		case n.Local == "iframe":
			return nil, invalid("an iframe can run scripts; allow those from hosts that you trust with AllowFrames")
		default:
			return nil, invalid("%s can run scripts, so only a policy from NewUnsafe can have it", n.quoted())
		}
	}
	return r.compile(), nil
}

// Must returns the policy, or panics with the error. It is for package variables.
func Must(p *Policy, err error) *Policy {
	if err != nil {
		panic(err)
	}
	return p
}

// each is the adjustment that makes one change for each string.
func each(items []string, change func(*rules, string) error) Adjustment {
	return func(r *rules) error {
		for _, item := range items {
			if err := change(r, item); err != nil {
				return err
			}
		}
		return nil
	}
}

func isName(s string) bool {
	return s != "" && !strings.ContainsAny(s, ascii.Spaces+oddInNames+"/>,*\x00")
}

// oddInNames are the characters that a parser takes as part of a name, though no name should have them.
const oddInNames = "\"'<=`"

// cased returns a name as the parser spells it.
func cased(local string, restore func(name.ID) name.ID) string {
	lower := ascii.Lower(local)
	if id := name.Fixed(lower); id != 0 && restore != nil {
		return name.Spelling(restore(id))
	}
	return lower
}

func elementNamed(spec string) (Name, error) {
	n := Name{Local: cased(spec, nil)}
	switch prefix, local, _ := strings.Cut(spec, " "); {
	case local != "" && prefix == "svg":
		n = Name{cased(local, name.SVGElement), SVGNamespace}
	case local != "" && prefix == "math":
		n = Name{cased(local, nil), MathMLNamespace}
	case n.Local == "svg" || n.Local == "math":
		return n, invalid(`%q is no HTML element: write "%[1]s %[1]s", or see AllowSVG and AllowMathML`, n.Local)
	}
	if !isName(n.Local) {
		return n, invalid(`%q is no element: name one as "img", "svg path" or "math mi"`, spec)
	}
	return n, nil
}

func attributeNamed(spec string, element Name) (Name, error) {
	n := Name{Local: cased(spec, nil)}
	switch prefix, local, _ := strings.Cut(n.Local, " "); {
	case local != "" && prefix == "xlink":
		n = Name{local, XLinkNamespace}
	case local != "" && prefix == "xml":
		n = Name{local, XMLNamespace}
	case strings.HasSuffix(n.Local, "-*") && strings.Count(n.Local, "-") == 1:
		n = Name{strings.TrimSuffix(n.Local, "*"), wildcard}
	case element.Namespace == SVGNamespace || element.Local == everyElement && spec != n.Local:
		n.Local = cased(spec, name.SVGAttribute)
	case element.Namespace == MathMLNamespace:
		n.Local = cased(spec, name.MathAttribute)
	}
	if !isName(n.Local) {
		return n, invalid(`%q is no attribute: name one as "alt", "xlink href" or "data-*"`, spec)
	}
	return n, nil
}

func setElements(names []string, a action) Adjustment {
	return each(names, func(r *rules, spec string) error {
		n, err := elementNamed(spec)
		switch {
		case err != nil:
			return err
		case a == keep && n == Name{Local: "input"}:
			r.allowElement(n).onlyIf = nil // no longer just the boxes of task lists
		case a == keep:
			r.allowElement(n)
		case a == dissolve && isIrreplaceable(n):
			return invalid("%s cannot be unwrapped: its children cannot stand without it", n.quoted())
		default:
			r.set(n, a)
		}
		return nil
	})
}

func (r *rules) allowElement(n Name) *elementRule {
	// The parser adds these parents, whether or not they are written.
	switch n {
	case Name{Local: "tr"}:
		r.set(Name{Local: "tbody"}, keep)
	case Name{Local: "col"}:
		r.set(Name{Local: "colgroup"}, keep)
	}
	return r.set(n, keep)
}

// AllowElements keeps these elements, with the attributes that all elements may have.
// Nothing looks into a style element, whose rules can restyle the whole page.
func AllowElements(names ...string) Adjustment { return setElements(names, keep) }

// RemoveElements removes these elements with their contents.
func RemoveElements(names ...string) Adjustment { return setElements(names, drop) }

// UnwrapElements removes these elements and keeps their contents. A line break
// keeps the text of a block apart from that around it.
func UnwrapElements(names ...string) Adjustment { return setElements(names, dissolve) }

// AllowSVG keeps the shapes and text that [Standard] keeps.
func AllowSVG() Adjustment { return allowForeign(SVGNamespace, standardSVG, svgPresentation) }

// AllowMathML keeps the formulas that [Standard] keeps.
func AllowMathML() Adjustment {
	return allowForeign(MathMLNamespace, standardMathML, mathMLPresentation+" display mathvariant")
}

func allowForeign(namespace, list, presentation string) Adjustment {
	return func(r *rules) error {
		elements := elementsIn(namespace, list)
		for i := range elements {
			elements[i].Attributes = append(elements[i].Attributes, namesIn(strings.Fields(presentation))...)
		}
		r.allow(elements)
		return nil
	}
}

// AllowComments keeps comments.
func AllowComments() Adjustment {
	return func(r *rules) error {
		r.comments = true
		return nil
	}
}

const everyElement = "*"

func elementOrEvery(spec string) (Name, error) {
	if spec == everyElement {
		return Name{Local: everyElement}, nil
	}
	return elementNamed(spec)
}

// checkAttribute refuses an attribute that a safe policy cannot have as it is.
func (r *rules) checkAttribute(n Name) error {
	switch {
	case r.unsafe:
	case looksLikeHandler(n.Local), n.Local == "srcdoc":
		return invalid("%s can run scripts, so only a policy from NewUnsafe can have it", n.quoted())
	case n.Local == "style":
		return invalid("a style attribute can cover the page and load URLs; list its properties with AllowStyles")
	}
	return nil
}

// AllowAttributes keeps an element, and these attributes on it. For "*" it
// keeps them on every element that is kept. URLs and ids in them are still checked.
func AllowAttributes(element string, names ...string) Adjustment {
	return each(names, func(r *rules, spec string) error {
		e, err := elementOrEvery(element)
		n, nameErr := attributeNamed(spec, e)
		if err = cmp.Or(err, nameErr, r.checkAttribute(n)); err != nil {
			return err
		}
		if element == everyElement {
			r.setEverywhere(n, true)
		} else {
			r.allowElement(e).attributes.set(true, n)
		}
		return nil
	})
}

// RemoveAttributes removes these attributes from an element, or for "*" from all.
func RemoveAttributes(element string, names ...string) Adjustment {
	return each(names, func(r *rules, spec string) error {
		e, err := elementOrEvery(element)
		n, nameErr := attributeNamed(spec, e)
		if err = cmp.Or(err, nameErr); err != nil {
			return err
		}
		if element == everyElement {
			r.setEverywhere(n, false)
		} else {
			r.set(e, r.actionFor(e)).setAttribute(n, false)
		}
		return nil
	})
}

// setEverywhere overrules what was said of an attribute on each element.
func (r *rules) setEverywhere(n Name, allowed bool) {
	r.attributes.overrule(n, allowed)
	if n.Local == "class" && !allowed {
		r.classes = nil
	}
	for element, rule := range r.elements {
		// A frame has only what is allowed on frames by name.
		if !allowed || r.frameHosts == nil || element.Local != "iframe" {
			rule.setAttribute(n, allowed)
		}
	}
}

func (rule *elementRule) setAttribute(n Name, allowed bool) {
	rule.attributes.overrule(n, allowed)
	if !allowed {
		rule.forced = slices.DeleteFunc(rule.forced, func(f forcedAttribute) bool { return f.name == n.Local })
		if n.Local == "class" {
			rule.classes = nil
		}
	}
}

// overrule is set, but a family also takes the place of its members.
func (s attributeSet) overrule(n Name, allowed bool) {
	if n.Namespace == wildcard {
		maps.DeleteFunc(s, func(member Name, _ bool) bool { return strings.HasPrefix(member.Local, n.Local) })
	}
	s.set(allowed, n)
}

// SetAttribute keeps an element and gives it an attribute, in place of any of that
// name that it has: target="_blank" for links, or loading="lazy" for images.
func SetAttribute(element, attribute, value string) Adjustment {
	return func(r *rules) error {
		e, err := elementNamed(element)
		n, nameErr := attributeNamed(attribute, e)
		switch err = cmp.Or(err, nameErr, r.checkAttribute(n)); {
		case err != nil:
			return err
		case n.Namespace != "":
			return invalid("SetAttribute takes one attribute without a namespace, not %q", attribute)
		case e.Local == "template" && reachesOutOfTemplate(n.Local):
			return invalid("%s on a template would change the page around it", n.Local)
		case n.Local == "rel" && e.Local == "a":
			return invalid("set the rel of links with LinkRel")
		case !r.unsafe && (holdsJavaScript(value) || n.Local == "attributeName" || e.Local == "iframe" && n.Local == "src"):
			return invalid("%s=%q can run scripts, so only a policy from NewUnsafe can set it", n.Local, value)
		}
		r.allowElement(e).force(n.Local, storable(value))
		return nil
	}
}

func (rule *elementRule) force(attribute, value string) {
	rule.setAttribute(Name{Local: attribute}, false)
	rule.forced = append(rule.forced, forcedAttribute{attribute, value})
}

// AllowClasses keeps these classes on an element, or for "*" on every element that
// is kept. One that ends in "*" stands for all that start so, as in "hljs-*".
// It adds nothing where the class attribute is allowed as a whole.
func AllowClasses(element string, classes ...string) Adjustment {
	return each(classes, func(r *rules, class string) error {
		e, err := elementOrEvery(element)
		switch {
		case err != nil:
			return err
		case class == "" || strings.ContainsAny(class, ascii.Spaces):
			return invalid("%q is not one class", class)
		case element == everyElement:
			r.classes = append(r.classes, class)
		default:
			rule := r.allowElement(e)
			rule.classes = append(rule.classes, class)
		}
		return nil
	})
}

// AllowStyles keeps the style attribute, but in it only these CSS properties. A
// value may hold keywords, numbers, strings, colours and arithmetic, but no URL,
// var() or other function.
func AllowStyles(properties ...string) Adjustment {
	return each(properties, func(r *rules, property string) error {
		if !isKeyword(property) || strings.HasPrefix(property, "--") {
			return invalid(`%q is no CSS property, such as "color"`, property)
		}
		r.styles[ascii.Lower(property)] = true
		r.setEverywhere(Name{Local: "style"}, true)
		return nil
	})
}

func isKeyword(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r > 'z' || !ascii.IsAlphanumeric(byte(r)) && r != '-' && r != '_'
	})
}

func setSchemes(schemes []string, allowed bool) Adjustment {
	return each(schemes, func(r *rules, scheme string) error {
		switch scheme = ascii.Lower(scheme); {
		case scheme == "" || weburl.Scheme(scheme+":") != scheme:
			return invalid(`%q is no URL scheme, such as "ftp"`, scheme)
		case allowed && !r.unsafe && (scheme == "javascript" || scheme == "vbscript"):
			return invalid("%s: URLs run scripts, so only a policy from NewUnsafe can have them", scheme)
		case allowed && !r.unsafe && scheme == "data":
			return invalid("a data: URL can hold a page with scripts; for images, see AllowDataImages")
		case scheme == "javascript":
			r.javaScriptURLs = allowed
		case scheme == "data" && !allowed:
			r.dataImages = false
		}
		r.schemes.set(allowed, scheme)
		return nil
	})
}

// AllowSchemes keeps URLs with these schemes too.
func AllowSchemes(schemes ...string) Adjustment { return setSchemes(schemes, true) }

// RemoveSchemes removes URLs with these schemes.
func RemoveSchemes(schemes ...string) Adjustment { return setSchemes(schemes, false) }

// OnlySchemes removes URLs with any scheme but these. It says nothing of relative ones.
func OnlySchemes(schemes ...string) Adjustment {
	return func(r *rules) error {
		r.schemes, r.dataImages = choice{listed: map[string]bool{relative: r.schemes.allows(relative)}}, false
		return AllowSchemes(schemes...)(r)
	}
}

// RemoveRelativeURLs removes URLs without a scheme, but for those like "#top".
func RemoveRelativeURLs() Adjustment {
	return func(r *rules) error {
		r.schemes.set(false, relative)
		return nil
	}
}

// ResolveURLs makes relative URLs absolute, as on the page at this address. It
// leaves those like "#top". It counts as a [FilterURLs].
func ResolveURLs(address string) Adjustment {
	return func(r *rules) error {
		if err := weburl.CheckAddress(address); err != nil {
			return invalid("%v", err)
		}
		base := weburl.BaseAt(address, charset.UTF8)
		return FilterURLs(func(a Attribute) (string, bool) {
			if isFragment(a.Value) || weburl.Scheme(a.Value) != relative {
				return a.Value, true
			}
			return base.Parse(a.Value)
		})(r)
	}
}

// AllowDataImages keeps data: URLs of PNG, JPEG, GIF, WebP and AVIF images, where they
// are the source of an image or the poster of a video.
func AllowDataImages() Adjustment {
	return func(r *rules) error {
		r.dataImages = true
		return nil
	}
}

// AllowFrames keeps each iframe that shows an https page on one of these hosts,
// such as "www.youtube-nocookie.com" or "*.example.com". The frame runs the scripts
// of that page, so list no host that is yours or that redirects anywhere. It gets a
// sandbox in which it cannot navigate the page around it; [SetAttribute] changes that.
func AllowFrames(hosts ...string) Adjustment {
	return each(hosts, func(r *rules, host string) error {
		rest, family := strings.CutPrefix(host, "*.")
		canonical := frameHost("https://" + rest + "/")
		if canonical == "" || strings.ContainsAny(rest, `/\*@?#`) {
			return invalid(`%q is no host, such as "player.vimeo.com" or "*.example.com"`, host)
		}
		if family {
			canonical = "." + canonical
		}
		rule := r.set(Name{Local: "iframe"}, keep)
		if r.frameHosts == nil {
			rule.attributes, rule.onlyOwn, rule.onlyIf = attributeSet{}, true, (*gate).isTrustedFrame
			rule.attributes.set(true, namesIn(strings.Fields("allowfullscreen height loading src title width"))...)
			rule.force("sandbox", "allow-popups allow-presentation allow-same-origin allow-scripts")
		}
		r.frameHosts = append(r.frameHosts, canonical)
		return nil
	})
}

// LinkRel sets the rel that each link gets, or with "" none. If rel is an allowed
// attribute, a link keeps its own keywords too.
func LinkRel(keywords string) Adjustment {
	return func(r *rules) error {
		r.linkRel = ascii.Collapse(storable(keywords))
		return nil
	}
}

// IDPrefix sets the prefix of each id and name, or with "" leaves them as they are.
// Then content can take the place of a page's elements and global variables.
func IDPrefix(prefix string) Adjustment {
	return func(r *rules) error {
		if prefix != "" && !isKeyword(prefix) {
			return invalid("the prefix %q must be of ASCII letters, digits, - and _", prefix)
		}
		r.idPrefix = prefix
		return nil
	}
}

// Attribute is what a [Filter] is asked about.
type Attribute struct {
	Element string // "img", "svg a"
	Name    string // "src", "xlink:href"
	Value   string // with character references decoded
}

// Filter returns the value to use, or false to remove it. The policy's rules
// then judge what it returns, so it cannot let a script through. It may be asked
// about one attribute several times, and from many goroutines at once. It should
// leave its own results as they are, or sanitizing twice will differ from once.
type Filter func(Attribute) (value string, keep bool)

func (f Filter) check() error {
	if f == nil {
		return invalid("a filter is nil")
	}
	return nil
}

// FilterAttributes passes each attribute that the policy allows through a filter.
func FilterAttributes(filter Filter) Adjustment {
	return func(r *rules) error {
		r.attributeFilters = append(r.attributeFilters, filter)
		return filter.check()
	}
}

// FilterURLs passes each URL in an allowed attribute through a filter, before
// its scheme is judged. Those of a srcset come one by one.
func FilterURLs(filter Filter) Adjustment {
	return func(r *rules) error {
		r.urlFilters = append(r.urlFilters, filter)
		return filter.check()
	}
}

func setLimit(option string, n int, set func(*rules)) Adjustment {
	return func(r *rules) error {
		if n <= 0 {
			return invalid("%s must be positive, not %d", option, n)
		}
		set(r)
		return nil
	}
}

// MaxInput is [namu.MaxInput] for the markup that the policy is given.
func MaxInput(n int) Adjustment {
	return setLimit("MaxInput", n, func(r *rules) { r.maxInput = min(n, tree.MaxText-1) })
}

// MaxNodes is [namu.MaxNodes]. Nodes that are removed count too.
func MaxNodes(n int) Adjustment {
	return setLimit("MaxNodes", n, func(r *rules) { r.limits.Nodes = n })
}

// MaxCloneBytes is [namu.MaxCloneBytes].
func MaxCloneBytes(n int) Adjustment {
	return setLimit("MaxCloneBytes", n, func(r *rules) { r.limits.CloneBytes = n })
}

// MaxDepth is [namu.MaxDepth]. Elements that are removed count too.
func MaxDepth(n int) Adjustment {
	return setLimit("MaxDepth", n, func(r *rules) { r.limits.Depth = n })
}
