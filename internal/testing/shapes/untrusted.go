package shapes

// These leave a sanitizer with trees that have no markup, or with much to unwrap.
func init() {
	content = append(content,
		Shape{"dissolving-blocks", "a{<button></button> }"},
		Shape{"dissolving-nest", "{<fieldset>a<b></b>}"},
		Shape{"blocks-in-paragraphs", "{<p><span><marquee>}"},
		Shape{"items-in-items", "{<li>a<fieldset>}"},
		Shape{"stray-items", "{<li>a</li> }{<dd>}"},
		Shape{"forms-in-tables", "<table>{<form></form><tr>}"},
		Shape{"links-to-ids", "{<a href=♯# id=#></a>}"},
	)
}
