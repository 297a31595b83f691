package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// heapRoom is the least garbage that is worth a collection. Few pages are alive
// at a time, so left alone the collector would run every 4 MB.
const (
	heapRoom    = 16 << 20
	runtimeRoom = 4 << 20
)

// paceCollector keeps GOGC high while the heap is small, and at the usual 100
// while a huge page is alive.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

func pace(live uint64) {
	debug.SetGCPercent(int(max(100, 100*heapRoom/max(live, runtimeRoom))))
	// The next collection frees this block, and so calls again.
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		pace(stats.HeapAlloc)
	}, struct{}{})
}
