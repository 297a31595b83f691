package input

import (
	"math/bits"
	"sync"
)

// buffers holds byte slices by the logarithm of their capacity. A crawl would
// otherwise allocate, clear and collect twice its own size.
var buffers [bits.UintSize]sync.Pool

// newBuffer returns a slice of this length, with any content.
func newBuffer(size int) *[]byte {
	class := bits.Len(uint(max(size, 512) - 1))
	buffer, ok := buffers[class].Get().(*[]byte)
	if !ok {
		buffer = new(make([]byte, 1<<class))
	}
	*buffer = (*buffer)[:size]
	return buffer
}

// freeBuffer takes back what newBuffer gave, or does nothing with nil.
func freeBuffer(buffer *[]byte) {
	if buffer != nil {
		buffers[bits.Len(uint(cap(*buffer)))-1].Put(buffer)
	}
}
