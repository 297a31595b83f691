package main

import (
	"fmt"
	"io"
	"runtime"
)

func reportMemory(table io.Writer, pages [][]byte) {
	namuAllocs, namuKept := memory(parseNamu, pages)
	peerAllocs, peerKept := memory(parsePeer, pages)
	fmt.Fprintf(table, "\t\t\t\t\nAllocations a page\t%.1f\t%.0f\t\t%s\n", namuAllocs, peerAllocs, xnet)
	fmt.Fprintf(table, "Bytes kept per input byte\t%.2f\t%.2f\t\t%s\n", namuKept, peerKept, xnet)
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
