module github.com/namu-html/namu

go 1.26.0

require golang.org/x/sys v0.51.0

require (
	github.com/andybalholm/brotli v1.3.0
	github.com/klauspost/compress v1.20.5
	github.com/nlnwa/gowarc/v3 v3.1.0
	github.com/nlnwa/whatwg-url v0.6.2
	golang.org/x/text v0.45.0
)

require (
	github.com/bits-and-blooms/bitset v1.24.0 // indirect
	github.com/google/uuid v1.6.0 // indirect
	golang.org/x/net v0.65.0 // indirect
)
