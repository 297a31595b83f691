// Contentfit fits the weights of the main-content signals to labelled pages, and scores them.
//
//	go run ./internal/testing/contentfit [FLAGS] RULE:LABELS.json:FOLDER...
//
// RULE is snippets, words or shingles. A third of the sites, chosen by a hash, is
// held out: it is never fitted to, and only -held-out reads it, for totals.
//
//	-fit internal/read/content/weights.tsv   fit the weights and write them
//	-folds 4                                 cross-validate over sites
//	-worst 20                                show how the worst pages differ from their labels
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/read/content"
	"github.com/namu-html/namu/internal/testing/labelled"
)

var (
	fitTo   = flag.String("fit", "", "fit the weights, and write them to this file")
	folds   = flag.Int("folds", 0, "score each of this many parts with weights fitted to the others")
	heldOut = flag.Bool("held-out", false, "score the held-out third")
	worst   = flag.Int("worst", 0, "list this many of the worst pages of each set")
)

// page is a labelled page.
type page struct {
	*labelled.Label
	rule    labelled.Rule
	doc     *namu.Document
	options content.Options

	sample  content.Sample
	targets []target // by scored block
	wanted  float32  // the number of words in the label
	result  result
}

func (p *page) find(model *content.Model) *content.Page {
	t, _ := tree.Open(p.doc.Root())
	p.options.Model = model
	return must(content.Find(t, p.options))
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *heldOut && (*fitTo != "" || *folds > 0 || *worst > 0) {
		log.Fatal("the held-out third gives only totals")
	}
	var pages []*page
	for _, set := range flag.Args() {
		pages = append(pages, must(load(set))...)
	}
	var model *content.Model
	if *fitTo != "" {
		model = fit(pages)
		check(os.WriteFile(*fitTo, []byte(model.String()), 0o644))
	}
	for fold := range max(*folds, 1) {
		var fitted, scored []*page
		for _, p := range pages {
			if int(p.SiteHash()/3)%max(*folds, 1) == fold {
				scored = append(scored, p)
			} else {
				fitted = append(fitted, p)
			}
		}
		if *folds > 1 {
			model = fit(fitted)
		}
		for _, p := range scored {
			p.score(model)
		}
	}
	report(pages)
}

func load(set string) (pages []*page, err error) {
	parts := strings.Split(set, ":")
	if len(parts) != 3 {
		return nil, fmt.Errorf("%q is not RULE:LABELS.json:FOLDER", set)
	}
	for _, label := range must(labelled.Read(parts[1])) {
		if label.HeldOut() != *heldOut {
			continue
		}
		doc := must(namu.ParseBytes(must(os.ReadFile(filepath.Join(parts[2], label.File)))))
		options := content.Options{JSONLD: must(extract.Meta(doc)).JSONLD}
		pages = append(pages, &page{Label: label, rule: labelled.Rule(parts[0]), doc: doc, options: options})
	}
	return pages, nil
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
