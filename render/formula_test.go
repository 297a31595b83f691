package render_test

import (
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/render"
)

// expand spells out the tokens of MathML: "x", "2" and "+" between spaces.
func expand(short string) string {
	var markup strings.Builder
	for word := range strings.FieldsSeq(short) {
		switch c := word[0]; {
		case c == '<':
			markup.WriteString(strings.ReplaceAll(word, "·", " "))
		case c >= '0' && c <= '9':
			markup.WriteString("<mn>" + word + "</mn>")
		case c >= 'A' && c <= 'Z', c >= 'a' && c <= 'z':
			markup.WriteString("<mi>" + word + "</mi>")
		default:
			markup.WriteString("<mo>" + word + "</mo>")
		}
	}
	return "<math>" + markup.String() + "</math>"
}

func TestMathML(t *testing.T) {
	const matrix = "<mtable><mtr><mtd> a </mtd><mtd> b </mtd></mtr><mtr><mtd> c </mtd><mtd> d </mtd></mtr></mtable>"
	for _, c := range [][3]string{
		{"<mfrac><mrow> a + b </mrow> 2 </mfrac>", `\frac{a+b}{2}`, "(a+b)/2"},
		{"3 <mfrac> 1 2 </mfrac> = <mfrac> 1 <mfrac> a b </mfrac></mfrac>", `3\frac{1}{2}=\frac{1}{\frac{a}{b}}`, "3(1/2)=1/(a/b)"},
		{"<msup> 10 <mrow> − 12 </mrow></msup><msup> x 2 </msup> y", `10^{-12}x^2 y`, "10^(−12) x^2 y"},
		{"<msup><mrow> ( <mfrac> a b </mfrac> ) </mrow> 2 </msup>", `\left(\frac{a}{b}\right)^2`, "(a/b)^2"},
		{"<msup><mrow> a + b </mrow> 2 </msup>", `{a+b}^2`, "(a+b)^2"},
		{"<msqrt> x + 1 </msqrt> ± <mroot> y 3 </mroot>", `\sqrt{x+1}\pm\sqrt[3]{y}`, "√(x+1)±y^(1/3)"},
		{"<munderover> ∑ <mrow> i = 1 </mrow> n </munderover><msubsup> x i 2 </msubsup>", `\sum_{i=1}^n x_i^2`, "∑_(i=1)^n x_i^2"},
		{"sin &#x2061; θ ≤ <mover> v → </mover> + <msup> f ′ </msup>", `\sin\theta\leq\vec{v}+f'`, "sin θ≤vec(v)+f′"},
		{"<mfenced> a b </mfenced><mi·mathvariant=double-struck>R</mi><mtext>if·5%</mtext>", `(a,b)\mathbb{R}\text{if 5\%}`, "(a,b)ℝ if 5%"},
		{"( " + matrix + " )", `\begin{pmatrix}a & b \\ c & d\end{pmatrix}`, "(a, b; c, d)"},
		{"{ " + matrix, `\begin{cases}a & b \\ c & d\end{cases}`, "{a, b; c, d}"},
		{"( <mfrac·linethickness=0> n k </mfrac> )", `\binom{n}{k}`, "(n; k)"},
		{"<mmultiscripts> C <mprescripts></mprescripts> 6 14 </mmultiscripts>", `{}_6^{14}C`, "(_6^14 C)"},
		{"<semantics> x <annotation·encoding=text/plain>no</annotation></semantics><mphantom> no </mphantom>", "x", "x"},
		{"<mfrac></mfrac><msubsup> x </msubsup>", `\frac{}{}x`, "(/) x"},
	} {
		examples{{expand(c[0]), "$" + c[1] + "$\n"}}.run(t, markdown(t))
		examples{{expand(c[0]), c[2]}}.run(t, render.Text)
	}
}

