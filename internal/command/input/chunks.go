package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
)

// errBadChunks ends a body whose chunks went wrong, after all of its bytes.
var errBadChunks = errors.New("bad chunks")

// chunks undoes HTTP's chunked coding. Unlike net/http, and like a browser, it
// accepts padded sizes and lines that end in LF alone.
type chunks struct {
	r       *bufio.Reader
	left    uint64 // of the present chunk
	unsized []byte // a line that should have been a size; what follows it is passed on as it is
	broken  bool
}

// chunkSize reads a line such as "2e ;name=value\r\n".
func chunkSize(line []byte) (size uint64, ok bool) {
	digits, _, _ := bytes.Cut(line, []byte(";"))
	size, err := strconv.ParseUint(string(bytes.TrimSpace(digits)), 16, 63)
	return size, err == nil
}

func startsWithChunk(start []byte) bool {
	line, rest, _ := bytes.Cut(bytes.TrimLeft(start, "\r\n"), []byte("\n"))
	size, ok := chunkSize(line)
	if size == 0 { // nothing but trailers may follow, or else the page starts with a 0
		return ok && !bytes.Contains(rest, []byte("<"))
	}
	return ok
}

func (c *chunks) Read(p []byte) (int, error) {
	for c.left == 0 && !c.broken {
		if err := c.nextChunk(); err != nil {
			return 0, err
		}
	}
	if len(c.unsized) > 0 {
		n := copy(p, c.unsized)
		c.unsized = c.unsized[n:]
		return n, nil
	}
	if c.broken {
		n, err := c.r.Read(p)
		if err == io.EOF {
			err = errBadChunks
		}
		return n, err
	}
	n, err := c.r.Read(p[:min(uint64(len(p)), c.left)])
	c.left -= uint64(n)
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// nextChunk reads a line: a size, or the end of the chunk before.
func (c *chunks) nextChunk() error {
	line, err := c.r.ReadSlice('\n')
	size, ok := chunkSize(line)
	switch {
	case ok && size == 0:
		return io.EOF
	case err != nil && err != io.EOF && !errors.Is(err, bufio.ErrBufferFull):
		return err
	case !ok && len(bytes.TrimSpace(line)) > 0:
		c.unsized, c.broken = line, true
	case err == io.EOF:
		return io.ErrUnexpectedEOF
	case ok:
		c.left = size
	}
	return nil
}
