package explain

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// Signature is how every page starts.
const Signature = "<!DOCTYPE html>\n<!-- namu explain -->\n"

// pageData is what the page's script plays back. Strings that steps share are
// numbers: indexes of Words.
type pageData struct {
	Title string            `json:"title"`
	Steps []json.RawMessage `json:"steps"`
	Words []string          `json:"words"`

	wordIndex map[string]int
	size      int // of the steps and words, roughly
}

type pageStep struct {
	At         [2]int      `json:"at"`
	Kind       int         `json:"kind"`
	Token      int         `json:"token"`
	States     [][2]int    `json:"states"`            // source and state
	Notes      [][2]int    `json:"notes"`             // rules and text
	Errors     [][2]int    `json:"errors,omitempty"`  // code and message
	Changes    [][3]int    `json:"changes,omitempty"` // node, parent and next sibling; or node, -1 and label
	Mode       int         `json:"mode"`
	Depth      int         `json:"depth"`
	Open       *listChange `json:"open,omitempty"`
	Formatting *listChange `json:"active,omitempty"`
	More       bool        `json:"more,omitempty"`
}

// listChange makes a list of Front, the entries From up to To of the last one, and Back.
type listChange struct {
	Front []tree.ID `json:"front,omitempty"`
	From  int       `json:"from,omitempty"`
	To    int       `json:"to,omitempty"`
	Back  []tree.ID `json:"back,omitempty"`
}

// Page returns a self-contained page that steps through a document's parse.
// The input is in it only as JSON, in which no "<" is left.
func Page(doc *namu.Document, shadowRoots bool, title string) ([]byte, error) {
	return pageWithin(128<<20, doc, shadowRoots, title)
}

func pageWithin(maxSize int, doc *namu.Document, shadowRoots bool, title string) ([]byte, error) {
	data := pageData{Title: title, wordIndex: map[string]int{}}
	last := new(Step)
	err := Steps(doc, shadowRoots, func(step *Step) error {
		encoded, err := json.Marshal(data.encode(step, last))
		data.Steps, last = append(data.Steps, encoded), step
		if data.size += len(encoded); data.size > maxSize {
			return fmt.Errorf("the steps take more than %d bytes, too much for a browser; explain a part of the page, or leave out --html", maxSize)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// A checkout may have given the files CRs, which a browser drops before it hashes them.
	style, script := strings.ReplaceAll(pageCSS, "\r", ""), strings.ReplaceAll(pageJS, "\r", "")
	top, bottom, _ := strings.Cut(pageHTML, "{{data}}")
	fill := strings.NewReplacer("{{style}}", style, "{{script}}", script, "{{style hash}}", hash(style), "{{script hash}}", hash(script))
	page := bytes.NewBufferString(Signature + fill.Replace(top))
	if err := json.NewEncoder(page).Encode(&data); err != nil {
		return nil, err
	}
	page.WriteString(fill.Replace(bottom))
	return page.Bytes(), nil
}

func hash(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

func (d *pageData) word(s string) int {
	i, known := d.wordIndex[s]
	if !known {
		i, d.Words = len(d.Words), append(d.Words, s)
		d.wordIndex[s], d.size = i, d.size+len(s)
	}
	return i
}

func (d *pageData) encode(step, last *Step) pageStep {
	s := pageStep{
		At: [2]int{step.Line, step.Column}, Kind: d.word(step.Kind), Token: d.word(step.Token),
		Mode: d.word(step.Mode), Depth: step.Depth, More: step.MoreFormatting,
		Open: changeOf(last.Open, step.Open), Formatting: changeOf(last.Formatting, step.Formatting),
	}
	for _, stretch := range step.States {
		s.States = append(s.States, [2]int{d.word(stretch.Source), d.word(stretch.State)})
	}
	for _, note := range step.Notes {
		s.Notes = append(s.Notes, [2]int{d.word(note.Rules), d.word(note.Text)})
	}
	for _, e := range step.Errors {
		s.Errors = append(s.Errors, [2]int{d.word(e.Code), d.word(e.Message)})
	}
	for _, c := range step.Changes {
		if l := c.Label; l != nil {
			label := strings.Join([]string{l.Kind, l.Name, l.Detail, l.Origin}, "\x00")
			s.Changes = append(s.Changes, [3]int{int(c.Node), -1, d.word(label)})
		} else {
			s.Changes = append(s.Changes, [3]int{int(c.Node), int(c.Parent), int(c.Before)})
		}
	}
	return s
}

// changeOf keeps the first run that two lists share. It returns nil if they are the same.
func changeOf(old, now []Element) *listChange {
	if slices.Equal(old, now) {
		return nil
	}
	c := new(listChange)
	for len(now) > 0 && !slices.Contains(old, now[0]) {
		c.Front, now = append(c.Front, now[0].Node), now[1:]
	}
	if len(now) > 0 {
		c.From = slices.Index(old, now[0])
	}
	for c.To = c.From; len(now) > 0 && c.To < len(old) && old[c.To] == now[0]; c.To++ {
		now = now[1:]
	}
	for _, e := range now {
		c.Back = append(c.Back, e.Node)
	}
	return c
}
