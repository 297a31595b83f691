package sanitize

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The namespaces for a [Name].
const (
	HTMLNamespace   = "http://www.w3.org/1999/xhtml"
	SVGNamespace    = "http://www.w3.org/2000/svg"
	MathMLNamespace = "http://www.w3.org/1998/Math/MathML"
	XLinkNamespace  = "http://www.w3.org/1999/xlink"
	XMLNamespace    = "http://www.w3.org/XML/1998/namespace"
	// NoNamespace is JSON's null. No element that is parsed from HTML has it.
	NoNamespace = "\x00"
)

// Name names an element or an attribute. Case matters: HTML names are in lower
// case, and some of SVG's are not.
type Name struct {
	Local string // without a prefix
	// Namespace, if empty, is HTMLNamespace for an element and NoNamespace for an attribute.
	Namespace string
}

// Element is an element that a [Config] allows.
type Element struct {
	Local, Namespace string // as in a Name
	// Attributes are allowed on it besides those of the Config. If that has no
	// such list, they are the only ones.
	Attributes []Name
	// RemoveAttributes are removed from it, though the Config allows them.
	RemoveAttributes []Name
}

// Config is the standard's SanitizerConfig. A nil list is absent, which is not
// the same as an empty one: the zero Config allows every element and attribute.
// It reads and writes the standard's JSON, so a browser can share it.
//
// https://html.spec.whatwg.org/#sanitizer-configuration
type Config struct {
	// Either all elements but those in Elements, or those in RemoveElements, are
	// removed with their contents.
	Elements       []Element
	RemoveElements []Name
	// ReplaceWithChildrenElements lose their tags and keep their contents.
	ReplaceWithChildrenElements []Name

	// Either list, of the attributes of all elements.
	Attributes, RemoveAttributes []Name
	// Either list, of targets. With neither, [New] allows none and [NewUnsafe] all.
	ProcessingInstructions, RemoveProcessingInstructions []string

	// Where these are nil, New takes them as false and NewUnsafe as true.
	// DataAttributes adds data-* to Attributes. New overrules JavaScriptURLs.
	Comments, DataAttributes, JavaScriptURLs *bool

	// UnknownKeys are the keys of the JSON that the standard does not define, and
	// ignores. A misspelled "elements" allows every element, so look at them.
	UnknownKeys []string
}

// ErrConfig is wrapped by the error for an invalid [Config] or [Adjustment].
var ErrConfig = errors.New("invalid sanitizer configuration")

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrConfig, fmt.Sprintf(format, args...))
}

// asElement and asAttribute return the one spelling of a name that can be compared.
func (n Name) asElement() Name {
	if n.Namespace == HTMLNamespace {
		n.Namespace = ""
	}
	return n
}

func (n Name) asAttribute() Name {
	if n.Namespace == NoNamespace {
		n.Namespace = ""
	}
	return n
}

func (e Element) name() Name { return Name{e.Local, e.Namespace}.asElement() }

func (n Name) isData() bool { return n.Namespace == "" && strings.HasPrefix(n.Local, "data-") }

func (n Name) quoted() string {
	if n.Namespace == "" || n.Namespace == NoNamespace {
		return fmt.Sprintf("%q", n.Local)
	}
	return fmt.Sprintf("%q in %s", n.Local, n.Namespace)
}

// nameList is a list of a Config, as a set.
type nameList struct {
	title  string
	names  []Name
	has    map[Name]bool
	repeat error
}

func listOf[T any](title string, items []T, canonical func(T) Name) nameList {
	list := nameList{title: title, has: make(map[Name]bool, len(items))}
	for _, item := range items {
		n := canonical(item)
		if list.has[n] && list.repeat == nil {
			list.repeat = invalid("%s is twice in %s", n.quoted(), title)
		}
		list.names, list.has[n] = append(list.names, n), true
	}
	return list
}

// refuse returns an error for the first name of the list that is wrong.
func (l nameList) refuse(wrong func(Name) bool, why string) error {
	if i := slices.IndexFunc(l.names, wrong); i >= 0 {
		return invalid("%s is in %s, %s", l.names[i].quoted(), l.title, why)
	}
	return nil
}

func (l nameList) apartFrom(other nameList) error {
	return l.refuse(func(n Name) bool { return other.has[n] }, "and also in "+other.title)
}

func either(both bool, one, other string) error {
	if both {
		return invalid("there can be %s or %s, but not both", one, other)
	}
	return nil
}

// https://html.spec.whatwg.org/#built-in-non-replaceable-elements-list
func isIrreplaceable(n Name) bool {
	return n == Name{Local: "html"} || n == Name{"svg", SVGNamespace} || n == Name{"math", MathMLNamespace}
}

func flag(value *bool, byDefault bool) bool {
	if value == nil {
		return byDefault
	}
	return *value
}

