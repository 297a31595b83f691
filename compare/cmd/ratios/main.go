// Command ratios times namu beside x/net/html and cascadia on a folder of pages,
// on one core, and prints a table.
//
//	go run ./cmd/ratios [-half odd|even] [-only REGEXP] [-chart FILE.svg] FOLDER
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"
)

var (
	half   = flag.String("half", "", "take only the `odd` or the even pages, counted from 1")
	only   = flag.String("only", "", "run only the jobs whose name matches this `regexp`")
	rounds = flag.Int("rounds", 5, "how often each side gets its turn")
	chart  = flag.String("chart", "", "also draw the ratios into this SVG `file`")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: ratios [flags] FOLDER")
	}
	if err := run(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

// result is one job's speeds in MB/s.
type result struct {
	job
	namu, peer float64
}

func run(folder string) error {
	runtime.GOMAXPROCS(1)
	pages, err := readPages(folder)
	if err != nil {
		return err
	}
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	fmt.Printf("%d pages, %.1f MB\n%-26s %10s %10s %7s  %s\n", len(pages), float64(size(pages))/1e6, "", "namu MB/s", "peer MB/s", "ratio", "peer")
	var results []result
	for _, j := range jobs {
		if wanted.MatchString(j.name) {
			r := measure(j, pages)
			results = append(results, r)
			fmt.Printf("%-26s %10.0f %10.0f %6.2f×  %s\n", j.name, r.namu, r.peer, r.namu/r.peer, j.peerName)
		}
	}
	if *only == "" {
		reportMemory(pages)
	}
	if *chart == "" {
		return nil
	}
	return os.WriteFile(*chart, drawChart(results), 0o644)
}

func readPages(folder string) (pages [][]byte, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for i, entry := range entries {
		if entry.IsDir() || *half == "odd" && i%2 == 1 || *half == "even" && i%2 == 0 {
			continue
		}
		page, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	if pages == nil {
		return nil, errors.New(folder + " has no pages")
	}
	return pages, nil
}

func size(pages [][]byte) (total int) {
	for _, page := range pages {
		total += len(page)
	}
	return total
}

// measure lets the two sides take turns, so that both meet the same noise.
func measure(j job, pages [][]byte) result {
	if j.input != nil {
		pages = j.input
	}
	r := result{job: j}
	for range *rounds {
		r.namu = max(r.namu, bestSpeed(j.namu, pages))
		r.peer = max(r.peer, bestSpeed(j.peer, pages))
	}
	return r
}

// bestSpeed repeats passes over all pages for a while. Collections fall where
// they fall, and count.
func bestSpeed(s side, pages [][]byte) (best float64) {
	work := s(pages)
	runtime.GC()
	for turn := time.Now(); time.Since(turn) < 400*time.Millisecond; {
		start := time.Now()
		for i := range pages {
			work(i)
		}
		best = max(best, float64(size(pages))/1e6/time.Since(start).Seconds())
	}
	return best
}
