// Package extract gets data out of a page.
//
//   - [Unmarshal] fills a struct from selectors in its tags.
//   - [Recipe] does the same for fields that are known only at run time.
//   - [Tables] gives each table as rows of text, and [CSVWriter] writes rows so
//     that a spreadsheet runs none of them.
//   - [Meta] gives the title, language, canonical URL, OpenGraph and JSON-LD.
//   - [Base] makes URLs absolute as a browser does, lists them and rewrites them.
//
// # Fields
//
// A field is written SELECTOR or SELECTOR@ATTRIBUTE. The selector searches below
// the record's element, which is :scope. It may start with ">", or with "+" or "~"
// to reach later siblings. If it is empty it stands for that element itself.
//
//	h2              the text of the first h2
//	a@href          the href of the first a that has one
//	@data-id        an attribute of the element itself
//	+ dd            the text of the next element, if that is a dd
//	> p@markdown    a child, as Markdown
//
// Where an attribute does, these can stand: @text (the default), @markdown, and the
// DOM's @innerText, @textContent, @innerHTML and @outerHTML. A name that looks like a
// wrong guess at one, such as @html or @ownText, is an error. @attr(NAME) always
// means an attribute.
//
// Text is what a reader gets, as from render.Text, without white space at its ends.
// An element that is selected gives its text even if it is hidden itself, and a
// script, style or textarea gives its source.
//
// Everything but [Base.Rewrite] only reads the document, so any number of goroutines may
// extract from it at once.
package extract
