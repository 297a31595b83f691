package main

import (
	"slices"

	"github.com/microcosm-cc/bluemonday"

	"github.com/namu-html/namu/sanitize"
)

func init() {
	ours, peer := sanitize.UserContent(), bluemonday.UGCPolicy()
	sanitizeNamu := onText(func(markup string) string { return must(ours.HTML(markup)) })
	jobs = append(jobs,
		job{name: "Sanitize", peerName: "bluemonday", namu: sanitizeNamu, peer: onText(peer.Sanitize)},
		job{name: "Sanitize a comment", peerName: "bluemonday", namu: sanitizeNamu, peer: onText(peer.Sanitize), input: comments},
		job{
			name: "Strip tags", peerName: "bluemonday", peer: onText(bluemonday.StrictPolicy().Sanitize),
			namu: onText(func(markup string) string { return must(sanitize.TextOnly().Text(markup)) }),
		},
	)
}

func onText(work func(string) string) side {
	return func(pages [][]byte) func(int) {
		texts := make([]string, len(pages))
		for i, page := range pages {
			texts[i] = string(page)
		}
		return func(i int) { work(texts[i]) }
	}
}

// comments have 300 bytes each.
var comments = slices.Repeat([][]byte{[]byte(`<p>Thank you, <b>this</b> helped!! It's in <a href="https://example.com/docs?a=1&amp;b=2" onclick="track()">the docs</a>:</p>
<pre><code class="language-go">if a &lt; b { return }</code></pre>
<ul><li>Works on <em>Linux</em><li>and macOS</ul><img src="/tide.png" alt="Tides"><script>track(1)</script>`)}, 5000)
