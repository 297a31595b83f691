package tokenizer

// AppendReference appends the text of the character reference that source starts with.
// size is the length of the reference in source. If that is 0, the ampersand stands for
// itself and text is to be ignored.
func AppendReference(dst []byte, source string, inValue bool) (text []byte, size int) {
	var silent progress
	if inValue {
		return silent.reference(dst, source, 0, valueDecoding)
	}
	return silent.reference(dst, source, 0, dataDecoding)
}
