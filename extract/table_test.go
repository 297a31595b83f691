package extract_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/namu-html/namu/extract"
)

func TestTables(t *testing.T) {
	for page, want := range map[string]string{
		`<p>none`: ``,
		`<table>`: `"" [] []`,
		`<table><caption> Trees </caption><tr><th>a<th>b<tr><td>1`:                                         `"Trees" [["a" "b"]] [["1" ""]]`,
		`<table><tfoot><tr><td>sum<tbody><tr><td>1`:                                                        `"" [] [["1"] ["sum"]]`,
		`<table><tr><td colspan=2 rowspan=2>a<td>b<tr><td>c`:                                               `"" [] [["a" "a" "b"] ["a" "a" "c"]]`,
		`<table><tr><td>a<br>b <span hidden>key</span><script>x</script><td>&nbsp;`:                        `"" [] [["a\nb" ""]]`,
		`<table><tr><th>a<th hidden>no<th>b<tr><td><img alt=c><td>10<sup>3</sup>`:                          `"" [["a" "b"]] [["c" "10^3"]]`,
		`<table><tr><td style=visibility:hidden>no<td><input value=a><tr style=visibility:collapse><td>no`: `"" [] [["" "a"]]`,
		`<table hidden><tr><td>a  b<tr style="display:none"><td>no`:                                        `"" [] [["a b"]]`,
		`<table><tr><td>a<table><tr><td>b<td>c</table><td>d`:                                               `"" [] [["a\nb\tc" "d"]]"" [] [["b" "c"]]`,
		`<template><table><tr><td>a</table></template><svg><g><desc></desc></g></svg>`:                     ``,
	} {
		tables, err := extract.Tables(parse(page).Root())
		got := ""
		for _, table := range tables {
			got += fmt.Sprintf("%q %q %q", table.Caption, table.Header, table.Rows)
		}
		if got != want || err != nil {
			t.Errorf("%s:\n got %s, %v\nwant %s", page, got, err, want)
		}
	}
}

func TestTablesIncludeTheNodeItself(t *testing.T) {
	table := parse(`<table><tr><td>a</table><table></table>`).Body().FirstChild()
	if tables, err := extract.Tables(table); err != nil || len(tables) != 1 || tables[0].Element != table {
		t.Errorf("got %v, %v", tables, err)
	}
}

func TestTablesOfAChangedTree(t *testing.T) {
	body := parse(`<table><tr><td>a</table><table><tr><td>b</table>`).Body()
	if err := body.AppendChild(body.FirstChild()); err != nil {
		t.Fatal(err)
	}
	tables, err := extract.Tables(body)
	if err != nil || len(tables) != 2 || tables[0].Rows[0][0] != "b" {
		t.Errorf("got %v, %v", tables, err)
	}
}

func TestReadTablesRefusesOtherElements(t *testing.T) {
	var last error
	for _, last = range extract.ReadTables(parse(`<p>`).Body().Children()) {
	}
	if last == nil || last.Error() != "<p> is not a table" {
		t.Errorf("got %v", last)
	}
}

func TestTableLimits(t *testing.T) {
	for page, want := range map[string]error{
		"<table>" + strings.Repeat("<tr>"+strings.Repeat("<td colspan=5000 rowspan=5000>x", 50), 50): extract.ErrTableTooLarge,
		"<table>" + strings.Repeat("<tr><td rowspan=5000>x", 5000):                                   extract.ErrTableTooLarge,
		strings.Repeat("<table><tr><td colspan=1000>x</table>", 1000):                                extract.ErrTableTooLarge,
		"<table><tr><td colspan=1000>" + strings.Repeat("x", 100_000):                                extract.ErrRepetitive,
		strings.Repeat("<table><tr><td>"+strings.Repeat("x", 1000), 400):                             extract.ErrRepetitive,
		strings.Repeat("<table><tr><td>x", 200):                                                      nil,
	} {
		if _, err := extract.Tables(parse(page).Root()); !errors.Is(err, want) {
			t.Errorf("%.50s…: got %v, want %v", page, err, want)
		}
	}
}

func TestColumns(t *testing.T) {
	table := extract.Table{Header: [][]string{slices.Repeat([]string{"title"}, 6), {"a", "a", "a (2)", "", "x\ny", "a"}, {"a", "", "", "", "z", ""}}}
	want := []string{"a", "a (2)", "a (2) (2)", "4", "x y / z", "a (3)"}
	if got := table.Columns(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVRunsNoFormula(t *testing.T) {
	for guard, values := range map[string][]string{
		"'": {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", " =1", "\u200b=1", "＝1", "-1e", "-e1", "+1-555-0100", `=a("b,c")`, "-1%+A1"},
		"":  {"-3.5", "+7", "-1,200.50", "-5%", "-$3", "-1e-5", "-.5", "-", "a=b", "a;=b", "", "two\nlines", "'"},
	} {
		for _, value := range values {
			var out strings.Builder
			if err := extract.NewCSVWriter(&out).Write([]string{value}); err != nil {
				t.Fatal(err)
			}
			got, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
			if err != nil || !reflect.DeepEqual(got, [][]string{{guard + value}}) {
				t.Errorf("%q reads back as %q, %v", value, got, err)
			}
		}
	}
}

func TestCSVKeepFormulas(t *testing.T) {
	var out strings.Builder
	w := extract.NewCSVWriter(&out)
	w.KeepFormulas = true
	if err := w.Write([]string{"=1", "a;=b", ""}); err != nil || out.String() != "=1,\"a;=b\",\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestTableOptions(t *testing.T) {
	root := parse(`<table><tr><td>Trees<td>2026<tr><td><a href=sort>Name</a><td>Map
		<tr><td><a href=oak>Oak</a>, <a href=javascript:f()>old</a><td><a href=/m><img alt=see src=i></a></table>`).Root()
	tables, err := extract.Tables(root, extract.HeaderRow(2), extract.CellLinks(), extract.Absolute("https://example.com/t/"))
	if err != nil {
		t.Fatal(err)
	}
	const want = `["Name" "Map"] 2 [["Oak (https://example.com/t/oak), old" "see (https://example.com/m)"]]`
	if got := fmt.Sprintf("%q %d %q", tables[0].Columns(), len(tables[0].Header), tables[0].Rows); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	for _, number := range []int{0, 2} {
		tables, err = extract.Tables(parse("<table><tr><th>a").Root(), extract.HeaderRow(number))
		if err != nil || len(tables[0].Header) != 0 || len(tables[0].Rows) != 1 {
			t.Errorf("HeaderRow(%d): got %v, %v", number, tables, err)
		}
	}
	if _, err := extract.Tables(parse("").Root(), extract.HeaderRow(-1)); err == nil {
		t.Error("a negative row passes")
	}
	if _, err := extract.Meta(parse(""), extract.CellLinks()); err == nil {
		t.Error("CellLinks passes where it has no effect")
	}
}

func TestStyleSheetsHideCells(t *testing.T) {
	root := parse(`<style>.a { display: none }</style><table><tr><td class=a>a<td class=b>b<td>c`).Root()
	for want, opts := range map[string][]extract.Option{
		"[[b c]]":   nil,
		"[[a b c]]": {extract.NoStyleSheets()},
		"[[c]]":     {extract.StyleSheet("site.css", ".b { display: none }")},
	} {
		if tables, err := extract.Tables(root, opts...); err != nil || fmt.Sprint(tables[0].Rows) != want {
			t.Errorf("got %v, %v, want %s", tables, err, want)
		}
	}
}
