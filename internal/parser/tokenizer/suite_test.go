package tokenizer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/namu-html/namu/internal/dom/diag"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
)

type suiteCase struct {
	File          string
	Case          int
	Input         string
	Output        json.RawMessage
	InitialStates []string
	LastStartTag  string
	DoubleEscaped bool
	Errors        []suiteError
}

type suiteError struct {
	Code      string
	Line, Col int
}

type suiteFile struct{ Tests []suiteCase }

var suiteStates = map[string]State{
	"Data state": Data, "PLAINTEXT state": Plaintext, "RCDATA state": RCDATA, "RAWTEXT state": RawText,
	"Script data state": ScriptData, "CDATA section state": CDATASection,
}

func TestSuite(t *testing.T) {
	overrides := suite.JSON[suiteFile](t, "conformance/tokenizer/overrides.json").Tests
	ran, surrogates := 0, 0
	for _, file := range suite.Files(t, "conformance/tokenizer/*.test") {
		for i, c := range suite.JSON[suiteFile](t, "conformance/tokenizer/"+file.Name).Tests {
			for _, o := range overrides {
				if o.File == file.Name && o.Case == i+1 {
					c.Output, c.Errors = o.Output, o.Errors
				}
			}
			// A lone surrogate has no bytes in any encoding, so no input can hold one.
			if slices.ContainsFunc(c.Errors, func(e suiteError) bool { return e.Code == "surrogate-in-input-stream" }) {
				surrogates++
				continue
			}
			ran++
			c.check(t, fmt.Sprintf("%s#%d", file.Name, i+1))
		}
	}
	t.Logf("%d cases run; %d hold a lone surrogate", ran, surrogates)
}

var escapes = regexp.MustCompile(`\\u[0-9A-Fa-f]{4}`)

func (c suiteCase) check(t *testing.T, label string) {
	if c.DoubleEscaped {
		c.Output = []byte(strings.ReplaceAll(string(c.Output), `\\u`, `\u`))
		c.Input = escapes.ReplaceAllStringFunc(c.Input, func(escape string) string {
			s, _ := strconv.Unquote(`"` + escape + `"`)
			return s
		})
	}
	var tokens []any
	if err := json.Unmarshal(c.Output, &tokens); err != nil {
		t.Fatal(err)
	}
	want := describe(t, tokens, c.Errors)
	if c.InitialStates == nil {
		c.InitialStates = []string{"Data state"}
	}
	for _, state := range c.InitialStates {
		for _, chunks := range suite.Splits(c.Input) {
			tokens, errors := tokenize(chunks, suiteStates[state], c.LastStartTag)
			if got := describe(t, tokens, errors); got != want {
				t.Errorf("%s, %s, %q:\n got %s\nwant %s", label, state, chunks, got, want)
				return
			}
		}
	}
}

// describe sorts errors at one place by code, since their order there is not defined.
func describe(t *testing.T, tokens []any, errors []suiteError) string {
	slices.SortFunc(errors, func(a, b suiteError) int {
		return cmp.Or(a.Line-b.Line, a.Col-b.Col, strings.Compare(a.Code, b.Code))
	})
	text, err := json.Marshal(append([]any{}, tokens...))
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(string(text), errors)
}

type htmlOnly struct{}

func (htmlOnly) InForeignContent() bool { return false }

var testLexer Lexer

// tokenize returns tokens and errors in the suite's format.
func tokenize(chunks []string, state State, lastStartTag string) (tokens []any, errors []suiteError) {
	s, l, log := new(tree.Store), &testLexer, &diag.Log{Max: 1000}
	l.Reset(s, htmlOnly{}, log, false)
	l.Token = Token{}
	l.Switch(state, lastStartTag)
	text, arrived := "", ""
	for i, chunk := range chunks {
		// The decoder hands over whole characters only.
		arrived += chunk
		s.Source = strings.ToValidUTF8(arrived, "")
		l.Extend(i == len(chunks)-1)
		for l.Next() {
			if l.Token.Kind == Text {
				text += s.Text(l.Token.Data)
				continue
			}
			if text != "" {
				tokens, text = append(tokens, []any{"Character", text}), ""
			}
			if l.Token.Kind == EOF {
				break
			}
			tokens = append(tokens, suiteToken(l))
		}
	}
	logged, _ := log.Errors()
	for _, e := range logged {
		before := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(s.Source[:e.At.Start])
		line := before[strings.LastIndexByte(before, '\n')+1:]
		errors = append(errors, suiteError{e.Code.String(), strings.Count(before, "\n") + 1, len(utf16.Encode([]rune(line))) + 1})
	}
	return tokens, errors
}

func suiteToken(l *Lexer) []any {
	t, s := l.Token, l.store
	switch t.Kind {
	case Comment:
		return []any{"Comment", s.Text(t.Data)}
	case Instruction:
		return []any{"ProcessingInstruction", s.Names.String(t.Name), s.Text(t.Data)}
	case EndTag:
		return []any{"EndTag", s.Names.String(t.Name)}
	case Doctype:
		optional := func(present bool, text string) *string {
			if !present {
				return nil
			}
			return &text
		}
		return []any{
			"DOCTYPE", optional(t.Name != 0, s.Names.String(t.Name)),
			optional(t.Flags&HasPublic != 0, s.Text(l.Identifiers.Public)),
			optional(t.Flags&HasSystem != 0, s.Text(l.Identifiers.System)), t.Flags&ForceQuirks == 0,
		}
	}
	attrs := map[string]string{}
	for _, attr := range s.AttrsIn(t.Data) {
		attrs[s.Names.String(attr.Name)] += s.Text(attr.Value)
	}
	token := []any{"StartTag", s.Names.String(t.Name), attrs}
	if t.Flags&SelfClosing != 0 {
		token = append(token, true)
	}
	return token
}