// https://html.spec.whatwg.org/#dom-sanitizerconfig-valid
func (c *Config) check(unsafe bool) error {
	target := func(target string) Name { return Name{Local: target} }
	var (
		kept     = listOf("elements", c.Elements, Element.name)
		removed  = listOf("removeElements", c.RemoveElements, Name.asElement)
		replaced = listOf("replaceWithChildrenElements", c.ReplaceWithChildrenElements, Name.asElement)
		allowed  = listOf("attributes", c.Attributes, Name.asAttribute)
		denied   = listOf("removeAttributes", c.RemoveAttributes, Name.asAttribute)
	)
	data := c.Attributes != nil && flag(c.DataAttributes, unsafe)
	isCovered := func(n Name) bool { return data && n.isData() }
	const covered = "but dataAttributes allows it already"
	err := cmp.Or(
		either(c.Elements != nil && c.RemoveElements != nil, kept.title, removed.title),
		either(c.Attributes != nil && c.RemoveAttributes != nil, allowed.title, denied.title),
		either(c.ProcessingInstructions != nil && c.RemoveProcessingInstructions != nil,
			"processingInstructions", "removeProcessingInstructions"),
		kept.repeat, removed.repeat, replaced.repeat, allowed.repeat, denied.repeat,
		listOf("processingInstructions", c.ProcessingInstructions, target).repeat,
		listOf("removeProcessingInstructions", c.RemoveProcessingInstructions, target).repeat,
		replaced.refuse(isIrreplaceable, "but its children cannot stand without it"),
		replaced.apartFrom(kept), replaced.apartFrom(removed),
		allowed.refuse(isCovered, covered),
	)
	if err == nil && c.Attributes == nil && c.DataAttributes != nil {
		err = invalid("dataAttributes adds to a list of attributes, and there is none")
	}
	for _, e := range c.Elements {
		own := listOf("the attributes of "+e.name().quoted(), e.Attributes, Name.asAttribute)
		barred := listOf("the removeAttributes of "+e.name().quoted(), e.RemoveAttributes, Name.asAttribute)
		err = cmp.Or(err, own.repeat, barred.repeat)
		if c.Attributes != nil {
			err = cmp.Or(err, own.apartFrom(allowed), own.refuse(isCovered, covered),
				barred.refuse(func(n Name) bool { return !allowed.has[n] }, "but not in attributes"))
		} else {
			err = cmp.Or(err, either(e.Attributes != nil && e.RemoveAttributes != nil, own.title, barred.title),
				own.apartFrom(denied), barred.apartFrom(denied))
		}
	}
	return err
}

// New returns the policy of the standard's setHTML and parseHTML for a
// configuration. Whatever that allows, the policy removes scripts, frames,
// plug-ins, base, SVG's use, event handlers and javascript: URLs.
//
// It is stricter than the standard in two ways. An attribute whose name starts
// with "on" goes unless the configuration lists it, since browsers keep adding
// handlers. And javascript: goes from every URL, not only from those that navigate.
func New(c Config) (*Policy, error) { return c.policy(false) }

// NewUnsafe returns the policy of setHTMLUnsafe and parseHTMLUnsafe. It removes
// only what the configuration says, so scripts may run.
func NewUnsafe(c Config) (*Policy, error) { return c.policy(true) }

func (c *Config) policy(unsafe bool) (*Policy, error) {
	if err := c.check(unsafe); err != nil {
		return nil, err
	}
	return c.rules(unsafe).compile(), nil
}

// rules translates a valid configuration.
func (c *Config) rules(unsafe bool) *rules {
	r := newRules()
	r.unsafe, r.comments, r.javaScriptURLs = unsafe, flag(c.Comments, unsafe), unsafe && flag(c.JavaScriptURLs, true)

	if c.Elements != nil {
		r.otherElements = drop
	}
	for _, e := range c.Elements {
		rule := r.set(e.name(), keep)
		rule.onlyOwn = c.Attributes == nil && e.Attributes != nil
		rule.attributes.set(true, e.Attributes...)
		rule.attributes.set(false, e.RemoveAttributes...)
	}
	for _, n := range c.RemoveElements {
		r.set(n.asElement(), drop)
	}
	for _, n := range c.ReplaceWithChildrenElements {
		r.set(n.asElement(), unwrap)
	}
	if !unsafe {
		for _, n := range unsafeElements {
			r.set(n, drop)
		}
	}

	r.otherAttributes = c.Attributes == nil
	r.attributes.set(true, c.Attributes...)
	r.attributes.set(false, c.RemoveAttributes...)
	if c.Attributes != nil && flag(c.DataAttributes, unsafe) {
		r.attributes.set(true, Name{"data-", wildcard})
	}

	r.instructions.others = c.RemoveProcessingInstructions != nil || c.ProcessingInstructions == nil && unsafe
	r.instructions.set(true, c.ProcessingInstructions...)
	r.instructions.set(false, c.RemoveProcessingInstructions...)
	return r
}
