package style

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/css/selector"
	"github.com/namu-html/namu/internal/css/syntax"
)

// Sheet is the style rules of one or more style sheets that hold on the screen.
//
// A page uses few of its rules. So reading a sheet only finds where each rule's
// parts lie, and which names its selectors ask for. Declarations and selectors
// are parsed once an element has those names.
type Sheet struct {
	name    string // the file or URL that a supplied sheet came from
	rules   []rule
	entries []entry
	layers  []layer // each mention of one; the first stands for no layer
	work    int     // what nesting has cost, beyond the time to read the text
	err     error

	lazy       bool // whether entries may be left unread
	withPseudo bool // whether rules for ::before, ::after and ::first-letter are wanted
}

// A rule is a run of declarations with its selector list.
type rule struct {
	selectors    string // empty if the rule shares those of its parent
	declarations string
	parent       int32 // the rule that it is nested in, or noRule
	layer        int32
	parsed       *parsedRule // nil until it is needed
}

const noRule = -1

type parsedRule struct {
	block
	customs  customs // nil until they are needed
	compiled bool
	selector *selector.Selector // nil if it is invalid
}

// A layer is a name within another layer. It is anonymous if the name is empty.
type layer struct {
	parent int32
	name   string
}

// NewSheet parses a sheet that the caller supplies. Nothing changes it
// afterwards, so any number of pages and goroutines can share it.
func NewSheet(name, css string) *Sheet {
	s := &Sheet{name: name, layers: make([]layer, 1), withPseudo: true}
	s.read(strings.TrimPrefix(css, "\uFEFF"))
	s.entries = slices.DeleteFunc(s.entries, func(e entry) bool {
		r := s.declarationsOf(e.rule)
		if r.hasCustom {
			s.customsOf(e.rule)
		}
		return !r.sets(propertyCount) && !r.hasCustom || s.selectorOf(e.rule) == nil
	})
	return s
}

// context is what the blocks around a place in a sheet say about it.
type context struct {
	rule       int32 // the innermost style rule, or noRule
	first, end int   // that rule's entries
	layer      int32
	depth      int
}

// read appends the rules of a style sheet.
func (s *Sheet) read(css string) {
	r := syntax.NewReader(css)
	s.readBlock(&r, css, context{rule: noRule})
}

// readBlock reads up to the end of the innermost block.
func (s *Sheet) readBlock(r *syntax.Reader, css string, in context) {
	in.depth++
	if in.depth > MaxNesting {
		s.err = ErrLimit
		r.SkipBlock()
		return
	}
	for start, end := r.Offset(), -1; ; {
		item := r.Next(in.rule != noRule)
		if item == syntax.Property {
			end = r.Offset()
			continue
		}
		if end > start {
			s.addDeclarations(css[start:end], in)
		}
		switch item {
		case syntax.Rule:
			s.readRule(r, css, r.Text, in)
		case syntax.AtRule:
			s.readAtRule(r, css, in)
		case syntax.Statement:
			if ascii.EqualFold(r.Name, "layer") {
				s.declareLayers(r.Text, in.layer)
			}
		default:
			return
		}
		start = r.Offset()
	}
}

func (s *Sheet) readRule(r *syntax.Reader, css, selectors string, in context) {
	declarations, flat := r.FlatBlock()
	inner := in
	inner.rule, inner.first = int32(len(s.rules)), len(s.entries)
	s.addEntries(selectors, inner.rule, in, s.lazy && flat && in.rule == noRule)
	inner.end = len(s.entries)
	switch {
	case inner.first < inner.end || !flat && selectors != "":
		s.rules = append(s.rules, rule{selectors, declarations, in.rule, in.layer, nil})
		if !flat {
			s.readBlock(r, css, inner)
		}
	case !flat:
		r.SkipBlock()
	}
}

// addDeclarations adds a run of them from a rule that has others nested in it.
//
// https://drafts.csswg.org/css-nesting/#nested-declarations-rule
func (s *Sheet) addDeclarations(declarations string, in context) {
	own := &s.rules[in.rule]
	if int(in.rule) == len(s.rules)-1 && own.declarations == "" && own.layer == in.layer {
		own.declarations = declarations
		return
	}
	if !s.spend((in.end - in.first) * entryCost) {
		return
	}
	for _, e := range s.entries[in.first:in.end] {
		e.rule = int32(len(s.rules))
		s.entries = append(s.entries, e)
	}
	s.rules = append(s.rules, rule{"", declarations, in.rule, in.layer, nil})
}

// entryCost is the work that a copy of an entry or of a rule counts for.
const entryCost = 64

// spend reports whether work that the length of the text does not bound may be done.
func (s *Sheet) spend(work int) bool {
	if s.work+work > BaseWork {
		s.err = ErrLimit
		return false
	}
	s.work += work
	return true
}

