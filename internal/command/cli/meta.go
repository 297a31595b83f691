package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu/extract"
)

func init() { register("meta", metaCommand) }

func metaCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "meta [FILE...]",
		Short: "Print title, language, canonical URL, OpenGraph and JSON-LD",
		Long: `Meta prints a line of JSON for each page, with file, title, language,
description, canonical, opengraph, twitter and jsonld. A property can be repeated,
so each has a list of values. JSON-LD that is not JSON is kept as text in
invalidJsonld.`,
		Example: `  namu meta page.html
  namu meta --absolute crawl.warc.gz | jq -r '.opengraph["og:image"][0]'`,
		RunE: func(_ *cobra.Command, files []string) error { return a.run(files, job{page: printMeta}) },
	}
	choiceFlag(cmd, "format", "how to write the metadata", "json")
	return cmd
}

func printMeta(p *page, w *output) error {
	doc, err := p.parse()
	if err != nil {
		return err
	}
	m, err := extract.Meta(doc, p.extractOptions()...)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(metaLine{
		p.Name, m.Title, m.Language, m.Description, m.Canonical, byName(m.OpenGraph), byName(m.Twitter),
		append([]json.RawMessage{}, m.JSONLD...), m.InvalidJSONLD,
	})
}

type metaLine struct {
	File          string              `json:"file"`
	Title         string              `json:"title"`
	Language      string              `json:"language"`
	Description   string              `json:"description"`
	Canonical     string              `json:"canonical"`
	OpenGraph     map[string][]string `json:"opengraph"`
	Twitter       map[string][]string `json:"twitter"`
	JSONLD        []json.RawMessage   `json:"jsonld"` // never null
	InvalidJSONLD []string            `json:"invalidJsonld,omitempty"`
}

func byName(properties extract.Properties) map[string][]string {
	values := map[string][]string{}
	for _, p := range properties {
		values[p.Name] = append(values[p.Name], p.Value)
	}
	return values
}
