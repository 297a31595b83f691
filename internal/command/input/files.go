package input

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

var (
	errNoPages = errors.New("this folder holds no HTML or WARC files")
	errURL     = errors.New("namu does not fetch pages; pipe curl or wget into it")
)

// file is a path to read, or standard input if the path is "".
type file struct {
	path    string
	several bool
}

func (f file) name() string {
	if f.path == "" {
		return StdinName
	}
	return f.path
}

// files expands the arguments.
func (s *Set) files() iter.Seq2[file, error] {
	args := s.Args
	if len(args) == 0 {
		args = []string{"-"}
	}
	return func(yield func(file, error) bool) {
		several, stdinTaken := len(args) > 1, false
		for _, arg := range args {
			var more bool
			if arg == "-" {
				more = stdinTaken || yield(file{"", several}, nil)
				stdinTaken = true
			} else if info, err := os.Stat(arg); err != nil {
				if strings.HasPrefix(arg, "http://") || strings.HasPrefix(arg, "https://") {
					err = errURL
				}
				more = yield(file{}, named(arg, err))
			} else if info.IsDir() {
				more = search(arg, yield)
			} else {
				more = yield(file{arg, several}, nil)
			}
			if !more {
				return
			}
		}
	}
}

// search yields the pages and archives at any depth of a folder.
func search(folder string, yield func(file, error) bool) bool {
	empty, more := true, true
	// The separator makes WalkDir enter a folder that is named through a symlink.
	root := filepath.Clean(folder) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			empty, more = false, yield(file{}, named(filepath.Clean(path), err))
		case isWanted(path, entry):
			empty, more = false, yield(file{path, true}, nil)
		}
		if !more {
			return fs.SkipAll
		}
		return nil
	})
	if empty {
		return yield(file{}, named(folder, errNoPages))
	}
	return more
}

func isWanted(path string, entry fs.DirEntry) bool {
	// macOS leaves a "._page.html" of metadata beside each page that it copies.
	if strings.HasPrefix(entry.Name(), "._") || !isPageName(path) && extension(path) != ".warc" {
		return false
	}
	if entry.Type() == fs.ModeSymlink {
		info, err := os.Stat(path)
		return err != nil || info.Mode().IsRegular() // a dangling link is reported when it is opened
	}
	return entry.Type().IsRegular()
}

func isPageName(path string) bool {
	switch extension(path) {
	case ".html", ".htm", ".xhtml", ".xht", ".shtml":
		return true
	}
	return false
}

// extension returns the extension in lower case, looking past that of a compressor.
func extension(path string) string {
	switch ext := strings.ToLower(filepath.Ext(path)); ext {
	case ".gz", ".zst":
		return strings.ToLower(filepath.Ext(path[:len(path)-len(ext)]))
	default:
		return ext
	}
}
