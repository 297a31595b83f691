package formula

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/namu-html/namu/internal/base/ascii"
)

// texWriter spells a formula as TeX.
type texWriter struct {
	out          []byte
	afterCommand bool // a letter must not touch what out ends in
}

func texOf(n *node) string {
	var w texWriter
	w.node(n)
	return tidy(string(w.out))
}

func (w *texWriter) write(s string) {
	if s == "" {
		return
	}
	if w.afterCommand && (ascii.IsAlphanumeric(s[0]) || s[0] >= utf8.RuneSelf) {
		w.out = append(w.out, ' ')
	}
	w.out = append(w.out, s...)
	w.afterCommand = s[0] == '\\' && ascii.IsAlpha(s[len(s)-1])
}

// command writes a command and its arguments.
func (w *texWriter) command(command string, arguments ...*node) {
	w.write(command)
	for _, n := range arguments {
		w.write("{")
		w.node(n)
		w.write("}")
	}
}

func (w *texWriter) node(n *node) {
	switch n.kind {
	case "mi", "mn", "mo":
		w.token(n)
	case "mtext":
		w.text(n.text)
	case "mspace":
		w.write(`\quad`)
	case "mfrac":
		if n.noRule {
			w.command(`\genfrac{}{}{0pt}{}`, n.part(0), n.part(1))
		} else {
			w.command(`\frac`, n.part(0), n.part(1))
		}
	case "msqrt":
		w.command(`\sqrt`, &node{parts: n.parts})
	case "mroot":
		w.write(`\sqrt[`)
		w.node(n.part(1))
		w.command("]", n.part(0))
	case "msub", "msup", "msubsup":
		w.scripts(n)
	case "munder", "mover", "munderover":
		w.stacked(n)
	case "mmultiscripts":
		w.multiscripts(n)
	case "mtable":
		w.table(n, "matrix")
	case "menclose":
		w.command(enclosureOf(n.variant), &node{parts: n.parts})
	default:
		w.row(n.parts)
	}
}

func (w *texWriter) row(parts []node) {
	if len(parts) >= 2 && parts[0].core().kind == "mo" {
		fences, inner := parts[0].core().text, parts[1].core()
		if len(parts) == 3 {
			fences += cmp.Or(parts[2].core().text, "?")
		} else if len(parts) > 2 {
			fences = ""
		}
		if environment := environments[fences]; environment != "" && inner.kind == "mtable" {
			w.table(inner, environment)
			return
		}
		if fences == "()" && inner.kind == "mfrac" && inner.noRule {
			w.command(`\binom`, inner.part(0), inner.part(1))
			return
		}
	}
	grows := isFenced(&node{kind: "mrow", parts: parts}) && slices.ContainsFunc(parts, isTall)
	for i := range parts {
		switch {
		case grows && i == 0:
			w.write(`\left`)
		case grows && i == len(parts)-1:
			w.write(`\right`)
		}
		if i > 0 && parts[i].kind == "mn" && parts[i-1].kind == "mn" {
			w.write(`\,`)
		}
		w.node(&parts[i])
	}
}

// isTall reports whether the brackets around a part have to grow with it.
func isTall(n node) bool {
	tall := func(n node) bool {
		kind := n.core().kind
		return kind == "mfrac" || kind == "mtable" || kind == "munderover"
	}
	return tall(n) || slices.ContainsFunc(n.core().parts, tall)
}

