package formula

// Setup returns a script from which [NotationOf] learns this notation, for a
// document that has a page's text without its scripts.
func (n Notation) Setup() string {
	switch n {
	case Brackets:
		return `MathJax = {}`
	case WithDollars:
		return `MathJax = {tex: {inlineMath: [['$', '$'], ['\\(', '\\)']]}}`
	}
	return ""
}
