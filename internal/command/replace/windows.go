//go:build windows

package replace

import (
	"io/fs"
	"os"
	"syscall"
)

// details returns what Stat leaves out. If the file cannot be opened, reading it will say so.
func details(path string) (d syscall.ByHandleFileInformation) {
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		_ = syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &d)
	}
	return d
}

func linkCount(path string, _ fs.FileInfo) int { return int(details(path).NumberOfLinks) }

func identify(path string, _ fs.FileInfo) identity {
	if d := details(path); d.NumberOfLinks > 1 {
		return identity{device: uint64(d.VolumeSerialNumber), inode: uint64(d.FileIndexHigh)<<32 | uint64(d.FileIndexLow)}
	}
	return identity{path: path}
}

func (d *Draft) copyOwner() error { return nil }
