package charset

import "fmt"

// Reading says in which encoding an input was read, and how sure that is.
type Reading struct {
	Encoding Encoding
	Declared bool // by a byte order mark, the caller or the page; else the bytes decided
	// Overruled is what the page declares, if its bytes are plainly UTF-8 instead.
	Overruled Encoding

	Doubt     Doubt
	Earlier   Encoding // for Changed: what the stream was read in before
	InvalidAt int      // for InvalidBytes: the offset of the first
	Label     string   // for UnknownLabel
}

// Doubt is a reason to think that the encoding is wrong. The root package
// documents the values, and has them in the same order.
type Doubt uint8

// The doubts.
const (
	NoDoubt Doubt = iota
	Undeclared
	UnknownLabel
	InvalidBytes
	UTF8Like
	UTF16Like
	UTF32Like
	Refused
	Changed
)

// NameLabel says that a page which counts as undeclared gave this unknown label, unless that is "".
func (r *Reading) NameLabel(label string) {
	if r.Doubt == Undeclared && label != "" {
		r.Doubt, r.Label = UnknownLabel, label
	}
}

// DescribeDoubt continues a sentence that starts with the file's name, or returns "".
func (r Reading) DescribeDoubt() string {
	switch r.Doubt {
	case Undeclared:
		return fmt.Sprintf("declares no encoding and is not UTF-8; read as %v", r.Encoding)
	case UnknownLabel:
		hint := ""
		if meant := lookupLoosely(r.Label); meant != None && meant != Replacement {
			hint = fmt.Sprintf(" (the standard's label is %v)", meant)
		}
		return fmt.Sprintf("declares the unknown encoding %+.40q%s and is not UTF-8; read as %v", r.Label, hint, r.Encoding)
	case InvalidBytes:
		return fmt.Sprintf("is not valid %v at byte %d; such bytes are read as U+FFFD", r.Encoding, r.InvalidAt)
	case UTF8Like:
		return fmt.Sprintf("is declared as %v but looks like UTF-8; read as %[1]v", r.Encoding)
	case UTF16Like:
		return fmt.Sprintf("looks like UTF-16 but has no byte order mark; read as %v", r.Encoding)
	case UTF32Like:
		return fmt.Sprintf("is in UTF-32 and must be converted first; read as %v", r.Encoding)
	case Refused:
		if r.Encoding == Replacement {
			return "declares an encoding that browsers refuse to read; read as one U+FFFD"
		}
		return fmt.Sprintf("declares an encoding that browsers refuse to read; read as %v", r.Encoding)
	case Changed:
		return fmt.Sprintf("shows its %v encoding too late for a stream; the text before was read as %v", r.Encoding, r.Earlier)
	}
	return ""
}
