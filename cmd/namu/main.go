// Namu parses HTML as a browser does, and shows, searches, checks, edits and
// converts the result. Run "namu help" for its commands.
package main

import (
	"os"

	"github.com/namu-html/namu/internal/command/cli"
)

func main() { os.Exit(cli.Main()) }
