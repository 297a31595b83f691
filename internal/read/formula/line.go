package formula

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// lineOf spells a formula as plain text.
func lineOf(n *node) string { return strings.Join(strings.Fields(spell(n)), " ") }

func spell(n *node) string {
	switch n.kind {
	case "mi", "mn", "mo", "mtext":
		if i := strings.Index("CHNPQRZ", n.text); n.variant == "double-struck" && len(n.text) == 1 && i >= 0 {
			return string([]rune("ℂℍℕℙℚℝℤ")[i])
		}
		return n.text
	case "mspace":
		return " "
	case "mfrac":
		if n.noRule {
			return spell(n.part(0)) + "; " + spell(n.part(1))
		}
		return operand(n.part(0), true) + "/" + operand(n.part(1), true)
	case "msqrt":
		return "√" + operand(&node{kind: "mrow", parts: n.parts}, false)
	case "mroot":
		return operand(n.part(0), false) + "^(1/" + operand(n.part(1), false) + ")"
	case "msub", "msup", "msubsup", "munder", "mover", "munderover":
		if accent := accentOf(n); accent != "" {
			return accent + "(" + spell(n.part(0)) + ")"
		}
		below, above := n.scripts()
		return operand(n.part(0), n.part(0).core().kind == "msub") + script("_", below) + script("^", above)
	case "mmultiscripts":
		after, before := n.multiscripts()
		if len(before) > 0 {
			return "(" + scriptPairs(before) + " " + operand(n.part(0), false) + scriptPairs(after) + ")"
		}
		return operand(n.part(0), false) + scriptPairs(after)
	case "mtable":
		return spellTable(n)
	case "menclose":
		return enclosureOf(n.variant)[1:] + "(" + spellRow(n.parts) + ")"
	}
	return spellRow(n.parts)
}

// operand returns a part in brackets, unless it is plainly one piece. A power
// is one where it binds more tightly than what it is an operand of.
func operand(n *node, powerIsOne bool) string {
	n = n.core()
	s := strings.TrimSpace(spell(n))
	switch {
	case s == "", isFenced(n), accentOf(n) != "", powerIsOne && strings.HasPrefix(n.kind, "msu"):
	case n.isToken() && (utf8.RuneCountInString(s) == 1 || isWord(s) || isNumber(s)):
	default:
		return "(" + s + ")"
	}
	return s
}

func script(sign string, n *node) string {
	s := operand(n, false)
	if text := n.core().text; sign == "^" && (isPrimes(text) || text == "°") {
		return text
	}
	if s == "" {
		return ""
	}
	return sign + s
}

func scriptPairs(scripts []node) string {
	var s strings.Builder
	for i := range scripts {
		s.WriteString(script("_^"[i%2:][:1], &scripts[i]))
	}
	return s.String()
}

func spellRow(parts []node) string {
	var line strings.Builder
	var before *node
	var last rune
	for i := range parts {
		n := parts[i].core()
		s := spell(n)
		if s == "" {
			continue
		}
		switch {
		case n.kind == "mfrac" && !n.noRule && (!bindsLoosely(parts, i-1, "([{") || !bindsLoosely(parts, i+1, ")]}")):
			s = "(" + s + ")"
		case n.kind != "mtable", len(parts) == 1:
		case last == '{' && (i+1 == len(parts) || parts[i+1].core().text != "}"): // the cases of a definition
			s += "}"
		case !strings.ContainsRune("([{|∣‖∥", last):
			s = "[" + s + "]"
		}
		if first, _ := utf8.DecodeRuneInString(s); before != nil && needsSpace(before, n, last, first) {
			line.WriteByte(' ')
		}
		line.WriteString(s)
		before = n
		last, _ = utf8.DecodeLastRuneInString(s)
	}
	return line.String()
}

// bindsLoosely reports whether a fraction beside this part needs no brackets.
func bindsLoosely(parts []node, i int, brackets string) bool {
	if i < 0 || i == len(parts) {
		return true
	}
	n := parts[i].core()
	return n.kind == "mspace" || n.text != "" && strings.Contains("+-−±∓=≠≈≡<>≤≥→,.;"+brackets, n.text)
}

// needsSpace reports whether two parts would read as one without it, as in
// "sin x", "2 3" and "x^2 y".
func needsSpace(before, after *node, last, first rune) bool {
	for before.kind == "mrow" && len(before.parts) > 0 {
		before = &before.parts[len(before.parts)-1]
	}
	isName := func(n *node) bool {
		if !n.isToken() && len(n.parts) > 0 {
			n = n.parts[0].core()
		}
		return n.kind == "mtext" || utf8.RuneCountInString(n.text) > 1 && isWord(n.text)
	}
	switch {
	case !isWordRune(first):
		return false
	case !before.isToken():
		return before.kind != "mspace"
	}
	return isWordRune(last) && (unicode.IsDigit(first) || isName(before) || isName(after))
}

func spellTable(n *node) string {
	var line strings.Builder
	for y := range n.parts {
		if y > 0 {
			line.WriteString("; ")
		}
		start := line.Len()
		for _, cell := range n.parts[y].cells() {
			s := strings.TrimSpace(spell(&cell))
			// The columns of aligned equations only place the signs below each other.
			if first, _ := utf8.DecodeRuneInString(s); line.Len() > start && s != "" && !strings.ContainsRune("=≠≈≡<>≤≥", first) {
				line.WriteString(", ")
			}
			line.WriteString(s)
		}
	}
	return line.String()
}

// isFenced reports whether a node is a row within one pair of brackets.
func isFenced(n *node) bool {
	if n.kind != "mrow" || len(n.parts) < 2 {
		return false
	}
	depth := 0
	for i := range n.parts {
		switch n.parts[i].core().text {
		case "(", "[", "{", "⟨":
			depth++
		case ")", "]", "}", "⟩":
			depth--
		}
		if depth <= 0 {
			return i == len(n.parts)-1
		}
	}
	return false
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isNumber(s string) bool { return strings.Trim(s, "0123456789.") == "" }
