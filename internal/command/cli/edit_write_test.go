//go:build unix

package cli

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pkg/xattr"
)

func editInPlace(args ...string) (status int, messages string) {
	var stderr strings.Builder
	a := &app{stdout: device{Writer: io.Discard}, stderr: device{Writer: &stderr}}
	return a.main(append([]string{"edit", "--write"}, args...)), stderr.String()
}

func pageFile(t *testing.T, content string) (path string, info fs.FileInfo) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(content), 0o640); err != nil {
		t.Fatal(err)
	}
	info, _ = os.Stat(path)
	return path, info
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestWriteFollowsASymlinkAndKeepsTheMode(t *testing.T) {
	path, before := pageFile(t, "<I>a</I>")
	link := filepath.Join(t.TempDir(), "link.html")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	if status, messages := editInPlace("--unwrap", "i", link); status != statusOK {
		t.Fatal(messages)
	}
	wantContent(t, path, "a")
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
	if target, err := os.Readlink(link); target != path {
		t.Errorf("the link leads to %q (%v)", target, err)
	}
}

func TestWriteLeavesAnUnchangedFileAlone(t *testing.T) {
	path, before := pageFile(t, "<I id=a>")
	if status, messages := editInPlace("--set-attr", "id=a", "i", path); status != statusOK {
		t.Fatal(messages)
	}
	if after, _ := os.Stat(path); !os.SameFile(before, after) {
		t.Error("the file was replaced")
	}
}

func TestWriteInAReadOnlyFolder(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("no folder is read-only to root")
	}
	path, _ := pageFile(t, "<I>a</I>")
	if err := os.Chmod(filepath.Dir(path), 0o500); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(filepath.Dir(path), 0o700) })
	if status, messages := editInPlace("--unwrap", "i", path); status != statusTrouble || !strings.Contains(messages, "permission denied") {
		t.Errorf("status %d: %s", status, messages)
	}
	wantContent(t, path, "<I>a</I>")
}

func TestWriteYieldsToAnotherProgram(t *testing.T) {
	path, _ := pageFile(t, "first")
	var e editing
	file, err := e.files.Claim(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("saved meanwhile"), 0); err != nil {
		t.Fatal(err)
	}
	if e.replaceFile(file, []byte("edited")) == nil {
		t.Error("no error")
	}
	wantContent(t, path, "saved meanwhile")
}

func TestWriteKeepsAllOfTheModeAndTheExtendedAttributes(t *testing.T) {
	path, _ := pageFile(t, "<I>a</I>")
	const mode = 0o754 | fs.ModeSetuid | fs.ModeSetgid
	hasAttrs := xattr.Set(path, "user.origin", []byte("oak")) == nil
	if err := os.Chmod(path, mode); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	if status, messages := editInPlace("--unwrap", "i", path); status != statusOK {
		t.Fatal(messages)
	}
	wantContent(t, path, "a")
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
	if value, err := xattr.Get(path, "user.origin"); hasAttrs && string(value) != "oak" {
		t.Errorf("the attribute is %q (%v)", value, err)
	}
}

func TestWriteKeepsHardLinksOrRefuses(t *testing.T) {
	path, _ := pageFile(t, "<I>a</I><I>b</I>")
	link := filepath.Join(filepath.Dir(path), "link.html")
	if err := os.Link(path, link); err != nil {
		t.Fatal(err)
	}
	if status, messages := editInPlace("--unwrap", "i", path); status != statusTrouble || !strings.Contains(messages, "2 hard links") {
		t.Errorf("status %d: %s", status, messages)
	}
	wantContent(t, path, "<I>a</I><I>b</I>")
	if status, messages := editInPlace("--force", "--first", "--unwrap", "i", path, link); status != statusOK {
		t.Fatal(messages)
	}
	wantContent(t, path, "a<I>b</I>")
	wantContent(t, link, "a<I>b</I>")
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteALongName(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("a", 250)+".html")
	if err := os.WriteFile(path, []byte("<I>a</I>"), 0o600); err != nil {
		t.Skip(err)
	}
	if status, messages := editInPlace("--unwrap", "i", path); status != statusOK {
		t.Fatal(messages)
	}
	wantContent(t, path, "a")
}

func TestWriteStaysInTheFolder(t *testing.T) {
	outside, _ := pageFile(t, "<I>a</I>")
	inside, _ := pageFile(t, "<I>a</I>")
	site := filepath.Dir(inside)
	skipped := []string{outside, filepath.Join(site, ".git", "a.html"), filepath.Join(site, "node_modules", "a.html")}
	for _, path := range skipped[1:] {
		if err := cmp.Or(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("<I>a</I>"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range map[string]string{"out.html": outside, "folder": filepath.Dir(outside), "git.html": skipped[1]} {
		if err := os.Symlink(target, filepath.Join(site, name)); err != nil {
			t.Fatal(err)
		}
	}
	editInPlace("--unwrap", "i", site)
	wantContent(t, inside, "a")
	for _, path := range skipped {
		wantContent(t, path, "<I>a</I>")
	}
}
