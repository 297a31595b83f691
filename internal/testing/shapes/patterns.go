package shapes

// In a pattern, ♯ stands for a # that is no counter.

// The stack of open elements grows with the page.
var deep = []Shape{
	{"deep-div", "{<div>}"},
	{"deep-span", "{<span>}x"},
	{"deep-b", "{<b>}"},
	{"deep-table", "{<table><tr><td>}x"},
	{"deep-template", "{<template>}"},
	{"deep-shadow-root", "{<div><template shadowrootmode=open shadowrootclonable>}"},
	{"deep-li-dd", "{<ul><li><dl><dd>}x"},
	{"deep-button", "{<span>}{<button></button>}"},
	{"deep-stray-end", "{<span>}{</x>}"},
	{"deep-svg-stray-end", "<svg>{<g>}{</x>}"},
	{"deep-svg-html", "{<svg><desc><span>}{</g>}"},
	{"deep-names", "{<x#>}{</x%>}"},
	{"deep-body-end", "{<span>}{</body>x}"},
	{"deep-heading-end", "<h1><object>{<span>}{</h2>}"},
	{"deep-form-end", "{<form><div></form>}"},
	{"deep-foreign-runs", "{<svg><desc><form><svg><g></form>}"},
	{"deep-frameset", "{<frameset>}"},
}

// Each token would walk, compare or rebuild hundreds of entries.
var near = []Shape{
	{"near-stray-end", "«<span>»{</x>}"},
	{"near-svg-stray-end", "<svg>«<g>»{</x>}"},
	{"near-li", "«<div>»{<li></li>}"},
	{"near-reset-mode", "«<div>»{<table></table>}"},
	{"near-noahs-ark", "«<b a b c d e f g h i j k l m n o p z=#>»{<b a b c d e f g h i j k l m n o p z=#></b>}"},
	{"near-adoption", "{<b>«<div>»«</b>»«</div>»}"},
	{"near-adoption-wide", "«<b a=#>»<div>{<br>}«</b></b>»"},
}

// The standard copies something long, or many elements, many times.
var multiplying = []Shape{
	{"near-reconstruct", "<p>«<b a=#>»{<p>x}"},
	{"clone-attrs", "<p><b{ a#}>{<p>x}"},
	{"clone-value", "<p><b a={vvvv}>{<p>x}"},
	{"adoption-value", "<b a={vvvv}>{<div>}{</b>}"},
	{"adoption-square", "{<b a=#>}{<div>}{</b></b></b></b>}"},
}

var formatting = []Shape{
	{"deep-noahs-ark", "{<b a=#>}"},
	{"deep-adoption", "<b>{<div>}{</b>}"},
	{"deep-misnested", "{<b><i><div></b>}"},
	{"adoption-holes", "<b>{<span><span><div>}{</b>}{<i></i>}"},
	{"adoption-long-hole", "{<b>}{<span>}<div>{</b>}"},
	{"adoption-forms", "<b>{<form><div></form>}{</b>}"},
	{"adoption-foreign", "<b>{<div>}<svg>{<g>}{</b>}"},
	{"adoption-out-of-scope", "<b><table>{<span>}{</b>}"},
	{"adoption-fostered", "<table>{<b><div>x</b></div>}"},
	{"links", "{<a><div>}"},
	{"links-behind", "{<b a=#>}{<a></a>}"},
	{"nobr", "{<nobr><p>}"},
	{"noahs-ark-families", "{<b a=#><b a=#><b a=#>}{<b a=%>}"},
	{"noahs-ark-wide", "<b{ a#}><b{ a%}><b{ a#}>{<b></b>}"},
	{"noahs-ark-markers", "{<b><b><b><b><object>}"},
	{"stale-markers", "{<table><td><object></table>}{<b><b><b><b></b></b></b></b>}"},
}

var attributes = []Shape{
	{"attrs-distinct", "<p{ a#}>"},
	{"attrs-duplicate", "<p« a#»{ a1}>"},
	{"attrs-merge", "<body>{<html a#><body a#>}"},
	{"attrs-annotation", "<math><annotation-xml{ a#}>{<x/>}"},
	{"attrs-parent", "<table{ a#}><tr{ a#}>{<td>x}"},
	{"tag-names", "{<x#></x#>}"},
	{"long-host-name", "<x{xxxxxxxx}>{<template shadowrootmode=open></template>}"},
	{"long-parent-name", "<x{xxxx}>{</y>x<br>}"},
}

// One text node or one list of children grows in many steps.
var text = []Shape{
	{"text-pieces", "{x</x>}"},
	{"text-two-nodes", "<table>{xxxxxxxx</x>        </x>}"},
	{"text-brackets", "{<}"},
	{"text-nuls", "{x\x00}"},
	{"text-line-ends", "{\r\r\nx}"},
	{"text-references", "{&amp&notit;&♯x80;&x}"},
	{"text-in-frameset", "<frameset>{x&♯32;}"},
	{"text-in-colgroup", "<template><col>{x\r\n}"},
	{"text-after-body", "{</body> <!---->}"},
	{"cdata-sections", "<svg>{<![CDATA[\x00]]>}"},
	{"instructions", "{<?a#>}<html>{<?a?>}"},
	{"foster-text", "<table>{x<tr>}"},
	{"foster-elements", "<table>{<br>}"},
	{"wide-siblings", "{<p>x}"},
	{"head-reopened", "</head>{<link> }"},
}

