// Package charset finds the encoding of a page as the HTML Standard says, and
// converts between it and UTF-8 as the Encoding Standard says.
//
// The character tables are those of golang.org/x/text. Where a sequence ends
// is decided here, because after an error x/text can drop the byte that
// follows, and it does not say where errors are or how offsets moved.
package charset

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// Encoding is one of the encodings of https://encoding.spec.whatwg.org/, or None.
type Encoding uint8

// The encodings, in the standard's order.
const (
	None Encoding = iota
	UTF8
	IBM866
	ISO8859_2
	ISO8859_3
	ISO8859_4
	ISO8859_5
	ISO8859_6
	ISO8859_7
	ISO8859_8
	ISO8859_8I
	ISO8859_10
	ISO8859_13
	ISO8859_14
	ISO8859_15
	ISO8859_16
	KOI8R
	KOI8U
	Macintosh
	Windows874
	Windows1250
	Windows1251
	Windows1252
	Windows1253
	Windows1254
	Windows1255
	Windows1256
	Windows1257
	Windows1258
	MacCyrillic
	GBK
	GB18030
	Big5
	EUCJP
	ISO2022JP
	ShiftJIS
	EUCKR
	Replacement
	UTF16BE
	UTF16LE
	UserDefined
)

// Last is the highest Encoding. UTF8 is the lowest.
const Last = UserDefined

var names = [Last + 1]string{
	UTF8:        "UTF-8",
	IBM866:      "IBM866",
	ISO8859_2:   "ISO-8859-2",
	ISO8859_3:   "ISO-8859-3",
	ISO8859_4:   "ISO-8859-4",
	ISO8859_5:   "ISO-8859-5",
	ISO8859_6:   "ISO-8859-6",
	ISO8859_7:   "ISO-8859-7",
	ISO8859_8:   "ISO-8859-8",
	ISO8859_8I:  "ISO-8859-8-I",
	ISO8859_10:  "ISO-8859-10",
	ISO8859_13:  "ISO-8859-13",
	ISO8859_14:  "ISO-8859-14",
	ISO8859_15:  "ISO-8859-15",
	ISO8859_16:  "ISO-8859-16",
	KOI8R:       "KOI8-R",
	KOI8U:       "KOI8-U",
	Macintosh:   "macintosh",
	Windows874:  "windows-874",
	Windows1250: "windows-1250",
	Windows1251: "windows-1251",
	Windows1252: "windows-1252",
	Windows1253: "windows-1253",
	Windows1254: "windows-1254",
	Windows1255: "windows-1255",
	Windows1256: "windows-1256",
	Windows1257: "windows-1257",
	Windows1258: "windows-1258",
	MacCyrillic: "x-mac-cyrillic",
	GBK:         "GBK",
	GB18030:     "gb18030",
	Big5:        "Big5",
	EUCJP:       "EUC-JP",
	ISO2022JP:   "ISO-2022-JP",
	ShiftJIS:    "Shift_JIS",
	EUCKR:       "EUC-KR",
	Replacement: "replacement",
	UTF16BE:     "UTF-16BE",
	UTF16LE:     "UTF-16LE",
	UserDefined: "x-user-defined",
}

// String returns the standard's name for e, or "" for None.
func (e Encoding) String() string { return names[e] }

// Declared returns what e means when a page names it in its own markup. A
// declaration that was readable as ASCII cannot be in UTF-16.
func (e Encoding) Declared() Encoding {
	switch e {
	case UTF16BE, UTF16LE:
		return UTF8
	case UserDefined:
		return Windows1252
	}
	return e
}

// KeepsASCII reports whether b, which is all ASCII, decodes to itself and
// leaves a decoder in its first state.
func (e Encoding) KeepsASCII(b []byte) bool {
	switch e {
	case UTF16BE, UTF16LE, Replacement:
		return false
	case ISO2022JP:
		return unshiftedPrefix(b) == len(b)
	}
	return true
}

// IsUTF16 reports whether e is UTF-16, in either byte order.
func (e Encoding) IsUTF16() bool { return e == UTF16BE || e == UTF16LE }

func (e Encoding) isDoubleByte() bool { return GBK <= e && e <= EUCKR }

// codec returns the x/text encoding that has the characters of a legacy encoding.
func (e Encoding) codec() encoding.Encoding {
	switch e {
	case GBK:
		return simplifiedchinese.GBK
	case GB18030:
		return simplifiedchinese.GB18030
	case Big5:
		return traditionalchinese.Big5
	case EUCJP:
		return japanese.EUCJP
	case ShiftJIS:
		return japanese.ShiftJIS
	case EUCKR:
		return korean.EUCKR
	}
	return charmaps[e]
}

var charmaps = [Last + 1]*charmap.Charmap{
	IBM866:      charmap.CodePage866,
	ISO8859_2:   charmap.ISO8859_2,
	ISO8859_3:   charmap.ISO8859_3,
	ISO8859_4:   charmap.ISO8859_4,
	ISO8859_5:   charmap.ISO8859_5,
	ISO8859_6:   charmap.ISO8859_6,
	ISO8859_7:   charmap.ISO8859_7,
	ISO8859_8:   charmap.ISO8859_8,
	ISO8859_8I:  charmap.ISO8859_8,
	ISO8859_10:  charmap.ISO8859_10,
	ISO8859_13:  charmap.ISO8859_13,
	ISO8859_14:  charmap.ISO8859_14,
	ISO8859_15:  charmap.ISO8859_15,
	ISO8859_16:  charmap.ISO8859_16,
	KOI8R:       charmap.KOI8R,
	KOI8U:       charmap.KOI8U,
	Macintosh:   charmap.Macintosh,
	Windows874:  charmap.Windows874,
	Windows1250: charmap.Windows1250,
	Windows1251: charmap.Windows1251,
	Windows1252: charmap.Windows1252,
	Windows1253: charmap.Windows1253,
	Windows1254: charmap.Windows1254,
	Windows1255: charmap.Windows1255,
	Windows1256: charmap.Windows1256,
	Windows1257: charmap.Windows1257,
	Windows1258: charmap.Windows1258,
	MacCyrillic: charmap.MacintoshCyrillic,
	UserDefined: charmap.XUserDefined,
}
