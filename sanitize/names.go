package sanitize

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
)

func isName(s string) bool {
	return s != "" && !strings.ContainsAny(s, ascii.Spaces+oddInNames+"/>,*\x00")
}

// oddInNames are the characters that a parser takes as part of a name, though no name should have them.
const oddInNames = "\"'<=`"

// cased returns a name as the parser spells it.
func cased(local string, restore func(name.ID) name.ID) string {
	lower := ascii.Lower(local)
	if id := name.Fixed(lower); id != 0 && restore != nil {
		return name.Spelling(restore(id))
	}
	return lower
}

func elementNamed(spec string) (Name, error) {
	n := Name{Local: cased(spec, nil)}
	switch prefix, local, _ := strings.Cut(spec, " "); {
	case local != "" && prefix == "svg":
		n = Name{cased(local, name.SVGElement), SVGNamespace}
	case local != "" && prefix == "math":
		n = Name{cased(local, nil), MathMLNamespace}
	case n.Local == "svg" || n.Local == "math":
		return n, invalid(`%q is no HTML element: write "%[1]s %[1]s", or see AllowSVG and AllowMathML`, n.Local)
	}
	if !isName(n.Local) {
		return n, invalid(`%q is no element: name one as "img", "svg path" or "math mi"`, spec)
	}
	return n, nil
}

func attributeNamed(spec string, element Name) (Name, error) {
	n := Name{Local: cased(spec, nil)}
	switch prefix, local, _ := strings.Cut(n.Local, " "); {
	case local != "" && prefix == "xlink":
		n = Name{local, XLinkNamespace}
	case local != "" && prefix == "xml":
		n = Name{local, XMLNamespace}
	case strings.HasSuffix(n.Local, "-*") && strings.Count(n.Local, "-") == 1:
		n = Name{strings.TrimSuffix(n.Local, "*"), wildcard}
	case element.Namespace == SVGNamespace || element.Local == everyElement && spec != n.Local:
		n.Local = cased(spec, name.SVGAttribute)
	case element.Namespace == MathMLNamespace:
		n.Local = cased(spec, name.MathAttribute)
	}
	if !isName(n.Local) {
		return n, invalid(`%q is no attribute: name one as "alt", "xlink href" or "data-*"`, spec)
	}
	return n, nil
}
