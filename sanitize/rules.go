package sanitize

import (
	"maps"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/parser/treebuilder"
)

// action is what becomes of an element.
type action uint8

const (
	keep   action = iota
	drop          // with its contents
	unwrap        // its contents take its place
	// dissolve is unwrap, but the contents of a block stay on lines of their own.
	// "<p>a<p>b" would otherwise read as one word.
	dissolve
)

// relative stands for the scheme of a URL that has none.
const relative = ""

// rules are what a policy says, in the form that is easy to change. A Config and
// the adjustments both come to this. Names are as asElement and asAttribute spell them.
type rules struct {
	elements      map[Name]*elementRule
	otherElements action
	dropOtherSVG  bool // since the contents of an SVG element mean nothing without it

	attributes      attributeSet // of all elements
	otherAttributes bool
	classes         []string
	styles          map[string]bool

	comments     bool
	instructions choice

	schemes    choice
	dataImages bool
	frameHosts []string
	idPrefix   string
	linkRel    string
	newTabs    bool // for links to other sites
	// ownLists gives each li, dd and dt a list, so that it ends none around the output.
	ownLists bool
	// scripting ends a noscript that is removed where a visitor's browser does, at its end tag.
	// Chromium's setHTML parses with scripting off, and so do the policies that stand for it.
	scripting bool

	attributeFilters, urlFilters []Filter

	unsafe, javaScriptURLs bool

	maxInput int
	limits   treebuilder.Limits
}

type elementRule struct {
	action     action
	attributes attributeSet
	onlyOwn    bool // the attributes of all elements do not apply
	classes    []string
	forced     []forcedAttribute
	// onlyIf looks at the attributes that are left, and says whether the element stays.
	onlyIf func(*gate) bool
}

type forcedAttribute struct{ name, value string }

func newRules() *rules {
	return &rules{
		elements: map[Name]*elementRule{}, attributes: attributeSet{}, styles: map[string]bool{},
		instructions: choice{listed: map[string]bool{}}, schemes: choice{listed: map[string]bool{}, others: true},
	}
}

// clone returns rules that can be changed without changing r.
func (r *rules) clone() *rules {
	c := *r
	c.elements = make(map[Name]*elementRule, len(r.elements))
	for n, rule := range r.elements {
		own := *rule
		own.attributes, own.classes, own.forced = maps.Clone(rule.attributes), slices.Clone(rule.classes), slices.Clone(rule.forced)
		c.elements[n] = &own
	}
	c.attributes, c.styles = maps.Clone(r.attributes), maps.Clone(r.styles)
	c.instructions.listed, c.schemes.listed = maps.Clone(r.instructions.listed), maps.Clone(r.schemes.listed)
	c.classes, c.frameHosts = slices.Clone(r.classes), slices.Clone(r.frameHosts)
	c.attributeFilters, c.urlFilters = slices.Clone(r.attributeFilters), slices.Clone(r.urlFilters)
	return &c
}

// set decides what becomes of an element, and returns its rule.
func (r *rules) set(element Name, a action) *elementRule {
	rule := r.elements[element]
	if rule == nil {
		rule = &elementRule{attributes: attributeSet{}}
		r.elements[element] = rule
	}
	rule.action = a
	return rule
}

func (r *rules) actionFor(element Name) action {
	switch rule := r.elements[element]; {
	case rule != nil:
		return rule.action
	case element.Namespace == SVGNamespace && r.dropOtherSVG:
		return drop
	}
	return r.otherElements
}

func (r *rules) allow(elements []Element) {
	for _, e := range elements {
		r.set(e.name(), keep).attributes.set(true, e.Attributes...)
	}
}

// allows reports whether the lists let an element have an attribute, whatever its value.
func (r *rules) allows(rule *elementRule, attribute Name) bool {
	allowed, listed := rule.attributes.get(attribute)
	if !listed && !rule.onlyOwn {
		allowed, listed = r.attributes.get(attribute)
	}
	switch {
	case !r.unsafe && looksLikeHandler(attribute.Local):
		return allowed && !isHandler(attribute.Local)
	case listed:
		return allowed
	}
	return r.otherAttributes && !rule.onlyOwn
}

// wildcard is the namespace of a Name such as "data-" that stands for all that start so.
const wildcard = "\x00*"

// attributeSet says of the attributes that it lists whether they are allowed.
type attributeSet map[Name]bool

func (s attributeSet) set(allowed bool, names ...Name) {
	for _, n := range names {
		s[n.asAttribute()] = allowed
	}
}

func (s attributeSet) get(n Name) (allowed, listed bool) {
	if allowed, listed = s[n]; listed || n.Namespace != "" {
		return allowed, listed
	}
	if hyphen := strings.IndexByte(n.Local, '-'); hyphen >= 0 {
		allowed, listed = s[Name{n.Local[:hyphen+1], wildcard}]
	}
	return allowed, listed
}

// choice says of every string whether it is allowed.
type choice struct {
	listed map[string]bool
	others bool
}

func (c *choice) set(allowed bool, keys ...string) {
	for _, key := range keys {
		c.listed[key] = allowed
	}
}

func (c *choice) allows(key string) bool {
	if allowed, listed := c.listed[key]; listed {
		return allowed
	}
	return c.others
}

// startsLine reports whether an HTML element keeps its text apart from that around it.
func startsLine(local name.ID) bool {
	switch local {
	case name.Address, name.Article, name.Aside, name.Blockquote, name.Br, name.Button, name.Caption, name.Center,
		name.Dd, name.Details, name.Dialog, name.Dir, name.Div, name.Dl, name.Dt, name.Fieldset, name.Figcaption,
		name.Figure, name.Footer, name.Form, name.H1, name.H2, name.H3, name.H4, name.H5, name.H6, name.Header,
		name.Hgroup, name.Hr, name.Legend, name.Li, name.Listing, name.Main, name.Marquee, name.Menu, name.Nav, name.Ol,
		name.Optgroup, name.Option, name.P, name.Plaintext, name.Pre, name.Search, name.Section, name.Summary,
		name.Table, name.Tbody, name.Td, name.Textarea, name.Tfoot, name.Th, name.Thead, name.Tr, name.Ul, name.Xmp:
		return true
	}
	return false
}
