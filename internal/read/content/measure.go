package content

import (
	"strings"
	"unicode/utf8"
)

// A text is measured with one addition a byte: each entry of byteCounts packs
// what the byte adds to five counters.
const (
	sizeUnit = 1 << (12 * iota)
	stopUnit
	digitUnit
	priceUnit
	wideUnit // the first byte of a character that may be punctuation or a currency sign

	counterMask = 1<<12 - 1
	// A character of Chinese, Japanese or Korean says about as much as three letters.
	ideographSize = 3
	mostAtOnce    = counterMask / ideographSize
)

var byteCounts = func() (table [256]uint64) {
	for c := '!'; c <= '~'; c++ {
		table[c] = sizeUnit
	}
	for c := 0xC3; c <= 0xF4; c++ { // C2 starts the no-break space, and signs
		table[c] = sizeUnit
	}
	for c := 0xE4; c <= 0xED; c++ {
		table[c] = ideographSize * sizeUnit
	}
	table[0xE3] = 2 * sizeUnit // kana
	for _, c := range ".,;!?" {
		table[c] += stopUnit
	}
	for c := '0'; c <= '9'; c++ {
		table[c] += digitUnit
	}
	table['$'] += priceUnit
	for _, c := range []byte{0xC2, 0xD8, 0xDB, 0xE0, 0xE2, 0xE3, 0xEF} {
		table[c] += wideUnit
	}
	return table
}()

// measure adds a text to c, and returns its size: its letters, digits and signs.
func (c *counts) measure(text string) (size int32) {
	wide := false
	for rest := text; rest != ""; {
		piece := rest[:min(len(rest), mostAtOnce)]
		var sum uint64
		for i := range len(piece) {
			sum += byteCounts[piece[i]]
		}
		size += int32(sum & counterMask)
		c.stops += int32(sum / stopUnit & counterMask)
		c.digits += int32(sum / digitUnit & counterMask)
		c.prices += int32(sum / priceUnit & counterMask)
		wide = wide || sum >= wideUnit
		rest = rest[len(piece):]
	}
	if wide {
		size -= c.measureWide(text)
	}
	c.size += size
	return size
}

// measureWide counts the signs outside ASCII, and returns the size that was given to spaces.
func (c *counts) measureWide(text string) (spaces int32) {
	for i := range len(text) {
		if byteCounts[text[i]] < wideUnit {
			continue
		}
		switch r, _ := utf8.DecodeRuneInString(text[i:]); r {
		case '。', '、', '，', '．', '！', '？', '；', '،', '؟', '۔', '।':
			c.stops++
		case '€', '£', '¥', '￥', '₩', '₹', '₽':
			c.prices++
		case '\u3000':
			spaces += 2
		case '\u2002', '\u2003', '\u2009', '\u200b', '\u200c', '\u200d', '\u202f', '\ufeff':
			spaces++
		}
	}
	return spaces
}

// ending tells how the last text of a paragraph ends.
func ending(text string) (f flags, cutOff bool) {
	for text != "" {
		r, n := utf8.DecodeLastRuneInString(text)
		switch r {
		case ' ', '\n', '\t', '\u00a0', '\u3000', '"', '\'', ')', ']', '”', '“', '’', '»', '«', '」', '』', '）':
			text = text[:len(text)-n]
			continue
		case '…':
			return 0, true
		case '.', '!', '?', '。', '．', '！', '？', '؟', '۔', '।':
			if strings.HasSuffix(text, "...") {
				return 0, true
			}
			return endsSentence, false
		case ':', '：':
			return endsInColon, false
		}
		break
	}
	return 0, false
}
