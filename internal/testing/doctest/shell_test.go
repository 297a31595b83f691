package doctest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/namu-html/namu/internal/command/cli"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"namu": func() { os.Exit(cli.Main()) }})
}

func TestCommands(t *testing.T) {
	for _, p := range readPages(t) {
		for _, b := range p.blocks {
			switch {
			case b.language == "sh":
				checkCalls(t, p.name(), b)
			case b.language == "console":
				checkSession(t, p.name(), b)
			case strings.HasPrefix(b.text, "$ "):
				t.Errorf("%s: mark the block as console, so that it is run", b.place)
			}
		}
	}
}

func TestHelp(t *testing.T) {
	dir := workspace(t, "help")
	overview := shell(t, dir, "namu --help")
	commands := []string{""}
	for line := range strings.Lines(section(overview, "Available Commands")) {
		commands = append(commands, strings.Fields(line)[0])
	}
	for _, command := range commands {
		if command == "help" || command == "completion" {
			continue
		}
		call := "namu help " + command
		examples := section(shell(t, dir, call), "Examples")
		if examples == "" {
			t.Errorf("%s shows no examples", call)
		}
		checkCalls(t, "help", block{place: call, text: examples})
	}
}

func section(help, title string) string {
	_, rest, _ := strings.Cut(help, "\n"+title+":\n")
	text, _, _ := strings.Cut(rest, "\n\n")
	return text
}

// checkSession runs the lines that start with "$ " and compares all that they print.
func checkSession(t *testing.T, samples string, b block) {
	t.Helper()
	dir := workspace(t, samples)
	for _, step := range strings.Split("\n"+joinLines(b.text), "\n$ ")[1:] {
		command, want, _ := strings.Cut(step, "\n")
		if got := shell(t, dir, command); !shows(want, got) {
			t.Errorf("%s: %s prints\n%s\nbut the page shows\n%s", b.place, command, got, want)
		}
	}
}

// shows reports whether an example is the output, but for lines that "…" stands for.
func shows(example, output string) bool {
	pattern := regexp.QuoteMeta(strings.TrimSuffix(example, "\n") + "\n")
	pattern = strings.ReplaceAll(pattern, "…\n", `(.*\n)+`)
	return regexp.MustCompile("^" + pattern + "$").MatchString(strings.TrimSuffix(output, "\n") + "\n")
}

var (
	firstCall = regexp.MustCompile(`(?:^|\s|go run \./cmd/)(namu .*)`)
	comment   = regexp.MustCompile(`(^|\s)# .*`)
)

// checkCalls runs each line from its first call of namu on. A sample page stands in
// for what another program, such as curl or parallel, would give it.
func checkCalls(t *testing.T, samples string, b block) {
	t.Helper()
	const trouble = "namu ended in status 2"
	// A function sees the status of every call in a pipeline.
	const frame = `namu() { command namu "$@"; [ $? != 2 ] || echo ` + trouble + ` >&2; }
		less() { cat; }; jq() { cat; }
		{ %s; } <page.html >/dev/null`
	var dir string
	for line := range strings.Lines(joinLines(b.text)) {
		match := firstCall.FindStringSubmatch(comment.ReplaceAllString(line, ""))
		if match == nil || strings.HasPrefix(line, "go install ") {
			continue
		}
		if dir == "" {
			dir = workspace(t, samples)
		}
		call := strings.ReplaceAll(match[1], "{}", "page.html")
		if messages := shell(t, dir, fmt.Sprintf(frame, call)); strings.Contains(messages, trouble) {
			t.Errorf("%s: %s\n%s", b.place, call, messages)
		}
	}
}

func joinLines(script string) string { return strings.ReplaceAll(script, "\\\n", "") }

// shell returns a script's output and messages.
func shell(t *testing.T, dir, script string) string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need sh")
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0") // or each process lingers for a second
	output, err := cmd.CombinedOutput()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("%s: %v\n%s", script, err, output)
	}
	return string(output)
}

const warcRecord = "WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: https://example.com/\r\n" +
	"Content-Type: text/html\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"

// workspace makes a folder with the sample files of a page, packed as their names say.
func workspace(t *testing.T, samples string) string {
	t.Helper()
	files := []txtar.File{{Name: "testdata/sample.html", Data: must(os.ReadFile(filepath.Join(root, "testdata/sample.html")))}}
	for _, name := range []string{"common", samples} {
		if archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar")); err == nil {
			files = append(files, archive.Files...)
		} else if !os.IsNotExist(err) {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	for _, file := range files {
		if strings.Contains(file.Name, ".warc") {
			file.Data = fmt.Appendf(nil, warcRecord, len(file.Data), file.Data)
		}
		if strings.HasSuffix(file.Name, ".gz") {
			file.Data = compressed(t, file.Data)
		}
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, file.Data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func compressed(t *testing.T, data []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write(data))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}
