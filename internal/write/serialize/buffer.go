package serialize

import (
	"encoding/binary"
	"sync"

	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Most pieces of a page are a few bytes long, and choosing how to copy them
// takes longer than the copy. So short pieces are copied as whole blocks, and
// the next piece overwrites the excess.

const (
	bufferSize = 16 << 10 // fits the first-level cache
	shortText  = 4 * len(block{})
	// longText is not worth copying into the buffer.
	longText = bufferSize / 4
	// slack is room for a short attribute in a buffer that is just full.
	slack = 3 * shortText
)

type block [16]byte

type buffer struct {
	names [name.Known]paddedName
	used  int
	data  [bufferSize + slack]byte
}

type paddedName struct {
	spelling block
	size     uint8
	plain    bool // see hasOwnRule
	void     bool // and it has no other rule
}

var paddedNames = sync.OnceValue(func() *[name.Known]paddedName {
	var names [name.Known]paddedName
	for id := range name.ID(name.Known) {
		copy(names[id].spelling[:], name.Spelling(id))
		names[id].void = name.IsVoid(id) && id != name.Meta
		names[id].size, names[id].plain = uint8(len(name.Spelling(id))), !hasOwnRule(id)
	}
	return &names
})

func (b *buffer) isPlain(local name.ID) bool { return local >= name.Known || b.names[local].plain }

func (b *buffer) isVoid(local name.ID) bool { return local < name.Known && b.names[local].void }

// short returns a name that fits a block, or nil.
func (b *buffer) short(id name.ID) *paddedName {
	if id < name.Known && int(b.names[id].size) <= len(block{}) {
		return &b.names[id]
	}
	return nil
}

// The functions from here to escaped take and return the number of bytes in use,
// which is thus in a register. Their caller keeps p.used up to date.

// makeRoom goes before each tag, attribute and text.
func (p *Printer) makeRoom(used int) int {
	if used > bufferSize {
		return p.raw(used, "")
	}
	return used
}

// room returns the place for the next short piece.
func (b *buffer) room(used int) *[shortText]byte {
	return (*[shortText]byte)(b.data[used : used+shortText])
}

func (p *Printer) raw(used int, s string) int {
	p.used = used
	p.Raw(s)
	return p.used
}

func (p *Printer) startTag(used int, n *tree.Node, tag name.ID) int {
	used = p.makeRoom(used)
	out := p.room(used)
	out[0] = '<'
	if local := p.short(tag); local != nil {
		*(*block)(out[1:]) = local.spelling
		used += 1 + int(local.size)
	} else {
		used = p.raw(used+1, p.t.Names.String(tag))
	}
	for _, attr := range p.t.AttrsIn(n.Span()) {
		used = p.makeRoom(used)
		out := p.room(used)
		out[0] = ' '
		if key := p.short(attr.Name); key != nil {
			*(*block)(out[1:]) = key.spelling
			used += 1 + int(key.size)
		} else {
			used = p.raw(used+1, p.t.Names.String(attr.Name))
		}
		out = p.room(used)
		out[0], out[1] = '=', '"'
		used = p.escaped(used+2, attr.Value, p.value)
		p.data[used] = '"'
		used++
	}
	p.data[used] = '>'
	return used + 1
}

func (p *Printer) endTag(used int, id name.ID) int {
	used = p.makeRoom(used)
	out := p.room(used)
	out[0], out[1] = '<', '/'
	if local := p.short(id); local != nil {
		*(*block)(out[2:]) = local.spelling
		used += 2 + int(local.size)
	} else {
		used = p.raw(used+2, p.t.Names.String(id))
	}
	p.data[used] = '>'
	return used + 1
}

// escaped is escape for a span.
func (p *Printer) escaped(used int, span tree.Span, set escapeSet) int {
	storage, start, clean := p.storage[span.Storage()], uint(span.Start()), 0
	if span.Len <= uint32(shortText) && start+uint(shortText) <= uint(len(storage)) {
		in, out := (*[shortText]byte)(storage[start:start+uint(shortText)]), p.room(used)
		*(*block)(out[0:]) = block(in[0:])
		if span.Len <= 16 && mayEscape(in[0:], span.Len)|mayEscape(in[8:], max(span.Len, 8)-8) == 0 {
			return used + int(span.Len)
		}
		*(*block)(out[16:]) = block(in[16:])
		*(*block)(out[32:]) = block(in[32:])
		*(*block)(out[48:]) = block(in[48:])
		clean = simd.IndexEscape(unsafeview.String(in[:span.Len]))
		if clean == int(span.Len) {
			return used + clean
		}
	}
	p.used = used + clean
	p.escape(p.t.Text(span)[clean:], set)
	return p.used
}

// mayEscape looks at the first size bytes of a word, without a call. It is not
// zero if there is one that simd.IndexEscape finds, or any other outside ASCII.
func mayEscape(b []byte, size uint32) uint64 {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	word := binary.LittleEndian.Uint64(b)
	low := word &^ highBits
	// One bit tells < from >, and one tells " from &. A match leaves a zero byte.
	angle, ampersand, cr := (low|2*ones)^('>'*ones), (low|4*ones)^('&'*ones), low^('\r'*ones)
	return (((angle - ones) | (ampersand - ones) | (cr - ones) | word) & highBits) << (64 - 8*min(size, 8))
}

// Raw writes s as it is.
func (p *Printer) Raw(s string) {
	if len(s) > min(bufferSize-p.used, longText) {
		if p.flush(); len(s) > longText {
			p.write(unsafeview.Bytes(s))
			return
		}
	}
	p.used += copy(p.data[p.used:], s)
}

func (p *Printer) flush() {
	p.write(p.data[:p.used])
	p.used = 0
}

func (p *Printer) write(b []byte) {
	if p.err == nil && len(b) > 0 {
		var n int
		n, p.err = p.w.Write(b)
		p.written += int64(n)
	}
}
