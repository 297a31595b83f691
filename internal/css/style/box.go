// Package style is the one account of what is visible, what is a block and how
// white space is kept. It applies the default style sheet, the page's sheets
// and its style attributes, for a screen of 1280 by 720.
//
//	var w style.Walker
//	for w.Start(t, root); w.Next(); {
//		switch w.Event {
//		case style.Enter: // w.ID is an element and w.Box its style; w.Skip() passes over its children
//		case style.Text:  // t.Data(w.ID), to be treated as w.Box.Space says
//		case style.Leave: // the same ID and Box as at its Enter
//		}
//	}
package style

// Display is the kind of box that a node makes.
type Display uint8

// The kinds of box. Those from Block on end the line before them.
const (
	None        Display = iota
	Contents            // no box: the children take the element's place
	Inline              // also text
	LineBreak           // br
	InlineBlock         // one piece of its line: an image, a control, an inline-block
	InlineTable
	Block // also list items and flex and grid containers
	Table
	Caption
	RowGroup
	Row
	Cell
	Column
)

// IsBlock reports whether the box stands outside lines. Parts of tables do.
func (d Display) IsBlock() bool { return d >= Block }

// IsAtomic reports whether the box is one piece of a line and has lines of its own.
func (d Display) IsAtomic() bool { return d == InlineBlock || d == InlineTable }

// Space tells what becomes of white space in text.
type Space uint8

// The values of white-space-collapse.
const (
	Collapse       Space = iota // a run of it is one space, and none at either end of a line
	PreserveBreaks              // likewise, but a newline ends the line
	Preserve
)

// Box is the computed style of a node. Text has what it inherits.
type Box struct {
	Display Display
	Space   Space
	Case    Case
	flags   flags
}

type flags uint32

const (
	childrenMask flags = 1<<4 - 1
	invisible    flags = 1 << (iota + 3)
	floating
	positioned // absolutely
	blockifies // the children are flex or grid items
	noWrap
	bold
	italic
	struck
	raised
	lowered

	markerShift       = 16
	markerMask  flags = 7 << markerShift

	// See Before, After and firstLetter.
	beforeShift            = 19
	afterShift             = 22
	firstLetterShift       = 25
	pseudoMask       flags = 0xFF << beforeShift

	outOfFlow      = floating | positioned
	inheritedFlags = invisible | noWrap | bold | italic | markerMask
)

// Which children of an element are rendered.
const (
	allChildren flags = iota
	noChildren
	tableParts   // all but white space
	items        // likewise, in a flex or grid container that preserves it
	summaryOnly  // of closed details
	slottedOnly  // of a shadow host
	optionsOnly  // within select
	groupOptions // within optgroup
	svgShapes
	firstShape // of switch
	svgSpans
	mathItems
	firstMathItem
)

// Invisible reports whether visibility hides the node. It still takes up room,
// and a descendant may be visible again.
func (b Box) Invisible() bool { return b.flags&invisible != 0 }

// OutOfFlow reports whether the box floats or is positioned absolutely. It is
// a block, yet the line around it goes on.
func (b Box) OutOfFlow() bool { return b.flags&outOfFlow != 0 }

// NoWrap reports whether lines end only where the text says so.
func (b Box) NoWrap() bool { return b.flags&noWrap != 0 }

// HasItems reports whether the box is a flex or grid container.
func (b Box) HasItems() bool { return b.flags&blockifies != 0 }

// Bold reports whether the font's weight is 600 or more.
func (b Box) Bold() bool { return b.flags&bold != 0 }

// Italic reports whether the font is italic or oblique.
func (b Box) Italic() bool { return b.flags&italic != 0 }

// Struck reports whether the element itself draws a line through its text.
func (b Box) Struck() bool { return b.flags&struck != 0 }

// Raised reports whether the element itself is aligned as a superscript.
func (b Box) Raised() bool { return b.flags&raised != 0 }

// Lowered reports whether the element itself is aligned as a subscript.
func (b Box) Lowered() bool { return b.flags&lowered != 0 }

// Marker returns the list-style-type that the page's CSS gives: '1', 'a', 'A',
// 'i' or 'I' as in the type attribute, '*' for a bullet, '-' for none, or 0 if
// the CSS says nothing.
func (b Box) Marker() byte { return markers[b.flags&markerMask>>markerShift] }

// KeepsSpaceBefore reports whether the box is a br in preserved text. Unlike
// any other, it leaves a collapsible space at the end of its line.
func (b Box) KeepsSpaceBefore() bool { return b.Display == LineBreak && b.Space == Preserve }

// Opaque reports whether none of the element's children is rendered.
func (b Box) Opaque() bool { return b.children() == noChildren }

func (b Box) children() flags { return b.flags & childrenMask }

func (b *Box) show(children flags) { b.flags = b.flags&^childrenMask | children }

func (b *Box) set(f flags, on bool) {
	if b.flags &^= f; on {
		b.flags |= f
	}
}

// inherit returns the style of an inline child that declares nothing.
func (b Box) inherit() Box {
	return Box{Inline, b.Space, b.Case, b.flags & inheritedFlags}
}

// asRoot returns the display of the root element, which always makes a block.
func asRoot(d Display) Display {
	if d == Contents {
		return Block
	}
	return d.blockified()
}

func (d Display) blockified() Display {
	switch d {
	case None, Contents, LineBreak:
		return d
	case Table, InlineTable:
		return Table
	}
	return Block
}
