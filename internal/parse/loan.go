package parse

import "io"

// Loan is a reader for namu.Parse that leaves the document in the parser's
// scratch memory until End. A program that is done with each page before the
// next then copies nothing and leaves no garbage.
type Loan struct {
	io.Reader
	parser *Parser
}

// End takes the memory back. Neither the document nor any string from it may
// be used afterwards.
func (l *Loan) End() {
	if p := l.parser; p != nil {
		l.parser, p.lent = nil, false
		p.Release()
	}
}

// source returns the reader to read from, and takes up a Loan.
func (p *Parser) source(r io.Reader) io.Reader {
	loan, ok := r.(*Loan)
	if !ok {
		return r
	}
	loan.parser, p.lent = p, true
	return loan.Reader
}
