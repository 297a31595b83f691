package charset

// amend enters the characters on which the Encoding Standard and x/text differ.
func (t *table) amend(e Encoding) {
	switch {
	case e == ShiftJIS:
		t.addShiftJISUserArea()
	case !e.isDoubleByte():
		t.addC1Controls()
	}
}

// addC1Controls maps the unassigned bytes below 0xA0 to the controls of the same number.
func (t *table) addC1Controls() {
	for b := rune(0x80); b < 0xA0; b++ {
		if t.singles[b] == 0 {
			t.singles[b] = charOf(b)
		}
	}
}

// addShiftJISUserArea maps the rows that held Japanese carriers' emoji to private use.
func (t *table) addShiftJISUserArea() {
	t.addBlock(0xF040, 0xF9FC, 0xE000)
}

// addBlock numbers a rectangle of pairs row by row, starting at r.
func (t *table) addBlock(first, last uint16, r rune) {
	for lead := first >> 8; lead <= last>>8; lead++ {
		for trail := first & 0xFF; trail <= last&0xFF; trail++ {
			if trail != 0x7F {
				t.pairs[lead&0x7F][trail] = charOf(r)
				r++
			}
		}
	}
}
