//go:build !unix

package replace

import "io/fs"

func linkCount(fs.FileInfo) int { return 1 }

func identify(path string, _ fs.FileInfo) identity { return identity{path: path} }

func (d *Draft) copyOwner() error { return nil }
