package selector

import "github.com/namu-html/namu/internal/base/name"

// Reads reports whether matching may need the attributes of an element with this
// name in lower case. Name.Known stands for all that are not fixed.
func (set *StreamSet) Reads(local name.ID) bool {
	return len(set.languages) > 0 || len(set.positions) > 0 ||
		len(set.lists[set.byName[local]])+len(set.lists[set.byName[name.SVGElement(local)]]) > 0
}
