// Package render turns a node into something to read.
//
//   - [Text] is what a reader gets from the page, as plain text.
//   - [Markdown] keeps the structure too: headings, lists, tables, code, formulas and links.
//   - [View] is the page drawn for a terminal.
//   - [InnerText] is exactly the DOM's innerText.
//   - [Pretty] is the HTML itself, indented where that changes nothing.
//
// Every function takes any node and only reads the document. The first three
// share one reading of the page, so they agree on what it says. All apply the
// page's style elements and attributes; a linked sheet applies if you supply it
// with [StyleSheet].
package render
