// Package token splits HTML into tags, text and comments as the HTML Standard's
// tokenizer does, without building a tree.
//
//	for t, err := range token.New(r).All() {
//		if err != nil {
//			return err
//		}
//		if t.Kind() == token.StartTag && t.Name() == "a" {
//			fmt.Println(t.Span().Start, t.Attr("href"))
//		}
//	}
//
// Memory is bounded by the largest tag or comment (see [MaxTokenSize]), so a
// stream may have any length. Text comes in pieces: join adjacent [Text] tokens
// where a whole run matters.
//
// A [Token] is a view that is valid until the loop goes on. The strings that it
// returns never change and may be kept. Each holds on to a block of the input,
// so clone those that are kept from a long stream.
//
// The tokens are those of a full parse: the tree builder runs along, though it
// keeps only the open elements (see [MaxDepth]). So the contents of script, style,
// title and textarea, and CDATA sections in SVG and MathML, need no help from the
// caller. Encodings are found as the parser finds them, as far as a stream allows.
package token
