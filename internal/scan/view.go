package scan

import "unsafe"

// String views b as a string. Nobody may change those bytes while the string
// is in use.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes views s as bytes, which must not be written to. The capacity equals
// the length, so appending copies.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
