package formula

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// symbols has the TeX for the characters that are not written as they are.
var symbols = map[rune]string{
	'α': `\alpha`, 'β': `\beta`, 'γ': `\gamma`, 'δ': `\delta`, 'ε': `\varepsilon`, 'ϵ': `\epsilon`,
	'ζ': `\zeta`, 'η': `\eta`, 'θ': `\theta`, 'ϑ': `\vartheta`, 'ι': `\iota`, 'κ': `\kappa`,
	'λ': `\lambda`, 'μ': `\mu`, 'µ': `\mu`, 'ν': `\nu`, 'ξ': `\xi`, 'π': `\pi`,
	'ϖ': `\varpi`, 'ρ': `\rho`, 'ϱ': `\varrho`, 'σ': `\sigma`, 'ς': `\varsigma`, 'τ': `\tau`,
	'υ': `\upsilon`, 'φ': `\varphi`, 'ϕ': `\phi`, 'χ': `\chi`, 'ψ': `\psi`, 'ω': `\omega`,
	'Γ': `\Gamma`, 'Δ': `\Delta`, 'Θ': `\Theta`, 'Λ': `\Lambda`, 'Ξ': `\Xi`, 'Π': `\Pi`,
	'Σ': `\Sigma`, 'Υ': `\Upsilon`, 'Φ': `\Phi`, 'Ψ': `\Psi`, 'Ω': `\Omega`,

	'±': `\pm`, '∓': `\mp`, '×': `\times`, '÷': `\div`, '⋅': `\cdot`, '·': `\cdot`,
	'∗': `\ast`, '⋆': `\star`, '∘': `\circ`, '∙': `\bullet`, '⊕': `\oplus`, '⊖': `\ominus`,
	'⊗': `\otimes`, '⊙': `\odot`, '∩': `\cap`, '∪': `\cup`, '∧': `\wedge`, '∨': `\vee`,
	'∖': `\setminus`, '†': `\dagger`, '‡': `\ddagger`,

	'≤': `\leq`, '≥': `\geq`, '⩽': `\leqslant`, '⩾': `\geqslant`, '≠': `\neq`, '≈': `\approx`,
	'≡': `\equiv`, '∼': `\sim`, '≃': `\simeq`, '≅': `\cong`, '∝': `\propto`, '≪': `\ll`,
	'≫': `\gg`, '≺': `\prec`, '≻': `\succ`, '⪯': `\preceq`, '⪰': `\succeq`, '∈': `\in`,
	'∉': `\notin`, '∋': `\ni`, '⊂': `\subset`, '⊃': `\supset`, '⊆': `\subseteq`, '⊇': `\supseteq`,
	'⊥': `\perp`, '⊤': `\top`, '∥': `\parallel`, '∣': `\mid`, '⊢': `\vdash`, '⊨': `\models`,

	'→': `\to`, '←': `\leftarrow`, '↔': `\leftrightarrow`, '⇒': `\Rightarrow`, '⇐': `\Leftarrow`, '⇔': `\Leftrightarrow`,
	'↦': `\mapsto`, '⟶': `\longrightarrow`, '⟵': `\longleftarrow`, '⟹': `\implies`, '⟺': `\iff`, '↑': `\uparrow`,
	'↓': `\downarrow`, '⇌': `\rightleftharpoons`, '↪': `\hookrightarrow`,

	'∑': `\sum`, '∏': `\prod`, '∐': `\coprod`, '∫': `\int`, '∬': `\iint`, '∭': `\iiint`,
	'∮': `\oint`, '⋃': `\bigcup`, '⋂': `\bigcap`, '⋁': `\bigvee`, '⋀': `\bigwedge`, '⨁': `\bigoplus`,
	'⨂': `\bigotimes`,

	'∞': `\infty`, '∂': `\partial`, '∇': `\nabla`, '∀': `\forall`, '∃': `\exists`, '¬': `\neg`,
	'∅': `\emptyset`, 'ℏ': `\hbar`, 'ℓ': `\ell`, 'ℜ': `\Re`, 'ℑ': `\Im`, 'ℵ': `\aleph`,
	'∠': `\angle`, '△': `\triangle`, '√': `\surd`, '∴': `\therefore`, '∵': `\because`, '…': `\ldots`,
	'⋯': `\cdots`, '⋮': `\vdots`, '⋱': `\ddots`, '⟨': `\langle`, '⟩': `\rangle`, '⌊': `\lfloor`,
	'⌋': `\rfloor`, '⌈': `\lceil`, '⌉': `\rceil`,

	'ℂ': `\mathbb{C}`, 'ℕ': `\mathbb{N}`, 'ℚ': `\mathbb{Q}`, 'ℝ': `\mathbb{R}`, 'ℤ': `\mathbb{Z}`,
	'−': "-", '′': "'", '″': "''", '°': `{}^\circ`, '‖': `\|`, 'ⅆ': "d", 'ⅇ': "e", 'ⅈ': "i",
	'{': `\{`, '}': `\}`, '%': `\%`, '#': `\#`, '&': `\&`, '$': `\$`, '_': `\_`, '^': `\wedge`, '~': `\sim`, '\\': `\backslash`,
}

