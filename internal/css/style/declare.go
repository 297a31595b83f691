package style

var (
	displayNames = [...]string{
		None: "none", Contents: "contents", Inline: "inline", LineBreak: "inline", InlineBlock: "inline-block", InlineTable: "inline-table",
		Block: "block", Table: "table", Caption: "table-caption", RowGroup: "table-row-group", Row: "table-row", Cell: "table-cell", Column: "table-column",
	}
	spaceNames  = [...][2]string{Collapse: {"normal", "nowrap"}, PreserveBreaks: {"pre-line", "pre-line"}, Preserve: {"pre-wrap", "pre"}}
	caseNames   = [...]string{AsWritten: "none", Uppercase: "uppercase", Lowercase: "lowercase", Capitalize: "capitalize", MathItalic: "math-auto"}
	markerNames = [len(markers)]string{"initial", "none", "disc", "decimal", "lower-alpha", "upper-alpha", "lower-roman", "upper-roman"}
	// switches are the properties that one flag holds.
	switches = [...]struct {
		flag    flags
		on, off string
	}{
		{invisible, "visibility:hidden;", "visibility:visible;"},
		{floating, "float:left;", "float:none;"},
		{positioned, "position:absolute;", "position:static;"},
		{bold, "font-weight:bold;", "font-weight:normal;"},
		{italic, "font-style:italic;", "font-style:normal;"},
		{struck, "text-decoration:line-through;", "text-decoration:none;"},
	}
)

// AppendDeclarations appends the CSS that gives b to an element which has the
// other box without it. With that in its style attribute, a copy of an element
// reads the same without the sheets of its page.
func (b Box) AppendDeclarations(dst []byte, other Box) []byte {
	declare := func(property, value string) {
		dst = append(append(append(append(dst, property...), ':'), value...), ';')
	}
	differ := b.flags ^ other.flags
	if b.Display != other.Display || differ&(blockifies|outOfFlow) != 0 {
		switch {
		case !b.HasItems() || b.Display == Contents:
			declare("display", displayNames[b.Display])
		case b.Display.IsBlock():
			declare("display", "flex")
		default:
			declare("display", "inline-flex")
		}
	}
	if b.Space != other.Space || differ&noWrap != 0 {
		names := spaceNames[b.Space]
		if b.NoWrap() {
			names[0] = names[1]
		}
		declare("white-space", names[0])
	}
	if b.Case != other.Case {
		declare("text-transform", caseNames[b.Case])
	}
	if differ&markerMask != 0 {
		declare("list-style-type", markerNames[b.flags&markerMask>>markerShift])
	}
	switch {
	case differ&(raised|lowered) == 0:
	case b.Raised():
		declare("vertical-align", "super")
	case b.Lowered():
		declare("vertical-align", "sub")
	default:
		declare("vertical-align", "baseline")
	}
	for _, s := range switches {
		switch {
		case differ&s.flag == 0:
		case b.flags&s.flag != 0:
			dst = append(dst, s.on...)
		default:
			dst = append(dst, s.off...)
		}
	}
	return dst
}

// WithFont returns the box with another weight and slant.
func (b Box) WithFont(isBold, isItalic bool) Box {
	b.set(bold, isBold)
	b.set(italic, isItalic)
	return b
}