func TestAFormulaComesOnce(t *testing.T) {
	const (
		power     = "<msup><mi>x</mi><mn>2</mn></msup>"
		annotated = "<math><semantics>" + power + "<annotation encoding=application/x-tex>{\\displaystyle x^2}</annotation></semantics></math>"
		glyphs    = "<mjx-math><mjx-msup><mjx-mi><mjx-c class='mjx-c1D465 TEX-I'></mjx-c></mjx-mi><mjx-script><mjx-mn><mjx-c class=mjx-c32></mjx-c></mjx-mn></mjx-script></mjx-msup></mjx-math>"
	)
	for _, formula := range []string{
		"<span class=katex><span class=katex-mathml>" + annotated + "</span><span class=katex-html>x2</span></span>",
		"<span class=katex><span class='mord mathnormal'>x</span><span class=msupsub><span class=vlist-t><span class=vlist><span>2</span></span></span></span></span>",
		"<span class=mwe-math-element><span style=display:none>" + annotated + "</span><img src=f.svg alt=x^2></span>",
		"<span class=mwe-math-element><img src=f.svg alt='{\\displaystyle x^2}'></span>",
		"<span class=MathJax_Preview>x^2</span><span class=MathJax>x2<math>" + power + "</math></span><script type=math/tex>x^2</script>",
		"<span class=MathJax_SVG data-mathml='<math>" + power + "</math>'><svg></svg></span>",
		"<script type=math/mml><math>" + power + "</math></script>",
		"<mjx-container class=MathJax>" + glyphs + "<mjx-assistive-mml><math>" + power + "</math></mjx-assistive-mml></mjx-container>",
		"<mjx-container class=MathJax>" + glyphs + "</mjx-container>",
		"<mjx-container><svg><g data-mml-node=msup><g data-mml-node=mi><use data-c=1D465 /></g><g data-mml-node=mn><use data-c=32 /></g></g></svg></mjx-container>",
		`<span class="math inline">\(x^2\)</span>`,
		"<span style=display:none>" + annotated + "</span><img src=f.svg>",
		"<m:math><m:msup><m:mi>x</m:mi><m:mn>2</m:mn></m:msup></m:math>",
		"<math-renderer>$x^2$</math-renderer>",
		"<img class=latex src=latex.php alt=x^2>",
		`<script src=mathjax.js></script>\(x^2\)`,
		`<script>MathJax = {tex: {inlineMath: [['$', '$']]}}</script>$x^2$`,
	} {
		examples{{"<p>a " + formula + " b", "a $x^2$ b\n"}}.run(t, markdown(t))
		examples{{"<p>a " + formula + " b", "a x^2 b"}}.run(t, render.Text)
		if got := view(t, "<p>a "+formula+" b"); got != "a x^2 b\n" {
			t.Errorf("%s: the view is %q", formula, got)
		}
	}
}

func TestTeXInMarkdown(t *testing.T) {
	tex := func(source string) string { return "<script type=math/tex>" + source + "</script>" }
	examples{
		{"a<math display=block><mi>x</mi></math>b", "a\n\n$$x$$\n\nb\n"},
		{"<script type='math/tex; mode=display'>a % no\n+ b</script>", "$$a + b$$\n"},
		{`<script src=mathjax.js></script>\[a_1\] <code>\(b\)</code> $5 or $6`, "$$a_1$$\n\n`\\(b\\)` $5 or $6\n"},
		{`\(a\) $b$`, `\\(a\\) $b\$` + "\n"},
		{tex("a") + tex("b"), "$a$ $b$\n"},
		{tex(`<img src=x>[a](b) x^*`), `$< img src=x>[a] (b) x^\ast$` + "\n"},
		{tex(`{a}_{i} + b_{j} + c_k`), "${a}_{i} + b _{j} + c_k$\n"},
		{"<table><tr><th>" + tex(`|a| \|b\|`) + "</table>", `| $\vert a\vert \Vert b\Vert$ |` + "\n| --- |\n"},
	}.run(t, markdown(t))
}

func TestWikipediaKeepsItsFormulas(t *testing.T) {
	for _, page := range suite.Pages(t) {
		if page.Name != "r-wikipedia-3.html" {
			continue
		}
		doc, err := namu.ParseBytes(page.Data)
		check(t, err)
		if signs := strings.Count(strings.ReplaceAll(markdown(t)(doc.Body()), "$$", "$"), "$"); signs != 2*66 {
			t.Errorf("got %d dollar signs for 66 formulas", signs)
		}
		return
	}
	t.Error("the corpus lacks the page")
}
