package charset

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/simd"
	"github.com/namu-html/namu/internal/base/unsafeview"
)

// Evidence tells whether a page's bytes are plainly UTF-8, whatever it declares.
// It comes to the same result however the bytes are cut into pieces. The zero
// value has seen nothing.
type Evidence struct {
	characters int // valid UTF-8 sequences outside ASCII
	strays     int // invalid ones

	// The first different characters. A word that is valid UTF-8 by chance is no
	// less chance for being repeated, so only these count against another encoding.
	different  [enoughTails]rune
	count      int
	tails      int  // the number of their continuation bytes
	typography bool // some character is a curly quote, a dash, an emoji or the like

	// Accented letters inside words, as in "größer" or "señor". In a legacy encoding
	// they would be a capital or an ideograph between two small Latin letters.
	inWords  int
	previous rune // the latest character
	accented bool // it is such a letter, and followed an ASCII one

	// The first runs of bytes outside ASCII, each with the byte that follows it.
	sample     [128]byte
	sampleSize int
}

const (
	// A legacy encoding has about one chance in seven of continuing a UTF-8
	// sequence, so this many continuation bytes are one chance in millions.
	enoughTails   = 8
	enoughInWords = 2
	// How many characters it takes to outweigh a stray. Western text seldom makes
	// a valid sequence; Thai and the East Asian encodings make many.
	westernStrayCost, strayCost = 2, 8
	// Once characters or strays lead by this much, the rest of the page is not looked at.
	finalCharacters, finalStrays = 256, 64
)

// Add looks at the next bytes, which must not end inside a character; see [UncutSize].
func (e *Evidence) Add(b []byte) {
	for len(b) > 0 && !e.Final() {
		if b[0] < utf8.RuneSelf {
			n := simd.ASCIIPrefix(unsafeview.String(b))
			e.addASCII(b[:n])
			b = b[n:]
			continue
		}
		r, size := utf8.DecodeRune(b)
		if size > 1 {
			e.addCharacter(r, size)
		} else {
			e.strays, e.accented = e.strays+1, false
			_, size = nextUTF8(b)
			size = max(size, 1)
		}
		e.keep(b[:size])
		b, e.previous = b[size:], r
	}
}

func (e *Evidence) addASCII(run []byte) {
	if e.previous >= utf8.RuneSelf {
		e.keep(run[:1])
	}
	if e.accented && isSmallLetter(rune(run[0])) {
		e.inWords++
	}
	// Many an English page has no other character outside ASCII than that of "© 2027".
	e.typography = e.typography || e.previous == '©' && (run[0] == ' ' || ascii.IsDigit(run[0]))
	e.previous, e.accented = rune(run[len(run)-1]), false
}

func isSmallLetter(r rune) bool { return 'a' <= r && r <= 'z' }

func (e *Evidence) addCharacter(r rune, size int) {
	e.characters++
	e.accented = 'À' <= r && r <= 'ž' && isSmallLetter(e.previous)
	// These start with E2 80 to E2 84 or with F0 9F, which begin no word in any legacy encoding.
	e.typography = e.typography || 0x2000 <= r && r <= '™' || 0x1F300 <= r && r <= 0x1FAFF
	if e.tails < enoughTails && !isRare(r) && !slices.Contains(e.different[:e.count], r) {
		e.different[e.count] = r
		e.count++
		e.tails += size - 1
	}
}

// isRare reports whether r is in a block that real text seldom uses, but that
// common Chinese and Korean syllables spell.
func isRare(r rune) bool { return 0x180 <= r && r < 0x380 || 0x460 <= r && r < 0x530 }

func (e *Evidence) keep(b []byte) { e.sampleSize += copy(e.sample[e.sampleSize:], b) }

// Empty reports whether all bytes were ASCII.
func (e *Evidence) Empty() bool { return e.characters+e.strays == 0 }

// Valid reports whether there were bytes outside ASCII, and all were valid UTF-8.
func (e *Evidence) Valid() bool { return e.characters > 0 && e.strays == 0 }

// MostlyInvalid reports whether strays outnumber characters, as in legacy text.
func (e *Evidence) MostlyInvalid() bool { return e.strays > e.characters }

// Final reports whether later bytes can no longer change the result.
func (e *Evidence) Final() bool {
	return e.strays-e.characters >= finalStrays || e.characters-strayCost*e.strays >= finalCharacters && e.BeatsAny()
}

// BeatsAny reports whether the bytes are plainly UTF-8 whichever encoding the page declares.
func (e *Evidence) BeatsAny() bool {
	return (e.tails >= enoughTails || e.inWords >= enoughInWords || e.typography) && e.characters >= strayCost*e.strays
}

// Beats reports whether the bytes are plainly UTF-8 and not the legacy encoding.
func (e *Evidence) Beats(legacy Encoding) bool {
	switch {
	case legacy == Windows1252:
		return e.characters > westernStrayCost*e.strays
	case e.BeatsAny():
		return true
	}
	return e.Valid() && e.isNonsenseIn(legacy)
}

// isNonsenseIn reports whether the bytes, too few to rule out chance by their
// number, could not be text in a legacy encoding.
func (e *Evidence) isNonsenseIn(legacy Encoding) bool {
	decoder := legacy.NewDecoder()
	text := decoder.Append(nil, slices.Clone(e.sample[:e.sampleSize]), false)
	if decoder.invalid || slices.ContainsFunc([]rune(string(text)), isNoText) {
		return true
	}
	if legacy.isDoubleByte() || legacy == Windows874 {
		return false // nearly every pair of bytes is a syllable
	}
	// "©" and "é" become a capital and a sign, such as "Â©" and "Г©".
	return slices.ContainsFunc(e.different[:e.count], func(r rune) bool {
		if r > unicode.MaxLatin1 {
			return false
		}
		second, _ := utf8.DecodeLastRune(legacy.Decode(utf8.AppendRune(nil, r)))
		return !unicode.In(second, unicode.Letter, unicode.Mark)
	})
}

// isNoText reports whether r is a C1 control or for private use.
func isNoText(r rune) bool { return 0x80 <= r && r <= 0x9F || unicode.Is(unicode.Co, r) }
