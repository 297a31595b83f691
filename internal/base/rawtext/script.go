package rawtext

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// ScriptState is where a reader stands in a script's text.
type ScriptState uint8

// The standard's script data states, without the transient ones.
const (
	ScriptData          ScriptState = iota
	ScriptEscaped                   // after "<!--"
	ScriptDoubleEscaped             // and then "<script>", which hides the next end tag
	ScriptEnded
)

// exit is text that leads out of a state.
type exit struct {
	text  string
	isTag bool // the text must be a tag's whole name
	to    ScriptState
}

var exits = [...][]exit{
	ScriptData:          {{"<!--", false, ScriptEscaped}},
	ScriptEscaped:       {{"-->", false, ScriptData}, {"<script", true, ScriptDoubleEscaped}},
	ScriptDoubleEscaped: {{"-->", false, ScriptData}, {"</script", true, ScriptEscaped}},
}

// Step returns the state that the start of rest leads to, the end tag aside.
// The caller goes on one byte later, so that the dashes of "<!-->" count twice.
// If more text could change the answer, Step returns s and tooEarly.
func (s ScriptState) Step(rest string) (next ScriptState, tooEarly bool) {
	for _, e := range exits[s] {
		switch {
		case e.isTag && StartsWithTagName(rest, e.text), !e.isTag && strings.HasPrefix(rest, e.text):
			return e.to, false
		case len(rest) <= len(e.text) && ascii.EqualFold(rest, e.text[:len(rest)]):
			return s, true
		}
	}
	return s, false
}

// ScanScript returns the state after text, written at the start of a script.
//
// https://html.spec.whatwg.org/#restrictions-for-contents-of-script-elements
func ScanScript(text string) ScriptState {
	state := ScriptData
	for ; ; text = text[1:] {
		var i int
		if state == ScriptData {
			i = strings.IndexByte(text, '<')
		} else {
			i = strings.IndexAny(text, "<-")
		}
		if i < 0 {
			return state
		}
		text = text[i:]
		if state != ScriptDoubleEscaped && StartsWithTagName(text, "</script") {
			return ScriptEnded
		}
		state, _ = state.Step(text)
	}
}
