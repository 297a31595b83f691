package extract_test

import (
	"os"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
	"github.com/namu-html/namu/internal/testing/labelled"
	"github.com/namu-html/namu/internal/testing/suite"
	"github.com/namu-html/namu/render"
)

// TestMainScore fails when the score on the labelled pages of the corpus falls.
// Raise a floor when its score rises.
func TestMainScore(t *testing.T) {
	for _, set := range []struct {
		labels string
		rule   labelled.Rule
		floor  float64
	}{
		{"reading/snippets.json", labelled.Snippets, 0.945},
		{"reading/readability.json", labelled.Shingles, 0.95},
	} {
		labels, err := labelled.Read(suite.Path(t, set.labels))
		if err != nil {
			t.Fatal(err)
		}
		var counts []labelled.Counts
		for _, label := range labels {
			page, err := os.ReadFile(suite.Path(t, "corpus/pages/"+label.File))
			if err != nil {
				t.Fatal(err)
			}
			doc, err := namu.ParseBytes(page)
			if err != nil {
				t.Fatal(err)
			}
			article, err := extract.Main(doc)
			if err != nil {
				t.Fatalf("%s: %v", label.File, err)
			}
			counts = append(counts, set.rule.Count(label, render.Text(article.Content)))
		}
		if score := set.rule.Total(counts); score.F1 < set.floor {
			t.Errorf("%s: %s, under the floor of %.3f", set.labels, score, set.floor)
		}
	}
}
