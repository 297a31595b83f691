package tokenizer

// AppendReference appends the text of the character reference that source starts
// with. Its size is 0 if the ampersand stands for itself.
func AppendReference(dst []byte, source string, inValue bool) (text []byte, size int) {
	var silent progress
	if inValue {
		return silent.reference(dst, source, 0, valueDecoding)
	}
	return silent.reference(dst, source, 0, dataDecoding)
}
