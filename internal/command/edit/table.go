package edit

import (
	"fmt"
	"slices"

	"github.com/namu-html/namu"
)

// tableParents has, for each part of a table, the elements in which its tag makes
// one. Anywhere else a parser drops the tag and keeps its text.
var tableParents = map[string][]string{
	"caption": {"table"}, "colgroup": {"table"}, "thead": {"table"}, "tbody": {"table"}, "tfoot": {"table"},
	"col": {"table", "colgroup"},
	"tr":  {"table", "thead", "tbody", "tfoot"},
	"td":  {"table", "thead", "tbody", "tfoot", "tr"},
	"th":  {"table", "thead", "tbody", "tfoot", "tr"},
}

// keepingTableParts makes a change an error where its markup starts with a row or
// the like that would be dropped. Beside tells whether the markup goes next to the match.
func keepingTableParts(markup string, beside bool, c change) change {
	doc, err := namu.ParseFragment(markup)
	if err != nil {
		return c // which will say so
	}
	part := doc.Root().FirstElementChild().Name()
	parents := tableParents[part]
	if parents == nil {
		return c
	}
	return func(el element) error {
		fits := slices.Contains(parents, el.Name()) || el.Name() == "template" || el.Name() == "script" || el.Name() == "textarea"
		if beside {
			// A stream does not know the parent, but the match's innermost possible one will do.
			own := tableParents[el.Name()]
			fits = own != nil && slices.Contains(parents, own[len(own)-1])
		}
		if !fits {
			return fmt.Errorf("the new <%s> cannot stand there, so a parser would drop its tag", part)
		}
		return c(el)
	}
}
