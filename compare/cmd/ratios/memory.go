package main

import (
	"fmt"
	"runtime"
)

func reportMemory(pages [][]byte) {
	namuAllocs, namuKept := memory(parseNamu, pages)
	peerAllocs, peerKept := memory(parsePeer, pages)
	fmt.Printf("\n%-26s %10.1f %10.0f %7s  %s\n", "Allocations a page", namuAllocs, peerAllocs, "", xnet)
	fmt.Printf("%-26s %10.2f %10.2f %7s  %s\n", "Bytes kept per input byte", namuKept, peerKept, "", xnet)
}

func memory[T any](parse func([]byte) T, pages [][]byte) (allocsPerPage, keptPerByte float64) {
	trees := make([]T, len(pages))
	before := settledStats()
	for i, page := range pages {
		trees[i] = parse(page)
	}
	after := settledStats()
	runtime.KeepAlive(trees)
	return float64(after.Mallocs-before.Mallocs) / float64(len(pages)),
		float64(after.HeapAlloc-before.HeapAlloc) / float64(size(pages))
}

// settledStats collects twice, since pools keep their contents through one collection.
func settledStats() (stats runtime.MemStats) {
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}
