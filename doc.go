// Package namu parses HTML into the DOM that a browser builds, and lets you
// query, change, check and write that tree.
//
// # Parsing
//
// [Parse], [ParseBytes] and [ParseString] take a whole page, [ParseFragment] a
// part of one, and a [Parser] chunks as they arrive. Bytes are decoded as a
// browser decodes them, unless they are plainly UTF-8 (see [AsDeclared]); pass
// [ContentType] for a page that came over HTTP, and [Reuse] in a loop over pages.
// Malformed markup is repaired by the HTML Standard's rules and is never an
// error. A page that goes past a limit gives a [LimitError].
//
// # Reading
//
// A [Node] is a small comparable value that points into its [Document]. The zero
// Node means "none" and reads as empty, so lookups chain without checks.
// [Compile] a CSS selector and pass it to [Node.Query] or [Node.QueryAll], or walk
// with [Node.Children] and [Node.Descendants].
//
// Strings from a document never change. They are views of its memory, so one
// that is kept keeps the page's text alive: [strings.Clone] what outlives the page.
// Any number of goroutines may read a document while none changes it.
//
// # Changing and writing
//
// Methods such as [Node.AppendChild] and [Node.SetAttr] follow the DOM, and
// return an error for what it forbids. [Node.WriteHTML] writes what a browser's
// outerHTML gives, and [Document.WriteTo] a page that reads back the same.
// [Document.LosslessHTML] writes the input itself, with only the edits made.
//
// # Positions and errors
//
// With [Positions], [Node.Span] tells where each node stands in the input. With
// [Errors], [Document.Errors] lists what the parser repaired.
//
// # Hooks and scripts
//
// [OnClose] sees each element as the parser closes it, and can stop the parse
// early. namu runs no scripts itself: [OnScript] hands each to an engine of your
// choice, with a [Window] for document.write.
//
// # Other packages
//
//   - [github.com/namu-html/namu/render] gives visible text, Markdown, indented HTML and a terminal view.
//   - [github.com/namu-html/namu/extract] gives structs, records, tables, metadata and absolute URLs.
//   - [github.com/namu-html/namu/xpath] evaluates XPath 1.0.
//   - [github.com/namu-html/namu/token] streams tokens, without a tree.
//   - [github.com/namu-html/namu/nethtml] converts to and from the nodes of golang.org/x/net/html.
package namu