// LongTokens are the shapes in which one token is nearly the whole page.
var LongTokens = []Shape{
	{"huge-comment", "<!--{x-<!-->-}-->"},
	{"huge-comment-brackets", "<!--x{<!--x>}-->"},
	{"huge-attribute", `<p a="{x&amp;}">`},
	{"huge-bare-attributes", "<a {b }>"},
	{"huge-name", "<a{B\x00}>"},
	{"huge-script", "<script><!--<script>{</scrip}--></script>"},
	{"huge-plain-script", "<script>{a</scr\r\n}"},
	{"huge-textarea", "<textarea>{&amp</text}"},
	{"huge-text", "{é&amp}"},
	{"huge-charref", "&{a}&♯{9}"},
	{"huge-table-text", "<table>{ }"},
	{"huge-cdata", "<svg><![CDATA[{]}"},
	{"huge-doctype", `<!DOCTYPE a PUBLIC "{b}`},
	{"huge-instruction", "<?a {?}>"},
}

const customSelect = "<select><button><selectedcontent></selectedcontent></button>"

var selects = []Shape{
	{"select-options", customSelect + "{<option>x}"},
	{"select-selected", customSelect + "{<option selected>x}"},
	{"select-copies", "<select>{<selectedcontent></selectedcontent>}<option>{<br><br><br><br>}"},
	{"select-late-copies", "<select><option>{<br><br><br><br>}</option>{<selectedcontent></selectedcontent>}"},
	{"select-wide-group", customSelect + "<optgroup{ a#} disabled>{<option>}"},
	{"select-deep-groups", "<select>{<div>}{<optgroup></optgroup>}<selectedcontent>"},
	{"select-nested", "{<select><option><object>}{<selectedcontent></selectedcontent>}"},
	{"select-patched", customSelect + `{<div>}{<?marker name="#">}</select>{<template for=%><option selected>x</template>}`},
}

var patches = []Shape{
	{"patch-in-order", `{<p><?marker name="#"></p>}{<template for=#>x</template>}`},
	{"patch-reversed", `{<p><?marker name="#"></p>}{<template for=%>x</template>}`},
	{"patch-same-name", `{<p><?marker name="a"></p>}{<template for=a>x</template>}`},
	{"patch-again", `<?marker name="a">{<template for=a><p>x</p><?marker name="a"></template>}`},
	{"patch-deeper", `<?marker name="a">{<template for=a><div><?marker name="a"><?marker name="a"></template>}`},
	{"patch-nested", `<?marker name="a">{<template for=a><div><?marker name="a">}{</template>}`},
	{"patch-deep", `{<div><?marker name="#">}{</div>}{<template for=%>x</template>}`},
	{"patch-missing", `{<br><?marker name="a">}{<template for=#></template>}`},
	{"patch-out-of-scope", `{<?marker name="a"><?marker name="#">}{<div>}{<template for=a></template><template for=#></template></div>}`},
	{"patch-fostered", `<table>{<b><?marker name="a"></b><template for=a></template>}`},
	{"patch-inert", `{<template><?marker name="a"><template for=b></template></template><template for=a></template>}`},
	{"patch-ranges", `{<?start name="#">}{<?end>}{<template for=%></template>}`},
	{"patch-adoption", `<b>{<div><?marker name="a">}{</b><template for=b></template>}`},
	{"patch-inert-adoption", `<template for=a></template><template><b>{<div>}{</b>}`},
	{"patch-long-marker", `<?marker{ a#="&amp;"} name="a">{<template for=b></template>}`},
}

var encodings = []Shape{
	{"late-meta", "{<p>\xe4}<meta charset=koi8-r>"},
	{"many-metas", "\xe4{<meta charset=x><meta http-equiv=content-type content=charset>}"},
	{"long-meta", `<meta http-equiv=content-type content="{charset }">`},
	{"late-invalid-byte", "{<p>é}\xff"},
	{"invalid-bytes", "<meta charset=utf-8>{\xff\xc3}"},
	{"shift-jis", "<meta charset=shift_jis>{\x82\xa0}"},
	{"iso-2022-jp", "<meta charset=iso-2022-jp>{\x1b$B$\"\x1b(B<p>}"},
	{"utf-16", "\xff\xfe{<\x00p\x00>\x00=\xd8}"},
}

// These are aimed at what reads the tree.
var content = []Shape{
	{"deep-text", "{<div>x }"},
	{"deep-inline-text", "{<i><span>x }"},
	{"deep-quotes", "{<blockquote>x}"},
	{"deep-cells", "{<table><td>x<td>}"},
	{"deep-pre", "{<pre><code>`\n}"},
	{"deep-links", "{<a href=#><object>x}"},
	{"deep-items", "{<div itemscope itemprop=a>x}"},
	{"table-ragged", "<table>{<td>x}{<tr><td>x}"},
	{"table-spans", "<table>{<tr><td colspan=1000 rowspan=0>x}"},
	{"long-base", "<base href=http://a/{bbbbbbbb}/>{<a href=#>x</a>}"},
}
