package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/namu-html/namu"
)

// summary counts findings by code. Pages may be added from any goroutine.
type summary struct {
	mutex        sync.Mutex
	byCode       map[string]*codeCount
	total, pages int
}

type codeCount struct {
	code            string
	findings, pages int
	latestPage      int
}

// add counts the findings of one page.
func (s *summary) add(found []namu.ParseError) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.byCode == nil {
		s.byCode = map[string]*codeCount{}
	}
	s.total, s.pages = s.total+len(found), s.pages+1
	for _, e := range found {
		count := s.byCode[e.Code]
		if count == nil {
			count = &codeCount{code: e.Code}
			s.byCode[e.Code] = count
		}
		count.findings++
		if count.latestPage != s.pages {
			count.pages, count.latestPage = count.pages+1, s.pages
		}
	}
}

// sorted puts the most frequent code first.
func (s *summary) sorted() []*codeCount {
	return slices.SortedFunc(maps.Values(s.byCode), func(a, b *codeCount) int {
		return cmp.Or(cmp.Compare(b.findings, a.findings), cmp.Compare(a.code, b.code))
	})
}

func (s *summary) write(w *output) {
	if s.total == 0 {
		return
	}
	const row = "%8v %6v  %s"
	w.styled(styleFaint, fmt.Sprintf(row, "findings", "pages", "code"))
	w.line()
	for _, count := range s.sorted() {
		w.line(fmt.Sprintf(row, count.findings, count.pages, count.code))
	}
	w.styled(styleBold, fmt.Sprintf(row, s.total, s.pages, "in all"))
	w.line()
}

func (s *summary) writeJSON(w *output) {
	for _, count := range s.sorted() {
		w.text(`{"code":"`, count.code, `"`)
		w.numberField("findings", count.findings)
		w.numberField("pages", count.pages)
		w.line("}")
	}
}
