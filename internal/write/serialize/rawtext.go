package serialize

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// IsRawText reports whether the text in an element is written without escaping.
func IsRawText(t *tree.Tree, id tree.ID) bool {
	n := &t.Nodes[id]
	return n.NS == tree.HTML && IsRawTextName(n.Name, t.Scripting)
}

// IsRawTextName is IsRawText for an HTML element of this name.
func IsRawTextName(local name.ID, scripting bool) bool {
	switch local {
	case name.Script, name.Style, name.Xmp, name.Iframe, name.Noembed, name.Noframes, name.Plaintext:
		return true
	}
	return local == name.Noscript && scripting
}

// ScriptState is where the tokenizer stands in a script's text.
type ScriptState uint8

// The states, without the transient ones.
const (
	ScriptData          ScriptState = iota
	ScriptEscaped                   // after "<!--"
	ScriptDoubleEscaped             // and then "<script>", which hides the next end tag
	ScriptEnded
)

// ScanScript returns the state after text, written at the start of a script.
//
// https://html.spec.whatwg.org/#restrictions-for-contents-of-script-elements
func ScanScript(text string) ScriptState {
	state := ScriptData
	for {
		i := strings.IndexByte(text, '<')
		if i < 0 {
			i = len(text)
		}
		if state != ScriptData && strings.Contains(text[:i], "-->") {
			state = ScriptData
		}
		if i == len(text) {
			return state
		}
		switch text = text[i+1:]; {
		case state == ScriptData && strings.HasPrefix(text, "!--"):
			state = ScriptEscaped
		case state == ScriptEscaped && StartsWithTagName(text, "script"):
			state = ScriptDoubleEscaped
		case StartsWithTagName(text, "/script"):
			if state != ScriptDoubleEscaped {
				return ScriptEnded
			}
			state = ScriptEscaped
		}
	}
}

// StartsWithTagName reports whether s starts with a name, in any case, and then
// a character that ends a tag's name.
func StartsWithTagName(s, local string) bool {
	if len(s) <= len(local) || !ascii.HasPrefixFold(s, local) {
		return false
	}
	c := s[len(local)]
	return c == '>' || c == '/' || ascii.IsSpace(c)
}

// hidesEndTag reports whether a script's end tag would be read as more of its text.
func hidesEndTag(t *tree.Tree, script tree.ID) bool {
	return ScanScript(t.TextContent(script)) == ScriptDoubleEscaped
}

// unclosable returns the element that the tree ends in, if no end tag can close it.
func unclosable(t *tree.Tree) tree.ID {
	id := tree.Root
	for {
		inner := t.Last(id)
		if n := &t.Nodes[inner]; n.Is(name.Body) && n.First == 0 && n.Span.Len == 0 {
			inner = t.Prev(inner) // the end of the input implies this body again
		}
		if inner == 0 {
			inner = t.Contents(id)
		}
		if inner == 0 || t.Nodes[inner].Kind == tree.Text {
			break
		}
		id = inner
	}
	n := &t.Nodes[id]
	if n.Is(name.Script) && hidesEndTag(t, id) {
		return id
	}
	if !n.Is(name.Plaintext) {
		return 0
	}
	for child := n.First; child != 0; child = t.Nodes[child].Next {
		if t.Nodes[child].Kind != tree.Text {
			return 0
		}
	}
	return id
}
