// Package render turns a node into something to read.
//
//   - [Text] is what a browser shows, as plain text: the DOM's innerText.
//   - [Markdown] keeps the structure too: headings, lists, tables, code and links.
//   - [View] is the page drawn for a terminal.
//   - [Pretty] is the HTML itself, indented where that changes nothing.
//
// Every function takes any node, only reads the document, and agrees with the
// others on what is visible and what is a block. They apply the browser's
// default style sheet and style attributes. Style sheets are not applied, so
// what a page hides through a class is shown.
package render