func (w *texWriter) token(n *node) {
	font := fonts[n.variant]
	switch long := len(n.text) > 1 && strings.Trim(ascii.Lower(n.text), "abcdefghijklmnopqrstuvwxyz") == ""; {
	case long && slices.Contains(functions, n.text):
		w.write(`\` + n.text)
		return
	case long && n.kind == "mo":
		font = `\operatorname`
	case font == "" && (long || n.variant == "normal" && len(n.text) == 1 && ascii.IsAlpha(n.text[0])):
		font = `\mathrm`
	}
	if font != "" {
		w.write(font + "{")
		defer w.write("}")
	}
	for _, r := range n.text {
		if command, ok := symbols[r]; ok {
			w.write(command)
		} else {
			w.write(string(r))
		}
	}
}

var textEscapes = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "%", `\%`, "#", `\#`,
	"&", `\&`, "_", `\_`, "^", `\^{}`, "~", `\~{}`)

func (w *texWriter) text(s string) {
	if strings.TrimSpace(s) != "" {
		w.write(`\text{` + textEscapes.Replace(s) + "}")
	} else if s != "" {
		w.write(`\ `)
	}
}

// base writes what scripts are attached to.
func (w *texWriter) base(n *node) {
	n = n.core()
	if fenced := len(n.parts) > 1 && isFenced(n); n.isToken() && n.text != "" || fenced {
		w.node(n)
	} else {
		w.command("", n)
	}
}

func (w *texWriter) script(sign string, n *node) {
	switch n = n.core(); {
	case n.text == "" && len(n.parts) == 0:
	case sign == "^" && isPrimes(n.text):
		w.write(primes.Replace(n.text))
	case len(n.text) == 1 && ascii.IsAlphanumeric(n.text[0]) && n.kind != "mtext" && n.variant == "":
		w.write(sign + n.text)
		w.afterCommand = true // TeX reads x^2y rightly, but people do not
	default:
		w.command(sign, n)
	}
}

func (w *texWriter) scripts(n *node) {
	w.base(n.part(0))
	below, above := n.scripts()
	w.script("_", below)
	w.script("^", above)
}

// scripts returns what stands below and above the base. Either may be empty.
func (n *node) scripts() (below, above *node) {
	switch none := n.part(len(n.parts)); n.kind {
	case "msup", "mover":
		return none, n.part(1)
	case "msub", "munder":
		return n.part(1), none
	}
	return n.part(1), n.part(2)
}

func (w *texWriter) stacked(n *node) {
	base := n.part(0).core()
	switch accent := accentOf(n); {
	case accent != "":
		w.command(`\`+accent, base)
	case takesLimits(base):
		w.scripts(n)
	case n.kind == "mover":
		w.command(`\overset`, n.part(1), base)
	case n.kind == "munder":
		w.command(`\underset`, n.part(1), base)
	default:
		w.command(`\overset`, n.part(2), &node{kind: "munder", parts: []node{*base, *n.part(1)}})
	}
}

func (w *texWriter) multiscripts(n *node) {
	after, before := n.multiscripts()
	pairs := func(scripts []node, attached bool) {
		for i := range scripts {
			if i%2 == 0 && (i > 0 || !attached) {
				w.write("{}")
			}
			w.script("_^"[i%2:][:1], &scripts[i])
		}
	}
	pairs(before, false)
	w.base(n.part(0))
	pairs(after, true)
}

// multiscripts returns the scripts on each side of the base, in pairs of a lower and an upper one.
func (n *node) multiscripts() (after, before []node) {
	after = n.parts[min(len(n.parts), 1):]
	if i := slices.IndexFunc(after, func(n node) bool { return n.kind == "mprescripts" }); i >= 0 {
		return after[:i], after[i+1:]
	}
	return after, nil
}

func (w *texWriter) table(n *node, environment string) {
	w.write(`\begin{` + environment + "}")
	for y := range n.parts {
		if y > 0 {
			w.write(` \\ `)
		}
		for x, cell := range n.parts[y].cells() {
			if x > 0 {
				w.write(" & ")
			}
			w.node(&cell)
		}
	}
	w.write(`\end{` + environment + "}")
}

// cells returns those of a table's row, with an equation's label last.
func (n *node) cells() []node {
	switch {
	case n.kind == "mlabeledtr" && len(n.parts) > 1:
		return append(slices.Clone(n.parts[1:]), n.parts[0])
	case n.kind == "mtr":
		return n.parts
	}
	return []node{*n}
}
