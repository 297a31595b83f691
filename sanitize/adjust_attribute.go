package sanitize

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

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
// name that it has: loading="lazy" for images, say.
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