// readAtRule enters the at-rules that hold here. @container is not among them,
// because it asks about layout.
func (s *Sheet) readAtRule(r *syntax.Reader, css string, in context) {
	holds := false
	switch ascii.Lower(r.Name) {
	case "media":
		holds = matchesMedia(r.Text)
	case "supports":
		holds = isSupported(r.Text)
	case "layer":
		z := syntax.Tokenizer{Source: r.Text}
		var next syntax.Token
		in.layer, next = s.readLayerName(&z, in.layer)
		holds = next.Kind == syntax.End
	}
	if holds {
		s.readBlock(r, css, in)
	} else {
		r.SkipBlock()
	}
}

// https://drafts.csswg.org/css-cascade-5/#layer-empty
func (s *Sheet) declareLayers(names string, parent int32) {
	z := syntax.Tokenizer{Source: names}
	for {
		if _, next := s.readLayerName(&z, parent); next.Kind != syntax.Comma {
			return
		}
	}
}

// readLayerName reads a name such as "a.b", or none, and the token after it.
func (s *Sheet) readLayerName(z *syntax.Tokenizer, parent int32) (_ int32, next syntax.Token) {
	next = z.NextSolid()
	if next.Kind == syntax.End {
		s.layers = append(s.layers, layer{parent: parent})
		return int32(len(s.layers) - 1), next
	}
	for next.Kind == syntax.Ident {
		s.layers = append(s.layers, layer{parent, next.Value()})
		parent, next = int32(len(s.layers)-1), z.NextSolid()
		if !next.IsDelim('.') {
			break
		}
		next = z.Next()
	}
	return parent, next
}

// include appends the rules of a supplied sheet.
func (s *Sheet) include(other *Sheet) {
	if other.err != nil {
		s.err = other.err
	}
	rules, layers := int32(len(s.rules)), int32(len(s.layers)-1)
	renumber := func(layer int32) int32 { return layer + layers*min(layer, 1) }
	for _, l := range other.layers[1:] {
		s.layers = append(s.layers, layer{renumber(l.parent), l.name})
	}
	s.rules, s.entries = append(s.rules, other.rules...), append(s.entries, other.entries...)
	for i := range other.rules {
		// All that can be reached is parsed, so no parent is needed.
		r := &s.rules[int(rules)+i]
		r.parent, r.layer = noRule, renumber(r.layer)
	}
	for i := len(s.entries) - len(other.entries); i < len(s.entries); i++ {
		s.entries[i].rule += rules
	}
}

// declarationsOf parses a rule's declarations, once.
func (s *Sheet) declarationsOf(i int32) *parsedRule {
	r := &s.rules[i]
	if r.parsed == nil {
		r.parsed = new(parsedRule)
		r.parsed.read(r.declarations, nil)
	}
	return r.parsed
}

// selectorOf compiles a rule's selector list, once. It returns nil if that is invalid.
func (s *Sheet) selectorOf(i int32) *selector.Selector {
	parsed := s.declarationsOf(i)
	if !parsed.compiled {
		parsed.compiled, parsed.selector = true, s.compile(&s.rules[i])
	}
	return parsed.selector
}

func (s *Sheet) compile(r *rule) *selector.Selector {
	var parent *selector.Selector
	if r.parent != noRule {
		parent = s.selectorOf(r.parent)
		if parent == nil || r.selectors == "" {
			return parent
		}
		if !s.spend(parent.NestingCost()) {
			return nil
		}
	}
	compiled, err := selector.CompileRule(r.selectors, parent)
	if err != nil && err.TooLarge {
		s.err = ErrLimit
	}
	return compiled
}

// layerRanks returns a number for each mention of a layer. The higher wins.
//
// https://drafts.csswg.org/css-cascade-5/#layer-ordering
func (s *Sheet) layerRanks() []int32 {
	ranks := make([]int32, len(s.layers))
	if len(ranks) == 1 {
		return ranks
	}
	// A layer is its first mention, which comes after that of its parent.
	first, parents := make([]int32, len(ranks)), make([]int32, len(ranks))
	seen := map[layer]int32{}
	for i := int32(1); int(i) < len(ranks); i++ {
		l := layer{first[s.layers[i].parent], s.layers[i].name}
		if seen[l] == 0 || l.name == "" {
			seen[l] = i
		}
		first[i], parents[i] = seen[l], l.parent
	}
	// Each layer takes a run of ranks: first its sublayers', and then its own.
	sublayers := make([]int32, len(ranks))
	for i := int32(len(ranks) - 1); i > 0; i-- {
		if first[i] == i {
			sublayers[parents[i]] += sublayers[i] + 1
		}
	}
	free := make([]int32, len(ranks)) // the next rank in each layer's run
	ranks[0] = sublayers[0]
	for i := int32(1); int(i) < len(ranks); i++ {
		if first[i] == i {
			free[i] = free[parents[i]]
			free[parents[i]] += sublayers[i] + 1
			ranks[i] = free[i] + sublayers[i]
		}
		ranks[i] = ranks[first[i]]
	}
	return ranks
}
