package misread

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestFindCode(t *testing.T) {
	// Code stands between « and ».
	for _, marked := range []string{
		`a «{{ f("}}", '<b>') }}» b «{{{ raw }}}»«{% if a<b && c > 1 %}»`,
		`«{# it's <b> #}»«{{!-- }} <b> --}}»«{{- /* <b> */ -}}»«{{! don't }}»`,
		`«<%= a > b %>» 100%> «<%-- </script> --%>»`,
		`«<?php /* ?> */ $a = '?>'; # it's ?>»«<?= $a ?>»<?xml version="1.0"?><?marker a?>`,
		"«<?php echo <<<END\nit's\nEND; ?>»'«<?php f();»",
		`<b>{{</b> <b>}}</b> {{ «{{ a }}» {% no end`,
		`<script>"<%"</script><td width=100%>`,
		`<style>@media{#a{}}</style>#}`,
		`<p>Start with <?php and go on.</html>`,
	} {
		var want []string
		for _, part := range strings.Split(marked, "«")[1:] {
			code, _, _ := strings.Cut(part, "»")
			want = append(want, code)
		}
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		var got []string
		for _, code := range FindCode(text) {
			got = append(got, text[code.Start:code.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestNesting(t *testing.T) {
	for want, sources := range map[nesting][]string{
		{0, 0}: {"{{ range }}", "{{ ifs }}", "{% include 'a' %}", "{% set a = 1 %}", "<%= f({a: 1}) %>", "<% x if y %>", "<?php $a ? b::c() : d; ?>", "<?php if (a) { b; } ?>"},
		{0, 1}: {"{{- if .A -}}", "{{#each a}}", "{% for a in b %}", "{% set a %}", "<% a.each do |b| -%>", "<%= f({a: 1},\n{b: ';'}) do %>", "<% if (a) { %>", "<?php if (a(1)): ?>"},
		{1, 1}: {"{{else if .B}}", "{% elif b %}", "<% elsif b %>", "<% } else { %>", "<?php else: ?>", "<?php } elseif (a) { ?>"},
		{1, 0}: {"{{end}}", "{{/each}}", "{%- endfor %}", "<% end %>", "<% }) %>", "<?php endforeach; ?>"},
	} {
		for _, source := range sources {
			if got := nestingOf(source, map[string]bool{"for": true, "set": true}); got != want {
				t.Errorf("%s: got %+v", source, got)
			}
		}
	}
}

func TestScoutSeesTheSameInAnyChunks(t *testing.T) {
	filler := strings.Repeat("<p>a", overlap/2)
	page := "<script>{{#a}}<i/>" + filler + "</script><!-- <b/>" + filler + "<u/> -->" + filler + "<div a='b'/><br/><a href=b/>{{if .A}}"
	for _, in := range []io.Reader{strings.NewReader(page), iotest.HalfReader(strings.NewReader(page)), iotest.OneByteReader(strings.NewReader(page))} {
		s := Scout{Reader: in}
		if _, err := io.Copy(io.Discard, &s); err != nil || s.Block != "{{if .A}}" || len(s.SelfClosed) != 1 || !s.SelfClosed["div"] {
			t.Errorf("got %q and %v (%v)", s.Block, s.SelfClosed, err)
		}
	}
}
