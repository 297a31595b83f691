package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/mattn/go-colorable"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/namu-html/namu/internal/base/visible"
)

// The exit statuses are grep's.
const (
	statusOK       = 0
	statusNegative = 1 // no match, or findings
	statusTrouble  = 2
)

// commands holds the constructor of every subcommand, by its name.
var commands = map[string]func(*app) *cobra.Command{}

func register(name string, command func(*app) *cobra.Command) { commands[name] = command }

// app is one run of the program.
type app struct {
	stdin          io.Reader
	typing         bool // standard input is a terminal
	stdout, stderr device
	flags          sharedFlags

	// out is standard output. While [app.run] is running it belongs to the frame.
	out    *output
	status int
}

// device is standard output or standard error.
type device struct {
	io.Writer
	terminal bool
	width    int // in columns; 0 unless it is a terminal that tells
}

func deviceOf(f *os.File) device {
	if !term.IsTerminal(int(f.Fd())) {
		return device{Writer: f}
	}
	width, _, _ := term.GetSize(int(f.Fd()))
	return device{Writer: f, terminal: true, width: width}
}

// Run is [Main] for streams that are no terminal. Unlike Main it leaves the
// garbage collector as it is.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return (&app{stdin: stdin, stdout: device{Writer: stdout}, stderr: device{Writer: stderr}}).main(args)
}

// Main runs the command on the process's arguments and streams, and returns
// the exit status.
func Main() int {
	paceCollector()
	colorable.EnableColorsStdout(nil) // Windows consoles obey escape sequences only when asked to
	a := &app{stdin: os.Stdin, typing: term.IsTerminal(int(os.Stdin.Fd())), stdout: deviceOf(os.Stdout), stderr: deviceOf(os.Stderr)}
	return a.main(os.Args[1:])
}

func (a *app) main(args []string) int {
	a.out = &output{send: func(chunk []byte) ([]byte, error) {
		_, err := a.stdout.Write(chunk)
		return chunk[:0], err
	}}
	root := a.rootCommand(args)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	cmd, err := root.ExecuteC()
	if flushErr := a.out.Flush(); flushErr != nil && (err == nil || errors.Is(err, flushErr)) {
		if isClosedPipe(flushErr) {
			return a.status
		}
		err = fmt.Errorf("cannot write the output: %w", flushErr)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		err = fmt.Errorf("%w (see %q)", err, cmd.CommandPath()+" --help")
	}
	if err != nil {
		a.warn(err.Error())
		return statusTrouble
	}
	return a.status
}

// usageError is a mistake on the command line. Its message gets a pointer to the help.
type usageError struct{ error }

// warn prints a message on standard error.
func (a *app) warn(message string) {
	_, _ = a.stderr.Write(append(visible.Append([]byte("namu: "), message), '\n'))
}

// isClosedPipe reports whether the reader has gone, as head does when it has enough.
// Usually SIGPIPE ends the process first, but a parent can turn that off.
func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}

func (a *app) rootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "namu",
		Short: "Parse HTML as a browser does",
		Long: `Namu parses HTML as a browser does, and shows, searches, checks, edits and
converts the result.

A FILE is a page, a folder of pages or a WARC archive, plain or compressed with
gzip or zstd. No FILE, or "-", is standard input. The exit status is 0, 1 for no
match or for findings, and 2 for trouble.`,
		Example: `  namu tree page.html
  curl -s https://example.com | namu select --attr href a
  namu check site/
  namu text crawl.warc.gz`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return a.applyFlags(cmd) },
	}
	root.SetOut(a.out)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	a.flags.define(root)
	// Describing all commands would take longer than parsing a small page.
	if len(args) > 0 && commands[args[0]] != nil {
		root.AddCommand(commands[args[0]](a))
		return root
	}
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic) // by itself, cobra prints the usage and succeeds
		return err
	}
	return root
}

// releaseVersion is set by the linker for a release archive.
var releaseVersion string

func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
