// Package unsafeview looks at the same memory as another type, without a copy.
// It is the only package that imports unsafe.
//
// The invariant: bytes that are viewed as a string are never written again
// while that string can be read.
package unsafeview

import (
	"encoding/binary"
	"unsafe"
)

// String views b as a string. Nobody may change those bytes while the string
// is in use.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes views s as bytes, which must not be written to. The capacity equals
// the length, so appending copies.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Word loads s[i:i+8] as a little-endian word, with one bounds check where
// slicing takes four.
func Word(s string, i uint) uint64 {
	_ = s[i+7]
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))[:])
}

// SizeOf returns the size in bytes of a T.
func SizeOf[T any]() int {
	var item T
	return int(unsafe.Sizeof(item))
}

// AsBytes views items as bytes. T must hold no pointers.
func AsBytes[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*SizeOf[T]())
}

// Carve views the start of block as n items, so that several arrays can share
// one allocation. T must hold no pointers, and block must be aligned for it.
func Carve[T any](block []byte, n int) (items []T, rest []byte) {
	if n == 0 {
		return nil, block
	}
	rest = block[n*SizeOf[T]():]
	return unsafe.Slice((*T)(unsafe.Pointer(&block[0])), n), rest
}
