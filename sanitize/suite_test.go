package sanitize_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/internal/write/serialize"
	"github.com/namu-html/namu/sanitize"
)

// suiteCase is the sections of a case, by heading.
type suiteCase map[string]string

func suiteCases(text string) (cases []suiteCase) {
	heading := ""
	for line := range strings.Lines(text) {
		word := strings.TrimSuffix(line, "\n")
		if slices.Contains([]string{"#description", "#data", "#method", "#config", "#error", "#errors", "#document-fragment", "#document"}, word) {
			if heading, line = word, ""; heading == "#data" {
				cases = append(cases, suiteCase{})
			}
		}
		if len(cases) > 0 {
			cases[len(cases)-1][heading] += line
		}
	}
	return cases
}

func (c suiteCase) policy(unsafe bool) (*sanitize.Policy, error) {
	var config sanitize.Config
	if text, ok := c["#config"]; ok {
		if err := json.Unmarshal([]byte(text), &config); err != nil {
			return nil, err
		}
	} else if !unsafe {
		return sanitize.Standard(), nil
	}
	if unsafe {
		return sanitize.NewUnsafe(config)
	}
	return sanitize.New(config)
}

func (c suiteCase) run(method string) (namu.Node, error) {
	p, err := c.policy(strings.HasSuffix(method, "Unsafe"))
	if err != nil {
		return namu.Node{}, err
	}
	input := strings.TrimSuffix(c["#data"], "\n")
	if strings.HasPrefix(method, "parseHTML") {
		doc, err := p.Parse(strings.NewReader(input))
		return doc.Root(), err
	}
	doc, _ := namu.ParseString("<!DOCTYPE html>", namu.Scripting())
	context := "div"
	if named, ok := c["#document-fragment"]; ok {
		context = strings.TrimSpace(named)
	}
	element, err := doc.CreateElement(context)
	if err != nil {
		return element, err
	}
	return element, p.SetHTML(element, input)
}

// dump returns what is inside a node in the suite's format.
func dump(n namu.Node) string {
	t, id := tree.Open(n)
	if n.Kind() == namu.ElementNode {
		holder := n.Document().CreateFragment()
		t.MoveChildren(id, func() tree.ID { _, id := tree.Open(holder); return id }(), 0)
		t, id = tree.Open(holder)
	}
	return string(serialize.AppendDump(nil, t, id))
}

// normalized sorts each element's attributes, and pads comments as the tree suite does.
func normalized(dump string) string {
	lines := strings.Split(strings.TrimRight(dump, "\n"), "\n")
	isAttribute := func(line string) bool {
		line = strings.TrimLeft(line, "| ")
		return line != "" && line[0] != '<' && line[0] != '"' && line != "content"
	}
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && isAttribute(lines[end]) {
			end++
		}
		slices.Sort(lines[start:end])
		start = end
	}
	return strings.Join(lines, "\n")
}

var padComments = strings.NewReplacer("| <!--", "| <!-- ", "  <!--", "  <!-- ", "-->\n", " -->\n")

func TestSuite(t *testing.T) {
	count := 0
	for _, file := range suite.Files(t, "conformance/sanitizer/*.dat") {
		for i, c := range suiteCases(string(file.Data)) {
			count++
			methods := strings.Fields(c["#method"])
			if len(methods) == 0 {
				if methods = []string{"setHTML"}; file.Name == "sethtml-unsafety.dat" {
					methods[0] += "Unsafe"
				}
			}
			for _, method := range methods {
				title := fmt.Sprintf("%s#%d, %s of %q with %s", file.Name, i+1, method, c["#data"], c["#config"])
				got, err := c.run(method)
				if _, invalid := c["#error"]; invalid != errors.Is(err, sanitize.ErrConfig) || !invalid && err != nil {
					t.Errorf("%s: error %v", title, err)
				} else if want := normalized(padComments.Replace(c["#document"] + "\n")); !invalid {
					if got := normalized(dump(got)); got != want {
						t.Errorf("%s:\n%s\nwant\n%s", title, got, want)
					}
				}
			}
		}
	}
	if count != 361 {
		t.Errorf("ran %d cases, want 361", count)
	}
}

func TestInvalidConfigs(t *testing.T) {
	configs := suite.JSON[[]sanitize.Config](t, "conformance/sanitizer/invalid-configs.json")
	for i, config := range configs {
		_, safe := sanitize.New(config)
		_, unsafe := sanitize.NewUnsafe(config)
		if !errors.Is(safe, sanitize.ErrConfig) || !errors.Is(unsafe, sanitize.ErrConfig) {
			t.Errorf("configuration %d: errors %v and %v", i+1, safe, unsafe)
		}
	}
	if len(configs) != 136 {
		t.Errorf("ran %d configurations, want 136", len(configs))
	}
}

// names lists what a configuration allows.
func names(c sanitize.Config) (list []string) {
	for _, e := range c.Elements {
		element := strings.TrimPrefix(e.Namespace, sanitize.HTMLNamespace) + " " + e.Local
		list = append(list, element)
		for _, attribute := range e.Attributes {
			list = append(list, element+" "+attribute.Local)
		}
	}
	for _, attribute := range c.Attributes {
		list = append(list, attribute.Local)
	}
	slices.Sort(list)
	return list
}

func TestDefaultConfigIsChromiums(t *testing.T) {
	want := suite.JSON[sanitize.Config](t, "conformance/sanitizer/chromium-156-default.json")
	if got, want := names(sanitize.DefaultConfig()), names(want); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestNoConfigKeepsWhatChromiumCallsUnsafe(t *testing.T) {
	unsafe := suite.JSON[sanitize.Config](t, "conformance/sanitizer/chromium-156-baseline.json")
	config := sanitize.Config{Attributes: unsafe.RemoveAttributes, Elements: []sanitize.Element{{Local: "svg", Namespace: sanitize.SVGNamespace}}}
	markup := "<svg"
	for _, attribute := range unsafe.RemoveAttributes {
		markup += " " + attribute.Local + "=x"
	}
	markup += "><script/><use/></svg>"
	for _, e := range unsafe.RemoveElements {
		config.Elements = append(config.Elements, sanitize.Element{Local: e.Local, Namespace: e.Namespace})
		if e.Namespace == sanitize.HTMLNamespace {
			markup += "<" + e.Local + "></" + e.Local + ">"
		}
	}
	if got, err := sanitize.Must(sanitize.New(config)).HTML(markup); got != "<svg></svg>" {
		t.Errorf("got %q, %v", got, err)
	}
}
