package render_test

import (
	"testing"

	"github.com/namu-html/namu/render"
)

// Each page has the same three lines, as one highlighter or site writes them.
func TestHighlightedCode(t *testing.T) {
	const code = "if a:\n\n  7"
	for tool, page := range map[string]string{
		"Chroma": "<pre class=chroma><code data-lang=python><span class=line style=display:flex><span class=ln>1</span><span class=cl><span>if</span> a:\n</span></span>" +
			"<span class=line style=display:flex><span class=ln>2</span><span class=cl>\n</span></span><span class=line><span class=ln>3</span><span class=cl>  7\n</span></span></code></pre>",
		"Chroma's table": "<table class=lntable><tr><td class=lntd><pre><code><span class=lnt>1\n</span><span class=lnt>2\n</span></code></pre>" +
			"<td class=lntd><pre><code class=language-python>" + code + "</code></pre></table>",
		"Chroma without classes": "<pre><code class=language-python><span style=user-select:none>1</span>if a:\n<span style=user-select:none>2</span>\n  7</code></pre>",
		"Pygments in Sphinx":     "<div class='highlight-python notranslate'><div class=highlight><pre><span></span><span class=linenos>1</span>" + code + "</pre></div></div>",
		"Pygments' table": "<div class='language-python highlight'><table class=highlighttable><tr><td class=linenos><div><pre>1\n2\n3</pre></div>" +
			"<td class=code><div><pre>" + code + "</pre></div></table></div>",
		"Rouge": "<div class='language-python highlighter-rouge'><div class=highlight><pre><code><table><tr><td class='rouge-gutter gl'><pre class=lineno>1\n2\n</pre>" +
			"<td class=rouge-code><pre>" + code + "\n</pre></table></code></pre></div></div>",
		"Prism": "<pre class='line-numbers language-python'><code>" + code + "<span class=line-numbers-rows><span></span></span></code><button>Copy</button></pre>",
		"Docusaurus": "<pre class='prism-code language-python'><code><span class=token-line>if a:<br></span><span class=token-line><span>\n</span><br></span>" +
			"<span class=token-line>  7<br></span></code></pre>",
		"Shiki":           "<pre data-language=python><code><span class=line style=display:block>if a:</span>\n<span class=line style=display:block></span>\n<span class=line>  7</span></code></pre>",
		"Shiki in a grid": "<pre><code data-language=python style=display:grid><span data-line>if a:</span>\n<span data-line></span>\n<span data-line>  7</span></code></pre>",
		"VitePress": "<div class='language-python vp-adaptive-theme'><button class=copy></button><span class=lang>python</span><pre><code>" + code + "</code></pre>" +
			"<div class=line-numbers-wrapper><span>1</span><br><span>2</span></div></div>",
		"Expressive Code": "<pre data-language=python><code><div class=ec-line><div class=gutter><div class=ln>1</div></div><div class=code>if a:</div></div>" +
			"<div class=ec-line><div class=code>\n</div></div><div class=ec-line><div class=code>  7</div></div></code></pre>",
		"highlight.js": "<pre><code class='hljs python'><table class=hljs-ln><tr><td class='hljs-ln-line hljs-ln-numbers'><div data-line-number=1></div><td class=hljs-ln-code>if a:" +
			"<tr><td class=hljs-ln-numbers><td><tr><td class=hljs-ln-numbers>3<td>  7</table></code></pre>",
		"GitHub":        "<div class='highlight highlight-source-python'><pre>" + code + "</pre></div>",
		"GitHub's lang": "<pre lang=python><code>" + code + "</code></pre>",
		"a gist": "<table class=highlight data-tagsearch-lang=Python>\n<tr>\n<td class='blob-num js-line-number'></td>\n<td class=blob-code>if a:</td>\n<tr><td class=blob-num><td class=blob-code>\n</td>" +
			"<tr><td class=blob-num><td class=blob-code>  7</table>",
		"pandoc": "<div class=sourceCode><pre class='sourceCode numberSource python numberLines'><code class='sourceCode python'><span id=cb1-1 style=display:inline-block><a href=#cb1-1></a>if a:</span>\n" +
			"<span></span>\n<span>  7</span></code></pre></div>",
		"Hexo": "<figure class='highlight python'><table><tr><td class=gutter><pre><span class=line>1</span><br></pre>" +
			"<td class=code><pre><span class=line>if a:</span><br><span class=line></span><br><span class=line>  7</span><br></pre></table></figure>",
		"SyntaxHighlighter": "<div class='syntaxhighlighter python'><table><tr><td class=gutter><div class='line number1'>1</div><td class=code><div class=container>" +
			"<div class=line><code>if</code> <code>a:</code></div>\n<div class=line></div><div class=line><code>&nbsp;&nbsp;</code><code>7</code></div></div></table></div>",
		"a div for each line": "<pre><code class='hljs python'><div>if a:</div><div><br></div><div>  7</div></code></pre>",
		"prettify":            "<pre class='prettyprint lang-python linenums'><ol class=linenums><li>if a:<li><li>  7</ol></pre>",
		"CodeMirror":          "<div class=cm-content data-language=python><div class=cm-line>if a:</div><div class=cm-line><br></div><div class=cm-line>  7</div></div>",
		"no pre":              "<div><code class=language-python>" + code + "</code></div>",
	} {
		t.Run(tool, func(t *testing.T) {
			examples{{page, "```python\n" + code + "\n```\n"}}.run(t, markdown(t))
			examples{{page, code}}.run(t, render.Text)
		})
	}
}

func TestWhatOnlyLooksLikeAHighlighter(t *testing.T) {
	examples{
		{"<pre class=line-numbers>1\n2</pre>", "```\n1\n2\n```\n"},
		{"<pre><code class=line-numbers>1\n2</code></pre>", "```\n1\n2\n```\n"},
		{"<div class=lang-de><pre lang=en class=wide>a</pre></div>", "```\na\n```\n"},
		{"<table><tr><td>1<td><code>a</code><tr><td>2<td><code>b</code></table>", "|  |  |\n| --- | --- |\n| 1 | `a` |\n| 2 | `b` |\n"},
		{"<p>a <code class=language-go>b\nc</code> d", "a `b c` d\n"},
	}.run(t, markdown(t))
}
