package parser

import "io"

// Loan is a reader for namu.Parse that has a parser of its own, and leaves the
// document in that parser's scratch memory until End. A program that is done with
// each page before the next then copies nothing and leaves no garbage.
type Loan struct {
	io.Reader
	parser *Parser
}

// End takes the memory back for the next page. Neither the document nor any
// string from it may be used afterwards.
func (l *Loan) End() {
	if l.Reader = nil; l.parser != nil {
		l.parser.reset()
	}
}

// For is New for an input, which may be a Loan. It returns what to read from.
func For(r io.Reader) (*Parser, io.Reader) {
	loan, ok := r.(*Loan)
	if !ok {
		return New(), r
	}
	if loan.parser == nil {
		loan.parser = new(Parser)
	}
	loan.parser.lent = true
	return loan.parser, loan.Reader
}
