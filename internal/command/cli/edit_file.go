package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/moby/sys/atomicwriter"

	"github.com/namu-html/namu/internal/command/input"
)

// fileWriter replaces files, each at most once however many names lead to it.
type fileWriter struct{ claimed sync.Map }

// claimedFile is a file as it was before it was read.
type claimedFile struct {
	path string // without symlinks
	info fs.FileInfo
}

// claim returns the file that holds a page, or nil if another page has it.
func (w *fileWriter) claim(p *page) (*claimedFile, error) {
	if p.Path == "" {
		return nil, errors.New("--write cannot replace a page in an archive")
	}
	info, err := os.Stat(p.Path)
	if err != nil {
		return nil, input.Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("--write can replace only a regular file")
	}
	path, err := filepath.EvalSymlinks(p.Path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, err
	}
	if _, taken := w.claimed.LoadOrStore(path, struct{}{}); taken {
		return nil, nil
	}
	return &claimedFile{path, info}, nil
}

func (f *claimedFile) replace(content []byte) error {
	if now, err := os.Stat(f.path); err != nil || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime()) {
		return errors.New("another program changed the file meanwhile, so it is left as that made it")
	}
	if err := atomicwriter.WriteFile(f.path, content, f.info.Mode()); err != nil {
		return fmt.Errorf("cannot write a new file beside it, so it is left as it was: %w", input.Cause(err))
	}
	keepOwner(f.path, f.info)
	return nil
}
