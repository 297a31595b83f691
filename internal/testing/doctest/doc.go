// Package doctest holds the tests of README.md and docs/*.md:
//
//   - A console block is run by sh, and must print what it shows. A line "…"
//     stands for any lines.
//   - In an sh block or a command's help, a call of namu must not end in status 2.
//   - A go block is compiled and run. One that is not a whole program becomes the
//     body of a function that returns an error, and may use the variables of
//     testdata/frame.go.
//   - A relative link must lead to a file, and its anchor to a heading.
//
// Commands run among the files of testdata/common.txtar and, for docs/NAME.md, of
// testdata/NAME.txtar.
package doctest
