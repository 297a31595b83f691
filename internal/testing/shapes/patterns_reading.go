package shapes

func init() { content = append(content, reading...) }

// reading has what makes a reader's walk look ahead, back or up.
var reading = []Shape{
	{"deep-hidden", "{<div hidden><p>x}"},
	{"many-hidden", "{<div hidden>x</div><i></i>}"},
	{"deep-panels", "{<div role=tabpanel hidden>x}"},
	{"deep-scripts", "{1<sup><q><rt>}x"},
	{"deep-fractions", "<math>{<mfrac><mi>x</mi>}"},
	{"deep-drawings", "{<span class=katex><span class=mfrac>x}"},
	{"many-formulas", "{<script type=math/mml><math><mi>x</script><span class=MathJax></span>}"},
	{"open-tex", `<script src=mathjax></script>{\( \[ $$ \begin }`},
	{"deep-gutters", "<pre>{<span class=lineno>1}x"},
	{"deep-listings", "{<table><tr><td class=gutter>1<td class=code>}x"},
	{"many-listings", "<div class='{language }'>{<pre>x</pre>}"},
	{"many-twins", "{<noscript><img src=a></noscript><img data-src=a>}"},
	{"deep-terms", "{<dl><dt>x<dd>}"},
	{"deep-reversed", "{<ol reversed type=i><li>x}"},
	{"many-links", "<base href=http://a/>{<p><a href=#>x</a>}"},
	{"deep-leaves", "{<div>}{<a href=#>x</a>}"},
	{"long-header", "<table><thead><tr><th colspan=1000>{xxxxxxxx}<tr>{<th>x}"},
}
