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
	slack = 2 * shortText
)

type block [16]byte

type buffer struct {
	names *[name.Known]paddedName
	used  int
	data  [bufferSize + slack]byte
}

type paddedName struct {
	spelling block
	size     uint8
	plain    bool // see hasOwnRule
}

var paddedNames = sync.OnceValue(func() *[name.Known]paddedName {
	var names [name.Known]paddedName
	for id := range name.ID(name.Known) {
		copy(names[id].spelling[:], name.Spelling(id))
		names[id].size, names[id].plain = uint8(len(name.Spelling(id))), !hasOwnRule(id)
	}
	return &names
})

func (b *buffer) isPlain(local name.ID) bool { return local >= name.Known || b.names[local].plain }

// short returns a name that fits a block, or nil.
func (b *buffer) short(id name.ID) *paddedName {
	if id < name.Known && int(b.names[id].size) <= len(block{}) {
		return &b.names[id]
	}
	return nil
}

// makeRoom goes before each tag, attribute and text.
func (p *Printer) makeRoom() {
	if p.used > bufferSize {
		p.flush()
	}
}

// room returns the place for the next short piece.
func (b *buffer) room() *[shortText]byte { return (*[shortText]byte)(b.data[b.used:]) }

// punctuate writes the one byte that may follow any piece.
func (b *buffer) punctuate(c byte) {
	b.data[b.used] = c
	b.used++
}

func (p *Printer) startTag(n *tree.Node, tag name.ID) {
	p.makeRoom()
	if local := p.short(tag); local != nil {
		out := p.room()
		out[0], *(*block)(out[1:]) = '<', local.spelling
		p.used += 1 + int(local.size)
	} else {
		p.Raw("<")
		p.Raw(p.t.Names.String(tag))
	}
	for _, attr := range p.t.AttrsIn(n.Span()) {
		p.makeRoom()
		if key := p.short(attr.Name); key != nil {
			out, size := p.room(), key.size%32
			out[0], *(*block)(out[1:]) = ' ', key.spelling
			out[size+1], out[size+2] = '=', '"'
			p.used += 3 + int(size)
		} else {
			p.Raw(" ")
			p.Raw(p.t.Names.String(attr.Name))
			p.Raw(`="`)
		}
		p.escaped(attr.Value, p.value)
		p.punctuate('"')
	}
	p.punctuate('>')
}

func (p *Printer) endTag(id name.ID) {
	p.makeRoom()
	if local := p.short(id); local != nil {
		out, size := p.room(), local.size%32
		out[0], out[1], *(*block)(out[2:]) = '<', '/', local.spelling
		out[size+2] = '>'
		p.used += 3 + int(size)
	} else {
		p.Raw("</")
		p.Raw(p.t.Names.String(id))
		p.Raw(">")
	}
}

// escaped is escape for a span.
func (p *Printer) escaped(span tree.Span, set escapeSet) {
	source := p.t.Source
	if span.Len > uint32(shortText) || uint64(span.Off)+uint64(shortText) > uint64(len(source)) || p.asciiOnly {
		p.escape(p.t.Text(span), set)
		return
	}
	in, out := (*[shortText]byte)(unsafeview.Bytes(source)[span.Off:]), p.room()
	*(*block)(out[0:]) = block(in[0:])
	*(*block)(out[16:]) = block(in[16:])
	*(*block)(out[32:]) = block(in[32:])
	*(*block)(out[48:]) = block(in[48:])
	if span.Len <= 16 && !mayEscape(in[0:], span.Len) && (span.Len <= 8 || !mayEscape(in[8:], span.Len-8)) {
		p.used += int(span.Len)
		return
	}
	text := unsafeview.String(in[:span.Len])
	clean := simd.IndexEscape(text)
	if p.used += clean; clean < len(text) {
		p.escape(text[clean:], set)
	}
}

// mayEscape looks at the first size bytes of a word, without a call. It reports
// those that scan.IndexEscape finds, and any other outside ASCII.
func mayEscape(b []byte, size uint32) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	word := binary.LittleEndian.Uint64(b)
	low := word &^ highBits
	// One bit tells < from >, and one tells " from &. A match leaves a zero byte.
	angle, ampersand, cr := (low|2*ones)^('>'*ones), (low|4*ones)^('&'*ones), low^('\r'*ones)
	return (((angle-ones)|(ampersand-ones)|(cr-ones)|word)&highBits)<<(64-8*min(size, 8)) != 0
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
