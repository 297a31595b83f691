package parser_test

import (
	"strings"
	"testing"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/parser"
)

func TestALoanLastsUntilItEnds(t *testing.T) {
	for _, page := range []string{"<x-one a='&lt;'>one<template>t</template>", "<table>caf\xe9<b><tr></b>", ""} {
		loan := &parser.Loan{Reader: strings.NewReader(page)}
		lent, err := namu.Parse(loan)
		if err != nil {
			t.Fatal(err)
		}
		own, _ := namu.Parse(strings.NewReader(page))
		want := own.HTML()
		_, _ = namu.Parse(strings.NewReader("<x-other b='&amp;'>a page that overwrites scratch memory"))
		if got := lent.HTML(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		loan.End()
		loan.End()
	}
}
