package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"runtime/coverage"
)

// cost is what a job took. A step is one run of a block of Go code.
type cost struct{ steps, bytes uint64 }

// measure runs work, and returns its cost.
func measure(work func()) (cost, error) {
	// Two collections empty the pools, so that no job inherits scratch memory.
	runtime.GC()
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if err := coverage.ClearCounters(); err != nil {
		return cost{}, err
	}
	work()
	runtime.ReadMemStats(&after)
	var counters bytes.Buffer
	if err := coverage.WriteCounters(&counters); err != nil {
		return cost{}, err
	}
	steps, err := sumCounters(counters.Bytes())
	return cost{steps, after.TotalAlloc - before.TotalAlloc}, err
}

// sumCounters reads the format of Go's internal/coverage. Starting
// "go tool covdata" for each of thousands of jobs would take minutes.
func sumCounters(data []byte) (sum uint64, err error) {
	var header struct {
		Magic         [4]byte
		Version       uint32
		_             [16]byte
		Flavor        uint8
		_             [7]byte
		Functions     uint64
		Strings, Args uint32
	}
	const uleb128 = 2
	size, err := binary.Decode(data, binary.LittleEndian, &header)
	if err != nil || string(header.Magic[:]) != "\x00cwm" || header.Version != 1 || header.Flavor != uleb128 {
		return 0, errors.New("this version of Go writes coverage counters in an unknown format")
	}
	data = data[size+int(header.Strings+header.Args+3)&^3:]
	next := func() uint64 {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return n
	}
	for range header.Functions {
		counters, _, _ := next(), next(), next() // the others name the package and the function
		for range counters {
			sum += next()
		}
	}
	return sum, nil
}
