// Command javascript runs a page's inline scripts while namu parses it, and
// prints the document that they leave.
//
//	go run . page.html
//
// The engine is goja. Scripts get a small part of the DOM, and neither files nor
// the network. Their time is limited but their memory is not, so run pages that
// you do not trust in a process with a memory limit.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"time"
)

func main() {
	limit := flag.Duration("timeout", 5*time.Second, "give up after this long")
	flag.Parse()
	if err := run(flag.Args(), *limit); err != nil {
		fail(err)
	}
}

func fail(err error) {
	fmt.Fprintln(os.Stderr, "javascript:", err)
	os.Exit(2)
}

func run(files []string, limit time.Duration) error {
	if len(files) != 1 {
		return errors.New("usage: javascript [-timeout 5s] FILE")
	}
	page, err := os.Open(files[0])
	if err != nil {
		return err
	}
	defer page.Close()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	tooSlow := fmt.Errorf("%s takes longer than %v (raise the limit with -timeout)", files[0], limit)
	// goja cannot interrupt a built-in function, such as a regular expression that backtracks.
	backstop := time.AfterFunc(limit+time.Second, func() { fail(tooSlow) })
	doc, err := load(ctx, page, os.Stderr)
	if backstop.Stop(); errors.Is(err, context.DeadlineExceeded) {
		return tooSlow
	} else if err != nil {
		return err
	}
	_, err = doc.WriteTo(os.Stdout)
	return err
}
