package main

import (
	"bytes"
	"fmt"
	"slices"
)

// drawChart draws a bar for each job in which the peer is another library.
func drawChart(results []result) []byte {
	const left, barWidth, rowHeight, top = 200, 380, 30, 40
	results = slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.peerName == plainNamu })
	longest := 1.0
	for _, r := range results {
		longest = max(longest, r.namu/r.peer)
	}
	height := top + rowHeight*len(results) + 10

	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="740" height="%d" font-family="sans-serif" font-size="14">
<rect width="100%%" height="100%%" fill="#fff"/>
<text x="%d" y="24" font-weight="bold">Times the peer's speed, on one core</text>
`, height, left)
	for i, r := range results {
		y, width := top+rowHeight*i, barWidth*r.namu/r.peer/longest
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="end">%s</text>
<rect x="%d" y="%d" width="%.0f" height="20" fill="#2e7d4f"/>
<text x="%.0f" y="%d">%.1f× %s</text>
`, left-10, y+15, r.name, left, y, width, left+width+8, y+15, r.namu/r.peer, r.peerName)
	}
	fmt.Fprintf(&svg, `<path d="M%.0f %dV%d" stroke="#fff" stroke-dasharray="3"/>
</svg>
`, left+barWidth/longest, top, height)
	return svg.Bytes()
}
