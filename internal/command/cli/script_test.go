package cli

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"namu": func() { os.Exit(Main()) },
		// namu-tty is namu at a terminal 60 columns wide.
		"namu-tty": func() {
			a := &app{stdin: os.Stdin, typing: true, stdout: device{os.Stdout, true, 60}, stderr: device{os.Stderr, true, 60}}
			os.Exit(a.main(os.Args[1:]))
		},
	})
}

// TestScripts runs testdata/*.txtar; one runs alone with -run Scripts/NAME.
// UPDATE=1 rewrites the files that a failing cmp expects. Beside testscript's own
// commands there are:
//
//	status N PROGRAM ARG...      exec, expecting this exit status
//	write FILE [COUNT*]TEXT...   write texts, with Go's escapes, each COUNT times
//	gzip FILE                    write FILE.gz
//	warc OUT [URL TYPE FILE]...  write a WARC of responses with these Content-Types
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each process lingers for a second
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": scriptStatus, "write": scriptWrite, "gzip": scriptGzip, "warc": scriptWARC,
		},
	})
}

func scriptStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}

func scriptWrite(ts *testscript.TestScript, _ bool, args []string) {
	var content bytes.Buffer
	for _, arg := range args[1:] {
		count := 1
		if digits, rest, ok := strings.Cut(arg, "*"); ok {
			if n, err := strconv.Atoi(digits); err == nil {
				count, arg = n, rest
			}
		}
		text, err := strconv.Unquote(`"` + strings.ReplaceAll(arg, `"`, `\"`) + `"`)
		ts.Check(err)
		content.WriteString(strings.Repeat(text, count))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), content.Bytes(), 0o644))
}

func scriptGzip(ts *testscript.TestScript, _ bool, args []string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(ts.ReadFile(args[0])))
	ts.Check(err)
	ts.Check(w.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".gz"), packed.Bytes(), 0o644))
}

func scriptWARC(ts *testscript.TestScript, _ bool, args []string) {
	var archive []byte
	for rest := args[1:]; len(rest) > 0; rest = rest[3:] {
		block := "HTTP/1.1 200 OK\r\nContent-Type: " + rest[1] + "\r\n\r\n" + ts.ReadFile(rest[2])
		archive = fmt.Appendf(archive, "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: %s\r\n"+
			"Content-Type: application/http\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", rest[0], len(block), block)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), archive, 0o644))
}
