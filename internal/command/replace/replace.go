// Package replace gives files new content, so that each is whole at every moment
// and keeps all that belongs to it: mode, owner, extended attributes and links.
// The libraries for atomic writes keep only the permissions, and fail on long names.
package replace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/pkg/xattr"

	"github.com/namu-html/namu/internal/command/input"
)

// Set hands out each file once, however many names lead to it.
type Set struct{ claimed sync.Map }

// File is a file as it was before it was read.
type File struct {
	path string // without symlinks
	info fs.FileInfo
}

// Claim returns the file at a path, or nil if it was claimed before.
func (s *Set) Claim(path string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, input.Cause(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("--write can replace only a regular file")
	}
	path, err = filepath.EvalSymlinks(path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, err
	}
	if _, taken := s.claimed.LoadOrStore(identify(path, info), struct{}{}); taken {
		return nil, nil
	}
	return &File{path, info}, nil
}

// identity is the same for all names of a file.
type identity struct {
	path          string
	device, inode uint64
}

// Draft is the new content of a file. It is compared with the old content as it
// comes, and becomes a file beside the old one at the first difference.
type Draft struct {
	old     *File
	current *os.File // the old one, for reading
	same    int64    // how much of it the draft has been equal to
	scratch []byte
	file    *os.File // nil while there is no difference
}

// Draft starts the new content. It must end with [Draft.Discard], also after [Draft.Commit].
func (f *File) Draft() (*Draft, error) {
	current, err := os.Open(f.path)
	if err != nil {
		return nil, input.Cause(err)
	}
	return &Draft{old: f, current: current}, nil
}

func leftAlone(what string, cause error) error {
	return fmt.Errorf("%s, so it is left as it was: %w", what, input.Cause(cause))
}

func cannotWrite(cause error) error {
	if cause == nil {
		return nil
	}
	return leftAlone("cannot write a new file beside it", cause)
}

func (d *Draft) Write(content []byte) (int, error) {
	const blockSize = 64 << 10
	size := len(content)
	for d.file == nil && len(content) > 0 {
		block := content[:min(len(content), blockSize)]
		d.scratch = slices.Grow(d.scratch[:0], len(block))[:len(block)]
		if n, _ := d.current.ReadAt(d.scratch, d.same); bytes.Equal(d.scratch[:n], block) {
			d.same, content = d.same+int64(n), content[n:]
		} else if err := d.create(); err != nil {
			return 0, err
		}
	}
	if len(content) > 0 {
		if _, err := d.file.Write(content); err != nil {
			return 0, cannotWrite(err)
		}
	}
	return size, nil
}

func (d *Draft) create() (err error) {
	// The name is short, since the old one may be as long as a name can be.
	d.file, err = os.CreateTemp(filepath.Dir(d.old.path), ".namu-*")
	if err == nil {
		_, err = io.CopyN(d.file, d.current, d.same)
	}
	return cannotWrite(err)
}

// Discard removes the draft, unless it has taken the old file's place.
func (d *Draft) Discard() {
	_ = d.current.Close()
	if d.file != nil {
		_ = d.file.Close()
		_ = os.Remove(d.file.Name())
	}
}

// Commit puts the draft in the old file's place, if they differ. If it cannot be
// like the old file, that is an error or, with inPlace, the old file is overwritten.
func (d *Draft) Commit(inPlace bool) error {
	old := d.old
	if now, err := os.Stat(old.path); err != nil || now.Size() != old.info.Size() || !now.ModTime().Equal(old.info.ModTime()) {
		return errors.New("another program changed the file meanwhile, so it is left as that made it")
	}
	if d.file == nil {
		if d.same == old.info.Size() {
			return nil
		}
		if err := d.create(); err != nil {
			return err
		}
	}
	_ = d.current.Close() // Windows replaces no file that is open
	if err := d.becomeLikeOld(); err != nil {
		if inPlace {
			return d.overwriteOld()
		}
		return fmt.Errorf("%w; --force overwrites it in place", err)
	}
	if err := cmp.Or(d.file.Sync(), d.file.Close()); err != nil {
		return cannotWrite(err)
	}
	if err := os.Rename(d.file.Name(), old.path); err != nil {
		return leftAlone("cannot put the new file in its place", errors.Unwrap(err))
	}
	d.file = nil
	return nil
}

func (d *Draft) becomeLikeOld() error {
	if links := linkCount(d.old.path, d.old.info); links > 1 {
		return fmt.Errorf("the file has %d hard links, and a new file would have only this one", links)
	}
	if err := d.copyOwner(); err != nil {
		return leftAlone("a new file cannot have its owner and group", err)
	}
	if err := d.copyExtendedAttrs(); err != nil {
		return leftAlone("a new file cannot have its extended attributes", err)
	}
	// This comes last, since a change of owner clears the set-ID bits.
	mode := d.old.info.Mode()
	if err := d.file.Chmod(mode); err != nil {
		return leftAlone("a new file cannot have its mode", err)
	}
	if info, err := d.file.Stat(); err != nil || info.Mode() != mode {
		return fmt.Errorf("a new file cannot have its mode %v, so it is left as it was", mode)
	}
	return nil
}

// copyExtendedAttrs covers access control lists on Linux, also those that the draft got from its folder.
func (d *Draft) copyExtendedAttrs() error {
	wanted, err := xattr.List(d.old.path)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	inherited, listErr := xattr.FList(d.file)
	if err := cmp.Or(err, listErr); err != nil {
		return err
	}
	for _, name := range inherited {
		// The system labels each new file, and lets no one remove that.
		if !slices.Contains(wanted, name) && strings.HasPrefix(name, "system.") {
			err = cmp.Or(err, xattr.FRemove(d.file, name))
		}
	}
	for _, name := range wanted {
		value, getErr := xattr.Get(d.old.path, name)
		if has, hasErr := xattr.FGet(d.file, name); getErr == nil && (hasErr != nil || !bytes.Equal(has, value)) {
			getErr = xattr.FSet(d.file, name, value)
		}
		err = cmp.Or(err, getErr)
	}
	return err
}

func (d *Draft) overwriteOld() error {
	old, err := os.OpenFile(d.old.path, os.O_WRONLY, 0)
	if err != nil {
		return leftAlone("cannot open it for writing", err)
	}
	size, err := io.Copy(old, io.NewSectionReader(d.file, 0, math.MaxInt64))
	if err == nil {
		err = cmp.Or(old.Truncate(size), old.Sync())
	}
	if err := cmp.Or(err, old.Close()); err != nil {
		return fmt.Errorf("the file is only partly overwritten: %w", input.Cause(err))
	}
	return nil
}
