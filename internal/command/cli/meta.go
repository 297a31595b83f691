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
	w.startObject(p)
	w.field("title", m.Title)
	w.field("language", m.Language)
	w.field("description", m.Description)
	w.field("canonical", m.Canonical)
	printProperties(w, "opengraph", m.OpenGraph)
	printProperties(w, "twitter", m.Twitter)
	w.key(",", "jsonld")
	writeArray(w, m.JSONLD, func(value json.RawMessage) { _, _ = w.Write(value) })
	if len(m.InvalidJSONLD) > 0 {
		w.key(",", "invalidJsonld")
		w.list(m.InvalidJSONLD)
	}
	w.line("}")
	return nil
}

func printProperties(w *output, key string, properties extract.Properties) {
	var names []string
	values := map[string][]string{}
	for _, p := range properties {
		if values[p.Name] == nil {
			names = append(names, p.Name)
		}
		values[p.Name] = append(values[p.Name], p.Value)
	}
	w.key(",", key)
	w.text("{")
	before := ""
	for _, name := range names {
		w.key(before, name)
		w.list(values[name])
		before = ","
	}
	w.text("}")
}
