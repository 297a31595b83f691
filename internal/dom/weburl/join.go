package weburl

import (
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
)

// prefixes are the starts of an http or https base that a reference can follow.
// For https://a/b/c?d they are as shown.
type prefixes struct {
	scheme string // https:
	root   string // https://a
	folder string // https://a/b/
	path   string // https://a/b/c
	query  string // https://a/b/c?d
}

// prefixesOf takes a URL as the standard writes it.
func prefixesOf(href string) prefixes {
	scheme, _ := cutScheme(href)
	if scheme != "http" && scheme != "https" {
		return prefixes{}
	}
	query, _, _ := strings.Cut(href, "#")
	path, _, _ := strings.Cut(query, "?")
	host := len(scheme) + len("://")
	return prefixes{
		scheme: href[:len(scheme)+1],
		root:   href[:host+strings.IndexByte(href[host:], '/')],
		folder: folderOf(path),
		path:   path,
		query:  query,
	}
}

func folderOf(path string) string { return path[:strings.LastIndexByte(path, '/')+1] }

// join resolves the references that need nothing but a prefix, which are most
// of those on real pages. The library takes some forty times as long.
func (p *prefixes) join(ref string) (absolute string, ok bool) {
	if !plain(ref) {
		return p.climb(ref)
	}
	scheme, rest := cutScheme(ref)
	switch {
	case scheme == "http" || scheme == "https":
		return joinHost("", ref, rest)
	case (scheme == "data" || scheme == "mailto" || scheme == "tel" || scheme == "javascript") && !strings.HasPrefix(rest, "/"):
		return ref, true
	case scheme != "" || p.scheme == "":
		return "", false
	case strings.HasPrefix(ref, "//"):
		return joinHost(p.scheme, ref, ref)
	case ref == "" || ref[0] == '#':
		return p.query + ref, true
	case ref[0] == '?':
		return p.path + ref, true
	case ref[0] == '/':
		return p.root + ref, true
	}
	return p.folder + ref, true
}

// climb is join for a ref that starts with "./" or "../".
func (p *prefixes) climb(ref string) (absolute string, ok bool) {
	folder, rest := p.folder, strings.TrimPrefix(ref, "./")
	for ; strings.HasPrefix(rest, "../"); rest = rest[len("../"):] {
		if len(folder) > len(p.root)+1 {
			folder = folderOf(folder[:len(folder)-1])
		}
	}
	if folder == "" || len(rest) == len(ref) || !plain(rest) {
		return "", false
	}
	return folder + rest, true
}

// plain reports whether ref has nothing to escape and no "." or ".." segment.
func plain(ref string) bool {
	for i := range len(ref) {
		switch c := ref[i]; {
		case ordinary[c]:
		case c != '.' && c != '%':
			return false
		case i > 0 && ref[i-1] != '/':
		case c == '.' || ascii.HasPrefixFold(ref[i:], "%2e"):
			return false
		}
	}
	return true
}

// ordinary are the bytes that no part of a URL escapes, and that start no "." segment.
var ordinary = func() (table [256]bool) {
	for c := '!'; c <= '~'; c++ {
		table[c] = !strings.ContainsRune("\"'<>\\^`{}.%", c)
	}
	return table
}()

// joinHost handles a ref that ends in rest, if that is "//" and a domain name
// in its final form.
func joinHost(scheme, ref, rest string) (absolute string, ok bool) {
	rest, ok = strings.CutPrefix(rest, "//")
	end, label := 0, 0
	for ; end < len(rest) && (rest[end]-'a' < 26 || ascii.IsDigit(rest[end]) || rest[end] == '-' || rest[end] == '.'); end++ {
		if rest[end] == '.' {
			label = end + 1
		}
	}
	// A last label that starts with a letter rules out an IP address.
	if !ok || label == end || end > MaxAuthority || !ascii.IsAlpha(rest[label]) {
		return "", false
	}
	switch tail := rest[end:]; {
	case tail == "" || tail[0] == '?' || tail[0] == '#':
		return scheme + ref[:len(ref)-len(tail)] + "/" + tail, true
	case tail[0] == '/':
		return scheme + ref, true
	}
	return "", false
}
