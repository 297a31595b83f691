package sanitize

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/relink"
)

// check looks at an attribute that the element may have. It returns the value
// to keep, or why the attribute goes.
func (g *gate) check(attr tree.Attr) (tree.Span, reason) {
	t, r := g.t, g.rules
	key, was := t.Names.String(attr.Name), t.Text(attr.Value)
	if g.forString && attr.Name >= name.Known && strings.ContainsAny(key, oddInNames) {
		return attr.Value, oddName
	}
	value, why := was, none
	if r.attributeFilters != nil {
		if value, why = g.ask(r.attributeFilters, key, value); why != none {
			return attr.Value, why
		}
	}
	switch attr.Name {
	case name.Alt, name.Title, name.Width, name.Height:
	case name.IDAttr, name.Name:
		if r.idPrefix != "" && value != "" {
			return g.ids.define(t, r.idPrefix, value), none
		}
	case name.Class:
		if !g.treatment.anyClass {
			value, why = g.checkClasses(value)
		}
	case name.Href, name.Src: // the commonest
		value, why = g.checkURLs(relink.Single, key, value)
	default:
		if attr.Name == name.Style && len(r.styles) > 0 {
			value, why = g.checkStyle(value)
		} else if syntax := g.syntaxOf(key); syntax != relink.None {
			value, why = g.checkURLs(syntax, key, value)
		} else {
			value, why = g.checkOther(key, value)
		}
	}
	if why != none || value == was {
		return attr.Value, why
	}
	return t.Store.Add(value), none
}

func (g *gate) checkClasses(list string) (string, reason) {
	var room [8]string
	kept, trimmed := room[:0], false
	for class := range ascii.Fields(list) {
		if slices.ContainsFunc(g.treatment.classes, func(pattern string) bool {
			start, family := strings.CutSuffix(pattern, "*")
			return class == pattern || family && strings.HasPrefix(class, start)
		}) {
			kept = append(kept, class)
		} else {
			trimmed = true
		}
	}
	return g.rest(kept, " ", trimmed, wrongClass)
}

// rest returns the value that the parts which are left of it make up.
func (g *gate) rest(parts []string, separator string, trimmed bool, why reason) (string, reason) {
	if len(parts) == 0 {
		return "", why
	}
	if trimmed {
		g.noteAttribute(TrimmedAttribute, why)
	}
	return strings.Join(parts, separator), none
}

// checkOther is for the attributes that matter on a few elements.
func (g *gate) checkOther(key, value string) (string, reason) {
	r, n := g.rules, g.t.Node(g.element)
	switch {
	case g.forString && n.Is(name.Template) && reachesOutOfTemplate(key):
		return "", reachesOut
	case key == "attributeName" && !r.javaScriptURLs && animatesHref(g.t.Name(g.element), value):
		return "", animatesURL
	case r.idPrefix != "" && refersToIDs(key):
		return prefixAll(r.idPrefix, value), none
	case r.idPrefix != "" && key == "usemap" && strings.HasPrefix(value, "#"):
		return "#" + withPrefix(r.idPrefix, value[1:]), none
	}
	return value, none
}

// reachesOutOfTemplate reports whether an attribute makes a template change the element that it is in.
func reachesOutOfTemplate(attribute string) bool {
	return attribute == "for" || attribute == "shadowrootmode"
}

// https://html.spec.whatwg.org/#built-in-animating-url-attributes-list
func animatesHref(element, attributeName string) bool {
	return (element == "animate" || element == "animateTransform" || element == "set") &&
		(attributeName == "href" || strings.HasSuffix(attributeName, ":href"))
}
