package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

const (
	// heapPerCore is how far the heap may grow between collections. Few pages are
	// alive at a time, so the collector would otherwise run every few megabytes,
	// and the peak would be twice the liveliest moment of a long run.
	heapPerCore = 20 << 20
	// leastLive is what the runtime assumes of a smaller heap.
	leastLive = 4 << 20
)

// paceCollector sets GOGC after each collection so that the heap has a steady
// size, or is twice what is alive if a huge page needs more.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

var pacingEnded atomic.Bool

// endPacing is for a command that keeps nothing alive, and promises a small heap.
func endPacing() {
	if pacingEnded.Store(true); os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100)
	}
}

func pace(live uint64) {
	if pacingEnded.Load() {
		return
	}
	size := uint64(max(2, runtime.GOMAXPROCS(0))) * heapPerCore
	percent := max(200, 100*size/max(live, leastLive))
	debug.SetGCPercent(int(percent - 100))
	// The next collection frees this block, and so calls again.
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		pace(stats.NextGC * 100 / percent)
	}, struct{}{})
}
