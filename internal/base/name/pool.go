package name

import (
	"hash/maphash"
	"slices"

	"github.com/namu-html/namu/internal/base/unsafeview"
)

// The seed is random, so that a page cannot choose names that collide.
var seed = maphash.MakeSeed()

const firstSlots = 64

// Pool interns the names of one document that are not known in advance. The
// zero Pool is empty.
type Pool struct {
	text  []byte   // the spellings, end to end
	ends  []uint32 // where the spelling of ID Known+i ends
	slots []ID     // open addressing, at most half full

	resets uint32
}

// Len returns the number of IDs in use, the fixed ones included.
func (p *Pool) Len() int { return Known + len(p.ends) }

// Size returns the number of bytes in the spellings that were interned.
func (p *Pool) Size() int { return len(p.text) }

// String returns the spelling of id.
func (p *Pool) String(id ID) string {
	if id < Known {
		return spellings[id]
	}
	return p.interned(id)
}

func (p *Pool) interned(id ID) string {
	start := uint32(0)
	if id > Known {
		start = p.ends[id-Known-1]
	}
	return unsafeview.String(p.text[start:p.ends[id-Known]])
}

// Find returns the ID of s, or 0 if the document has no such name.
func (p *Pool) Find(s string) ID {
	if id := Fixed(s); id != 0 || len(p.ends) == 0 {
		return id
	}
	return *p.slot(s)
}

// Intern returns the ID of s, and makes one if there is none.
func (p *Pool) Intern(s string) ID {
	if id := Fixed(s); id != 0 || s == "" {
		return id
	}
	if 2*len(p.ends) >= len(p.slots) {
		p.grow()
	}
	slot := p.slot(s)
	if *slot == 0 {
		*slot = ID(p.Len())
		p.text = append(p.text, s...)
		p.ends = append(p.ends, uint32(len(p.text)))
	}
	return *slot
}

// slot returns the slot that holds s, or the empty one where it belongs.
func (p *Pool) slot(s string) *ID {
	mask := uint64(len(p.slots) - 1)
	for i := maphash.String(seed, s); ; i++ {
		if slot := &p.slots[i&mask]; *slot == 0 || p.interned(*slot) == s {
			return slot
		}
	}
}

func (p *Pool) grow() {
	size := max(firstSlots, 2*len(p.slots))
	p.slots = append(p.slots[:0], make([]ID, size)...)
	for id := ID(Known); int(id) < p.Len(); id++ {
		*p.slot(p.interned(id)) = id
	}
}

// Clone returns a copy that shares nothing with p.
func (p *Pool) Clone() Pool {
	if len(p.ends) == 0 {
		return Pool{resets: p.resets}
	}
	return Pool{slices.Clone(p.text), slices.Clone(p.ends), slices.Clone(p.slots), p.resets}
}

// Reset empties the pool and reuses its memory, so no spelling that String
// returned may be in use any more.
func (p *Pool) Reset() {
	p.text, p.ends, p.slots = p.text[:0], p.ends[:0], p.slots[:0]
	p.resets++
}

// Resets counts the calls of Reset, each of which voids the IDs that are not fixed.
func (p *Pool) Resets() uint32 { return p.resets }