// functions are the names that TeX has a command for.
var functions = strings.Fields(`arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim
	liminf limsup ln log max min Pr sec sin sinh sup tan tanh`)

// fonts has the command for each value of mathvariant that changes a symbol's meaning.
var fonts = map[string]string{
	"bold": `\mathbf`, "bold-italic": `\boldsymbol`, "double-struck": `\mathbb`, "script": `\mathcal`,
	"fraktur": `\mathfrak`, "sans-serif": `\mathsf`, "monospace": `\mathtt`,
}

// environments has the name for a table between each pair of brackets.
var environments = map[string]string{
	"()": "pmatrix", "[]": "bmatrix", "{}": "Bmatrix", "||": "vmatrix", "∣∣": "vmatrix", "‖‖": "Vmatrix", "∥∥": "Vmatrix", "{": "cases",
}

var accentsAbove = map[string]string{
	"^": "hat", "ˆ": "hat", "\u0302": "hat", "~": "tilde", "˜": "tilde", "\u0303": "tilde", "ˇ": "check", "˘": "breve",
	"¯": "overline", "‾": "overline", "―": "overline", "–": "overline", "_": "overline", "\u0305": "overline", "ˉ": "bar", "\u0304": "bar",
	"→": "vec", "\u20d7": "vec", "˙": "dot", ".": "dot", "\u0307": "dot", "¨": "ddot", "\u0308": "ddot", "´": "acute", "⏞": "overbrace",
}

var accentsBelow = map[string]string{
	"_": "underline", "¯": "underline", "‾": "underline", "―": "underline", "–": "underline", "\u0332": "underline", "⏟": "underbrace",
}

// accentOf returns the name of the accent that a node puts on its base, or "".
func accentOf(n *node) string {
	switch n.kind {
	case "mover":
		return accentsAbove[n.part(1).core().text]
	case "munder":
		return accentsBelow[n.part(1).core().text]
	}
	return ""
}

// takesLimits reports whether TeX sets the scripts of a base below and above it.
func takesLimits(base *node) bool {
	r, _ := utf8.DecodeRuneInString(base.text)
	return strings.ContainsRune("∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂", r) || slices.Contains(functions, base.text) || strings.HasSuffix(accentOf(base), "brace")
}

// enclosureOf returns the command for the notation of an menclose element.
func enclosureOf(notation string) string {
	switch {
	case strings.Contains(notation, "strike"):
		return `\cancel`
	case notation == "radical":
		return `\sqrt`
	case notation == "top":
		return `\overline`
	case notation == "bottom":
		return `\underline`
	}
	return `\boxed`
}

var primes = strings.NewReplacer("′", "'", "″", "''", "‴", "'''")

func isPrimes(s string) bool { return s != "" && strings.Trim(s, "'′″‴") == "" }
