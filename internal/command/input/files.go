package input

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	errNoPages = errors.New("this folder holds no HTML or WARC files")
	errURL     = errors.New("namu does not fetch pages; pipe curl or wget into it")

	// ErrPassedOver is for a link that the search of a folder does not follow. It
	// is worth a message, but nothing has failed.
	ErrPassedOver = errors.New("passed over a link that leads out of the searched folders (name it to have it read)")
)

// file is a path to read, or standard input if the path is "".
type file struct {
	path    string
	folder  string // the argument whose search found it, or ""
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
				more = stdinTaken || yield(file{several: several}, nil)
				stdinTaken = true
			} else if info, err := os.Stat(arg); err != nil {
				if strings.HasPrefix(arg, "http://") || strings.HasPrefix(arg, "https://") {
					err = errURL
				}
				more = yield(file{}, named(arg, err))
			} else if info.IsDir() {
				more = search(arg, yield)
			} else {
				more = yield(file{path: arg, several: several}, nil)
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
		wanted := false
		switch {
		case err != nil:
		case entry.IsDir() && path != root && isPrivate(entry.Name()):
			return fs.SkipDir
		default:
			wanted, err = isWanted(root, path, entry)
		}
		if err != nil {
			more = yield(file{}, named(filepath.Clean(path), err))
		} else if wanted {
			more = yield(file{path, root, true}, nil)
		}
		empty = empty && !wanted && (err == nil || errors.Is(err, ErrPassedOver))
		if !more {
			return fs.SkipAll
		}
		return nil
	})
	if empty && more {
		return yield(file{}, named(folder, errNoPages))
	}
	return more
}

// isPrivate reports whether a folder of this name belongs to a tool, as .git does.
func isPrivate(folder string) bool { return strings.HasPrefix(folder, ".") || folder == "node_modules" }

func isWanted(root, path string, entry fs.DirEntry) (bool, error) {
	// macOS leaves a "._page.html" of metadata beside each page that it copies.
	if strings.HasPrefix(entry.Name(), "._") || !IsInputName(path) {
		return false, nil
	}
	if entry.Type() != fs.ModeSymlink {
		return entry.Type().IsRegular(), nil
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false, err
	}
	return true, checkLink(root, path)
}

// checkLink returns nil if a link leads to a place that the search of root covers.
func checkLink(root, link string) error {
	root, err := realPath(root)
	if err != nil {
		return err
	}
	target, err := realPath(link)
	if err != nil {
		return err
	}
	inside, err := filepath.Rel(root, target)
	folders := strings.Split(inside, string(filepath.Separator))
	if err != nil || slices.ContainsFunc(folders[:len(folders)-1], isPrivate) { // ".." has a dot too
		return ErrPassedOver
	}
	return nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// IsInputName reports whether a path has the extension of a page or an archive.
func IsInputName(path string) bool { return isPageName(path) || isArchiveName(path) }

func isPageName(path string) bool {
	switch extension(path) {
	case ".html", ".htm", ".xhtml", ".xht", ".shtml":
		return true
	}
	return false
}

// isArchiveName includes ARC files, so that a crawl that has some is told about them.
func isArchiveName(path string) bool {
	return extension(path) == ".warc" || strings.HasSuffix(path, ".arc.gz")
}

func extension(path string) string { return strings.ToLower(filepath.Ext(unpackedName(path))) }

// unpackedName returns a path without a compressor's extension.
func unpackedName(path string) string {
	if ext := filepath.Ext(path); formatNamed(ext) != nil {
		return strings.TrimSuffix(path, ext)
	}
	return path
}
