package xpath

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	engine "github.com/antchfx/xpath"

	"github.com/namu-html/namu/internal/base/ascii"
)

// compile refuses or amends what the engine would silently get wrong.
func compile(expr string) (*engine.Expr, error) {
	if ascii.TrimSpace(expr) == "" {
		return nil, errors.New("the expression is empty")
	}
	pairs, _, err := parentheses(expr)
	if err != nil {
		return nil, err
	}
	if _, err := engine.Compile(expr); err != nil {
		return nil, err
	}
	// The engine ignores whatever follows a whole expression, but not in parentheses.
	if _, err := engine.Compile("(" + expr + ")"); err != nil {
		return nil, errors.New("unexpected text after the expression")
	}
	var amended strings.Builder
	copied := 0
	for _, p := range pairs {
		switch lastName(expr[:p.open]) {
		case "processing-instruction":
			return nil, errors.New("processing-instruction() is not supported")
		case "", "and", "or", "div", "mod":
			// In (path)[2] the engine counts nodes as it finds them, but it puts a
			// union in tree order. One step, as in //a, is in order already.
			filtered := strings.HasPrefix(ascii.TrimSpace(expr[p.close+1:]), "[")
			if filtered && strings.ContainsAny(strings.TrimLeft(expr[p.open+1:p.close], "./ "), "/:") {
				amended.WriteString(expr[copied:p.close] + " | /..")
				copied = p.close
			}
		}
	}
	return engine.Compile(amended.String() + expr[copied:])
}

// lastName returns the name that s ends with, or "".
func lastName(s string) string {
	s = ascii.TrimSpace(s)
	return s[len(strings.TrimRight(s, "abcdefghijklmnopqrstuvwxyz-")):]
}

type pair struct{ open, close int }

// parentheses returns where they stand, in the order that they close, and where
// the bars outside them do. It fails on brackets and quotes that do not pair up.
func parentheses(expr string) (pairs []pair, bars []int, err error) {
	const openers, closers = `(["'`, `)]"'`
	at := func(i int, problem string) error {
		return fmt.Errorf("the %c at column %d %s", expr[i], utf8.RuneCountInString(expr[:i])+1, problem)
	}
	var open []int
	for i := range len(expr) {
		var closer byte
		if len(open) > 0 {
			closer = closers[strings.IndexByte(openers, expr[open[len(open)-1]])]
		}
		switch c := expr[i]; {
		case c == 0:
			return nil, nil, errors.New("the expression holds a NUL")
		case c == closer:
			if c == ')' {
				pairs = append(pairs, pair{open[len(open)-1], i})
			}
			open = open[:len(open)-1]
		case closer == '"' || closer == '\'':
		case strings.IndexByte(openers, c) >= 0:
			open = append(open, i)
		case c == '|' && len(open) == 0:
			bars = append(bars, i)
		case c == ')' || c == ']':
			return nil, nil, at(i, "closes nothing")
		}
	}
	if len(open) > 0 {
		return nil, nil, at(open[len(open)-1], "is never closed")
	}
	return pairs, bars, nil
}

// branches returns the operands of an expression that may be a union, or nil.
// The engine sorts a union by counting each node's siblings, which is quadratic.
func branches(expr string) (operands []*Expr) {
	_, bars, _ := parentheses(expr)
	if len(bars) == 0 {
		return nil
	}
	start := 0
	for _, end := range append(bars, len(expr)) {
		operand, err := Compile(expr[start:end])
		if err != nil {
			return nil
		}
		operands, start = append(operands, operand), end+1
	}
	return operands
}
