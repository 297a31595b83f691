//go:build unix

package replace

import (
	"io/fs"
	"syscall"
)

func stat(info fs.FileInfo) *syscall.Stat_t { return info.Sys().(*syscall.Stat_t) }

func linkCount(_ string, info fs.FileInfo) int { return int(stat(info).Nlink) }

// identify goes by the inode only where paths cannot tell, since a replaced
// file gets a new inode, and its old one may be used again.
func identify(path string, info fs.FileInfo) identity {
	if linkCount(path, info) > 1 {
		return identity{device: uint64(stat(info).Dev), inode: stat(info).Ino} //nolint:unconvert // the type of Dev depends on the system
	}
	return identity{path: path}
}

func (d *Draft) copyOwner() error {
	info, err := d.file.Stat()
	if err != nil {
		return err
	}
	if has, wants := stat(info), stat(d.old.info); has.Uid != wants.Uid || has.Gid != wants.Gid {
		return d.file.Chown(int(wants.Uid), int(wants.Gid))
	}
	return nil
}
