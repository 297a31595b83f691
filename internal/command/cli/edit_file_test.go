//go:build unix

package cli

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/command/input"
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
	file, err := new(fileWriter).claim(&page{Page: &input.Page{Path: path}})
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("saved meanwhile"), 0); err != nil {
		t.Fatal(err)
	}
	if file.replace([]byte("edited")) == nil {
		t.Error("no error")
	}
	wantContent(t, path, "saved meanwhile")
}
