package unsafeview

import "unsafe"

// Cast views *from as a To. The two must be laid out alike: structs with the
// same types of fields, or one a struct whose only field is the other.
func Cast[To, From any](from *From) *To {
	if unsafe.Sizeof(*from) != unsafe.Sizeof(*(*To)(nil)) { // decided when compiling
		panic("unsafeview: the types differ in size")
	}
	return (*To)(unsafe.Pointer(from))
}
