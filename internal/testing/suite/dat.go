package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Case is one case of a .dat file.
type Case struct {
	Name      string // file and case number, as in "tests1.dat#7"
	Input     string
	Context   string // the context element, for a fragment case
	Tree      string // the #document section, each line ending in LF
	Encoding  string
	Errors    string // the #errors and #new-errors sections
	Scripting []bool // the settings to run it with
}

var headings = []string{
	"#description", "#data", "#errors", "#new-errors", "#document-fragment",
	"#script-on", "#script-off", "#document", "#encoding",
}

// TreeCases reads every tree-construction case that needs no script engine.
func TreeCases(tb testing.TB) []Case {
	tb.Helper()
	return slices.Concat(
		Cases(tb, "conformance/tree/*.dat"),
		Cases(tb, "conformance/extra/*.dat"),
		Cases(tb, "cases/textbook.dat"),
	)
}

// Cases reads the .dat files that match a glob.
func Cases(tb testing.TB, pattern string) []Case {
	tb.Helper()
	var cases []Case
	for _, file := range Files(tb, pattern) {
		for i, sections := range split(string(file.Data)) {
			c := Case{
				Name:      fmt.Sprintf("%s#%d", file.Name, i+1),
				Input:     strings.TrimSuffix(sections["#data"], "\n"),
				Context:   strings.TrimSpace(sections["#document-fragment"]),
				Encoding:  strings.TrimSpace(sections["#encoding"]),
				Errors:    sections["#errors"] + sections["#new-errors"],
				Scripting: []bool{false, true},
			}
			if tree := strings.TrimRight(sections["#document"], "\n"); tree != "" {
				c.Tree = tree + "\n"
			}
			if _, on := sections["#script-on"]; on {
				c.Scripting = []bool{true}
			} else if _, off := sections["#script-off"]; off {
				c.Scripting = []bool{false}
			}
			cases = append(cases, c)
		}
	}
	return cases
}

// split returns the sections of each case by heading.
func split(text string) []map[string]string {
	var cases []map[string]string
	heading := ""
	for line := range strings.Lines(text) {
		if word := strings.TrimSuffix(line, "\n"); slices.Contains(headings, word) {
			if heading = word; heading == "#data" {
				cases = append(cases, map[string]string{})
			}
			line = ""
		}
		if len(cases) > 0 {
			cases[len(cases)-1][heading] += line
		}
	}
	return cases
}
