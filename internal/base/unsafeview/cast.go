package unsafeview

import "unsafe"

// Cast views *from as a To. One of the two must be a struct whose only field
// is the other, so that they are laid out alike.
func Cast[To, From any](from *From) *To {
	if unsafe.Sizeof(*from) != unsafe.Sizeof(*(*To)(nil)) { // decided when compiling
		panic("unsafeview: the types differ in size")
	}
	return (*To)(unsafe.Pointer(from))
}
