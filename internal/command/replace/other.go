//go:build !unix && !windows

package replace

import "io/fs"

func linkCount(string, fs.FileInfo) int { return 1 }

func identify(path string, _ fs.FileInfo) identity { return identity{path: path} }

func (d *Draft) copyOwner() error { return nil }
