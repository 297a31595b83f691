// Package extract gets data out of a page.
//
//   - [Unmarshal] fills a struct from selectors in its tags.
//   - [Recipe] does the same for fields that are known only at run time.
//   - [Tables] gives each table as rows of text, and [CSVWriter] writes rows so
//     that a spreadsheet runs none of them.
//   - [Meta] gives the title, language, canonical URL, OpenGraph and JSON-LD.
//   - [Base] makes URLs absolute as a browser does.
//
// # Fields
//
// A field is written SELECTOR or SELECTOR@ATTRIBUTE. The selector searches below
// the record's element; it may start with ">", and if it is empty it stands for
// that element itself.
//
//	h2              the text of the first h2
//	a@href          the href of the first a that has one
//	@data-id        an attribute of the element itself
//	> p@innerHTML   markup; there are also @outerHTML and @textContent
//
// Text is what a browser shows, without white space at its ends: scripts and
// hidden descendants are left out, and blocks and br start new lines. An element
// that is selected gives its text even if it is hidden itself.
//
// Everything here only reads the document, so any number of goroutines may
// extract from it at once.
package extract
