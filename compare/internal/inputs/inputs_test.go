package inputs

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode/utf8"
)

func TestGeneratedPagesRepeat(t *testing.T) {
	for _, input := range slices.Concat([]Input{Tiny, Small}, Shapes, Legacy) {
		page := input.Pages(t)[0]
		if !bytes.Equal(page, input.Pages(t)[0]) {
			t.Errorf("%s differs from run to run", input.Name)
		}
		if legacy := input.Name == EUCKR.Name || input.Name == ShiftJIS.Name; utf8.Valid(page) == legacy {
			t.Errorf("%s is in the wrong encoding", input.Name)
		}
	}
	if size := Size(Tiny.Pages(t)); size != 100 {
		t.Errorf("%s has %d bytes", Tiny.Name, size)
	}
}

func TestHalves(t *testing.T) {
	defer func(old string) { *folder = old }(*folder)
	*folder = t.TempDir()
	for _, number := range []string{"1", "2", "3"} {
		if err := os.WriteFile(filepath.Join(*folder, number+".html"), []byte(number), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for want, input := range map[string]Input{"123": Corpus, "2": Tuning, "13": Report} {
		if got := string(bytes.Join(input.Pages(t), nil)); got != want {
			t.Errorf("%s has the pages %s, want %s", input.Name, got, want)
		}
	}
}
