package patch

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
)

// EndTag writes an end tag of the input with another name.
func (o *Output) EndTag(tag diag.Range, name string) {
	o.Put("</")
	o.Put(name)
	o.Copy(o.nameEnd(tag), tag.End)
}

func (o *Output) nameEnd(tag diag.Range) uint32 {
	source, i := o.source(tag.Start, tag.End), len("<a")
	for !isSeparator(source[i]) && source[i] != '>' {
		i++
	}
	return tag.Start + uint32(i)
}

// isSeparator reports whether c may stand between the attributes of a tag.
func isSeparator(c byte) bool { return ascii.IsSpace(c) || c == '/' }

// Attr writes a new attribute, with a space before it.
func (o *Output) Attr(name, value string) {
	o.encode(" ")
	o.Put(name)
	o.encode(`="`)
	o.Spell(value, DoubleQuoted)
	o.encode(`"`)
}

// Tag is a start tag that is being copied from left to right. Call Keep or
// Remove for each of its attributes in order, then Add for new ones, then End.
// The caller checks that new names are valid.
//
// The tokenizer reports no repeated attribute, so repeats lie in the gaps
// between the attributes that Tag is told of.
type Tag struct {
	out     *Output
	at, end uint32 // the part of the source that is still to do

	unquoted   bool // the output may end in an unquoted value, which "/" would join
	lacksValue bool // the output ends in "=", as in <a title=>

	removed    map[string]bool // the names whose repeats must go too, if the tag may have any
	afterCut   bool            // the source right before at was left out
	cutSpacing diag.Range      // the white space that went with it
}

// StartTag begins to copy a start tag of the input. A name other than "" replaces the tag's.
func (o *Output) StartTag(tag diag.Range, name string) Tag {
	nameEnd := o.nameEnd(tag)
	if name == "" {
		o.Copy(tag.Start, nameEnd)
	} else {
		o.Put("<")
		o.Put(name)
	}
	return Tag{out: o, at: nameEnd, end: tag.End}
}

// Keep copies an attribute whose value has gone from was to now, which may be the same.
func (t *Tag) Keep(place tree.AttrPosition, was, now string) {
	o := t.out
	t.copyGap(place.Name.Start)
	hasValue, quoted := place.Value.Start > place.Name.End, place.End > place.Value.End
	t.at, t.unquoted = place.End, hasValue && !quoted
	lacksValue := t.unquoted && place.Value.Start == place.Value.End
	switch {
	case was == now:
		o.Copy(place.Name.Start, t.at)
		t.lacksValue = lacksValue
	case quoted:
		o.Copy(place.Name.Start, place.Value.Start)
		o.Revise(place.Value, was, now, Syntax(o.source(place.Value.End, place.End)[0]), false)
		o.Copy(place.Value.End, place.End)
	case hasValue && !lacksValue && fitsUnquoted(was, now):
		o.Copy(place.Name.Start, place.Value.Start)
		o.Revise(place.Value, was, now, DoubleQuoted, false)
	default:
		o.Copy(place.Name.Start, place.Value.Start)
		if !hasValue {
			o.encode("=")
		}
		o.encode(`"`)
		o.Spell(now, DoubleQuoted)
		o.encode(`"`)
		t.unquoted = false
	}
}

// fitsUnquoted lets a value have an equals sign, which is an error but works, only if it had one.
func fitsUnquoted(was, now string) bool {
	return now != "" && !strings.ContainsAny(now, ascii.Spaces+"\"'<>`") && (strings.Contains(was, "=") || !strings.Contains(now, "="))
}

// Remove leaves out an attribute, the white space before it, and its repeats.
func (t *Tag) Remove(place tree.AttrPosition) {
	start := t.separatorsBefore(place.Name.Start)
	if start > t.at {
		t.copyGap(start)
	}
	if spacing := t.out.source(start, place.Name.Start); spacing != "" && !strings.Contains(spacing, "/") {
		t.cutSpacing = diag.Range{Start: start, End: place.Name.Start}
	}
	t.at, t.afterCut = place.End, true
	if t.end-t.at > uint32(len(">")) {
		if t.removed == nil {
			t.removed = map[string]bool{}
		}
		t.removed[firstWord(t.out.source(place.Name.Start, place.Name.End))] = true
	}
}

// Add writes a new attribute.
func (t *Tag) Add(name, value string) {
	if t.lacksValue {
		t.out.encode(`""`)
	}
	t.out.Attr(name, value)
	t.unquoted, t.lacksValue = false, false
}

// End writes the rest of the tag. With dropSlash, "/>" becomes ">".
func (t *Tag) End(dropSlash bool) {
	closer := t.end - uint32(len(">"))
	if t.at < closer && t.out.source(closer-1, closer) == "/" {
		closer--
	}
	if dropSlash {
		if start := t.separatorsBefore(closer); start > t.at {
			t.copyGap(start)
		}
		closer = t.end - uint32(len(">"))
	} else {
		t.copyGap(closer)
	}
	t.out.Copy(closer, t.end)
}

// separatorsBefore returns where the white space and slashes start that end at an offset.
func (t *Tag) separatorsBefore(end uint32) uint32 {
	gap := t.out.source(t.at, end)
	size := len(gap)
	for size > 0 && isSeparator(gap[size-1]) {
		size--
	}
	if strings.HasSuffix(gap[:size], "=") { // a slash is the value of a repeated attribute
		size = len(strings.TrimRight(gap, ascii.Spaces))
	}
	return t.at + uint32(size)
}

// copyGap copies what stands between two attributes, or before the end of the tag.
func (t *Tag) copyGap(end uint32) {
	if t.removed != nil && t.repeatsRemoved(end) {
		t.at, t.afterCut = t.separatorsBefore(end), true
	}
	if t.afterCut {
		t.separate()
	}
	t.out.Copy(t.at, end)
	t.unquoted = t.unquoted || t.separatorsBefore(end) > t.at
	t.at, t.afterCut, t.cutSpacing = end, false, diag.Range{}
}

// separate keeps what stood on the two sides of a removed attribute from running together.
func (t *Tag) separate() {
	rest := t.out.source(t.at, t.end)
	switch {
	case ascii.SkipSpace(rest)[0] == '=': // it starts a name, but would give the previous attribute a value
		t.out.encode(" /")
	case ascii.IsSpace(rest[0]), rest[0] == '>', rest[0] == '/' && !t.unquoted:
	case t.cutSpacing.End > 0:
		t.out.Copy(t.cutSpacing.Start, t.cutSpacing.End)
	default:
		t.out.encode(" ")
	}
}

// repeatsRemoved reports whether a gap may hold a repeat of a removed attribute,
// which would take its place. It errs towards yes: a gap holds nothing that counts.
func (t *Tag) repeatsRemoved(end uint32) bool {
	gap := t.out.source(t.at, t.separatorsBefore(end))
	if gap != "" && t.removed[""] {
		return true
	}
	for word := range strings.FieldsFuncSeq(gap, endsWord) {
		if t.removed[ascii.Lower(word)] {
			return true
		}
	}
	return false
}

func endsWord(r rune) bool { return r <= ' ' || strings.ContainsRune("/=\"'\uFFFD", r) }

func firstWord(name string) string {
	if end := strings.IndexFunc(name, endsWord); end >= 0 {
		name = name[:end]
	}
	return ascii.Lower(name)
}
