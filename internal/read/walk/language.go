package walk

import (
	"slices"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Language returns the name of the language of the Code just entered, or "".
// It has only letters, digits and +#._- in it.
func (w *Walker) Language() string {
	t, inner := w.tree, w.ID
	if t.Node(inner).Is(name.Table) { // the code is in the last cell of the first row
		inner = w.beside(t.Child(w.firstListingRow(inner), tree.Element), true)
	}
	chain := w.firstElements(inner)
	if first := chain[1]; t.Node(inner).Is(name.Pre) && t.Node(w.beside(first, true)).Is(name.Code) {
		chain[1] = w.beside(first, true) // after a label, a button or Pygments' empty span
	}
	for _, id := range slices.Backward(chain[:]) {
		if n := t.Node(id); n.Is(name.Code) || n.Is(name.Pre) {
			if language := w.languageOf(id, true); language != "" {
				return language
			}
		}
	}
	const wrappers = 4
	for id, i := w.ID, 0; i <= wrappers; id, i = t.Node(id).Parent(), i+1 {
		if n := t.Node(id); i > 0 && !n.Is(name.Div) && !n.Is(name.Figure) && !n.Is(name.Pre) && n.Name() < name.Known {
			break
		}
		if language := w.languageOf(id, false); language != "" {
			return language
		}
	}
	return ""
}

var languagePrefixes = [...]string{
	"language-", "lang-", "lang:", "highlight-source-", "highlight-text-", "highlight-", "brush:", "mw-highlight-lang-", "src-", "source-", "type-",
}

// languageOf looks at the attributes of code or of a wrapper. On a wrapper,
// "lang-de" may as well be about the prose, so there a name has to be a known
// one, or the class has to show that it is a highlighter's.
func (w *Walker) languageOf(id tree.ID, isCode bool) string {
	const mostAttrs, longestClass = 24, 400 // a wrapper is read again for each block in it
	attrs := w.tree.AttrsOf(id)
	class := ""
	for _, a := range attrs[:min(len(attrs), mostAttrs)] {
		value := w.tree.Text(a.Value)
		if len(value) > longestClass {
			continue
		}
		switch key := w.tree.Names.String(a.Name); {
		case key == "class":
			class = value
		case key == "lang":
			if value = ascii.Lower(value); isCode && isLanguage(value) && (isKnownLanguage(value) || len(value) > 3 && !strings.Contains(value, "-")) {
				return value
			}
		case strings.HasSuffix(key, "-lang"), strings.HasSuffix(key, "language"), key == "data-syntax":
			if value = ascii.Lower(value); isLanguage(value) && (isCode || isKnownLanguage(value)) {
				return value
			}
		}
	}
	highlighter := isCode || strings.Contains(class, "ighlight") || strings.Contains(ascii.Lower(class), "code")
	bare, previous := "", ""
	for word := range ascii.Fields(strings.ReplaceAll(strings.Replace(class, "brush: ", "brush:", 1), ";", " ")) {
		for i, prefix := range languagePrefixes {
			language, ok := strings.CutPrefix(word, prefix)
			if prefix == "highlight-text-" { // GitHub's scopes, such as text-html-basic
				language, _, _ = strings.Cut(language, "-")
			}
			vague := prefix == "highlight-" && !strings.Contains(class, "notranslate") || i >= len(languagePrefixes)-2
			if ok && isLanguage(language) && (highlighter && !vague || isKnownLanguage(ascii.Lower(language))) {
				return ascii.Lower(language)
			}
		}
		if lower := ascii.Lower(word); bare == "" && highlighter && isLanguage(lower) &&
			(isKnownLanguage(lower) || previous == "sourceCode" && !strings.HasPrefix(word, "number") ||
				previous == "hljs" && !strings.Contains(word, "-") && len(class) == len("hljs ")+len(word)) {
			bare = lower
		}
		previous = word
	}
	return bare
}

func isLanguage(s string) bool {
	switch s {
	case "", "none", "default", "undefined", "auto", "nohighlight", "fallback", "generic":
		return false
	}
	return !strings.ContainsFunc(s, func(r rune) bool {
		return r > 'z' || !ascii.IsAlphanumeric(byte(r)) && !strings.ContainsRune("+#._-", r)
	})
}

// knownLanguages are the names that are taken for a language without a prefix.
var knownLanguages = strings.Fields(`actionscript ada apache applescript asm awk bash bat batch c c# c++ clojure cmake cobol
	coffeescript console cpp crystal csharp css cuda dart delphi diff docker dockerfile elisp elixir elm erlang fish fortran
	fsharp glsl go golang gradle graphql groovy haskell hcl html http ini ipython ipython3 java javascript js json jsonc jsx julia
	kotlin latex less lisp lua makefile markdown matlab nginx nim nix objc objective-c objectivec ocaml pascal perl php
	powershell prolog proto protobuf py pycon python python3 r racket rb ruby rust sass scala scheme scss sh shell solidity sql
	svelte swift tcl terraform tex toml ts tsx typescript vb vbnet verilog vhdl vim vue wasm xml yaml yml zig zsh`)

func isKnownLanguage(s string) bool { return slices.Contains(knownLanguages, s) }
