package cli

import (
	"bytes"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/testing/suite"
)

func TestSelectEverydayCases(t *testing.T) {
	type everyday struct {
		ID, Op, Selector, Attr, Input string
		Bytes                         []byte `json:"input_base64"`
		Expected                      any    // a string, or one for each match
	}
	for _, c := range suite.JSON[[]everyday](t, "cases/everyday.json") {
		args, ok := map[string][]string{
			"select_html": {"select", c.Selector},
			"select_text": {"select", "--text", c.Selector},
			"select_attr": {"select", "--attr", c.Attr, c.Selector},
		}[c.Op]
		if !ok {
			continue
		}
		var want, got, messages strings.Builder
		for _, match := range c.Expected.([]any) {
			want.WriteString(match.(string) + "\n")
		}
		a := &app{stdin: bytes.NewReader(append(c.Bytes, c.Input...)), stdout: device{Writer: &got}, stderr: device{Writer: &messages}}
		if status := a.main(args); status != statusOK || got.String() != want.String() {
			t.Errorf("%s: got %q, status %d, want %q\n%s", c.ID, &got, status, want.String(), &messages)
		}
	}
}
