package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
)

// pager is the user's $PAGER. It starts at the first output, so that it neither
// shows an empty screen nor takes the keyboard from a page that is being typed.
type pager struct {
	command          string
	screen, messages io.Writer

	process *exec.Cmd
	pipe    io.WriteCloser
}

// paged runs a function with standard output going through $PAGER, if there is
// one and the output is a terminal.
func (a *app) paged(run func() error) error {
	p := &pager{command: os.Getenv("PAGER"), screen: a.stdout.Writer, messages: a.stderr.Writer}
	if p.command == "" || !a.stdout.terminal {
		return run()
	}
	a.stdout.Writer = p
	if a.stderr.terminal {
		a.stderr.Writer = pagerMessages{p}
	}
	err := run()
	_ = a.out.Flush() // the output keeps its error
	a.stdout.Writer, a.stderr.Writer = p.screen, p.messages
	if pagerErr := p.wait(); pagerErr != nil {
		return fmt.Errorf("the pager %q failed: %w", p.command, pagerErr)
	}
	return err
}

func (p *pager) Write(b []byte) (int, error) {
	if p.process == nil {
		if err := p.start(); err != nil {
			return 0, err
		}
	}
	return p.pipe.Write(b)
}

func (p *pager) start() (err error) {
	process := exec.Command("sh", "-c", p.command)
	if runtime.GOOS == "windows" {
		process = exec.Command("cmd", "/c", p.command)
	}
	process.Stdout, process.Stderr = p.screen, p.messages
	// As git has it: less shows colours, and quits if all fits on the screen.
	// The user's own LESS comes later, so it wins.
	process.Env = append([]string{"LESS=FRX"}, os.Environ()...)
	if p.pipe, err = process.StdinPipe(); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	// Ctrl-C is the pager's now. If it ended namu, the shell and the pager would share the terminal.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	p.process = process
	return nil
}

func (p *pager) wait() error {
	if p.process == nil {
		return nil
	}
	_ = p.pipe.Close()
	err := p.process.Wait()
	if state := p.process.ProcessState; state != nil && !state.Exited() {
		return nil // a Ctrl-C within the pager ends the shell that ran it
	}
	return err
}

// pagerMessages is standard error, which would draw over a running pager.
type pagerMessages struct{ *pager }

func (m pagerMessages) Write(b []byte) (int, error) {
	if m.process == nil {
		return m.messages.Write(b)
	}
	return m.pipe.Write(b)
}
