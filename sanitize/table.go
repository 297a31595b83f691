package sanitize

import (
	"slices"
	"strings"
	"sync"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// tables answer what rules do, but for most names without comparing strings.
type tables struct {
	known  [tree.MathML + 1][name.Known]*treatment
	named  map[Name]*treatment
	others [tree.MathML + 1]*treatment
	// routine is true for the names of the HTML elements that are kept and isRoutine.
	routine                   [name.Known + 1]bool
	keepsHTTPS, keepsRelative bool
	// mayAllow is false for most of the attributes that no element may have. It is by
	// the first byte of a name, with a bit for each length modulo 64.
	mayAllow [256]uint64
}

// treatment is an element's rule, ready for use.
type treatment struct {
	elementRule
	allowsKnown [name.Known/64 + 1]uint64
	anyClass    bool
	isLink      bool // and may get a rel or a target
	// isPlain is true if the element is done with once each attribute is.
	isPlain bool
}

func (tr *treatment) allows(known name.ID) bool { return tr.allowsKnown[known/64]>>(known%64)&1 != 0 }

func (tr *treatment) setAllowed(known name.ID, allowed bool) {
	tr.allowsKnown[known/64] &^= 1 << (known % 64)
	if allowed {
		tr.allowsKnown[known/64] |= 1 << (known % 64)
	}
}

var parsedNamespaces = [...]string{tree.NoNamespace: NoNamespace, tree.HTML: "", tree.SVG: SVGNamespace, tree.MathML: MathMLNamespace}

// compile makes a policy of rules that nothing will change any more.
func (r *rules) compile() *Policy {
	p := &Policy{rules: r, tables: tables{named: map[Name]*treatment{}}}
	p.forText = sync.OnceValue(func() *Policy { return r.withoutMarkup().compile() })
	p.forPages = sync.OnceValue(func() *Policy { return r.withFrame().compile() })

	// Besides an element's own attributes, its rule can differ on those in a family.
	var common treatment
	var inFamilies []name.ID
	for id := range name.ID(name.Known) {
		common.setAllowed(id, r.allows(&common.elementRule, Name{Local: name.Spelling(id)}))
		if strings.Contains(name.Spelling(id), "-") {
			inFamilies = append(inFamilies, id)
		}
	}
	treat := func(element Name, rule elementRule) *treatment {
		tr := &treatment{elementRule: rule}
		if !rule.onlyOwn {
			tr.allowsKnown, tr.classes = common.allowsKnown, slices.Concat(rule.classes, r.classes)
		}
		own := slices.Clone(inFamilies)
		for attribute := range rule.attributes {
			own = append(own, name.Fixed(attribute.Local))
		}
		for _, id := range own {
			tr.setAllowed(id, r.allows(&rule, Name{Local: name.Spelling(id)}))
		}
		r.finish(element, tr)
		p.noteAllowed(rule.attributes)
		return tr
	}

	for element, rule := range r.elements {
		p.named[element] = treat(element, *rule)
	}
	for ns, uri := range parsedNamespaces {
		other := Name{Namespace: uri}
		p.others[ns] = treat(other, elementRule{action: r.actionFor(other)})
		for id := range name.ID(name.Known) {
			element := Name{name.Spelling(id), uri}
			tr := p.named[element]
			if tr == nil && (isLink(element) || isBlock(element)) {
				tr = treat(element, elementRule{action: r.actionFor(other)})
			} else if tr == nil {
				tr = p.others[ns]
			}
			p.known[ns][id] = tr
		}
	}
	for id := name.ID(1); id < name.Known; id++ {
		p.routine[id] = p.known[tree.HTML][id].action == keep && isRoutine(id)
	}
	p.keepsHTTPS, p.keepsRelative = r.schemes.allows("https"), r.schemes.allows(relative)
	p.noteAllowed(r.attributes)
	if r.otherAttributes {
		p.mayAllow = [256]uint64(slices.Repeat([]uint64{^uint64(0)}, 256))
	}
	return p
}

func isLink(element Name) bool { return element.Local == "a" || element == Name{Local: "area"} }

func isBlock(element Name) bool {
	return element.Namespace == "" && startsLine(name.Fixed(element.Local))
}

// finish works out what follows from an element's rule.
func (r *rules) finish(element Name, tr *treatment) {
	if tr.action == dissolve && !isBlock(element) {
		tr.action = unwrap
	}
	tr.anyClass = tr.allows(name.Class)
	tr.setAllowed(name.Class, tr.anyClass || len(tr.classes) > 0 && !tr.isForced("class"))
	tr.isLink = isLink(element) && (r.linkRel != "" || r.newTabs)
	tr.isPlain = !tr.isLink && tr.forced == nil && tr.onlyIf == nil
}

func (rule *elementRule) isForced(attribute string) bool {
	return slices.ContainsFunc(rule.forced, func(f forcedAttribute) bool { return f.name == attribute })
}

func (ts *tables) noteAllowed(attributes attributeSet) {
	for n, allowed := range attributes {
		switch {
		case !allowed || n.Local == "":
		case n.Namespace == wildcard:
			ts.mayAllow[n.Local[0]] = ^uint64(0)
		default:
			ts.mayAllow[n.Local[0]] |= 1 << (len(n.Local) % 64)
		}
	}
}

func (p *Policy) treatmentOf(t *tree.Tree, element *tree.Node) *treatment {
	if element.NS() <= tree.MathML && element.Name() < name.Known {
		return p.known[element.NS()][element.Name()]
	}
	return p.treatmentByName(t, element)
}

var dropped = &treatment{elementRule: elementRule{action: drop}}

func (p *Policy) treatmentByName(t *tree.Tree, element *tree.Node) *treatment {
	n, other := Name{t.Names.String(element.Name()), NoNamespace}, tree.NoNamespace
	if ns := element.NS(); ns <= tree.MathML {
		n.Namespace, other = parsedNamespaces[ns], ns
	} else {
		n.Namespace = t.NamespaceURI(ns)
	}
	if tr := p.named[n]; tr != nil {
		return tr
	}
	// A program can make a SCRIPT, which is none until it is written out.
	if !p.rules.unsafe && runsScripts(name.Fixed(ascii.Lower(n.Local))) {
		return dropped
	}
	return p.others[other]
}

// runsScripts reports whether an HTML element of this name is one of unsafeElements.
func runsScripts(local name.ID) bool {
	return local == name.Script || local == name.Iframe || local == name.Frame || local == name.Object ||
		local == name.Embed || local == name.Base
}

// allowsByName is treatment.allows for an attribute with a namespace or a name that is not known.
func (p *Policy) allowsByName(t *tree.Tree, tr *treatment, attr tree.Attr) bool {
	local := t.LocalName(attr)
	return local != "" && p.mayAllow[local[0]]>>(len(local)%64)&1 != 0 &&
		p.rules.allows(&tr.elementRule, Name{local, t.NamespaceURI(attr.NS)})
}

// withoutMarkup returns rules that keep the text which r keeps, and nothing else.
func (r *rules) withoutMarkup() *rules {
	c := r.clone()
	for _, rule := range c.elements {
		if rule.action != drop {
			rule.action = dissolve
		}
	}
	if c.otherElements != drop {
		c.otherElements = dissolve
	}
	c.comments, c.instructions = false, choice{}
	c.dropNonContent()
	return c
}

// withFrame returns rules that keep html, head and body, as every page has them.
func (r *rules) withFrame() *rules {
	c := r.clone()
	for _, e := range elementsIn("", "html head body") {
		if c.actionFor(e.name()) != keep {
			*c.set(e.name(), keep) = elementRule{onlyOwn: true}
		}
	}
	return c
}
