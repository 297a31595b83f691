package walk

import (
	"cmp"
	"encoding/base64"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/css/syntax"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/dom/weburl"
)

// shownImage is the last image that Image gave.
type shownImage struct {
	id  tree.ID
	ref string
}

// Image returns the URL of the image just entered, or "" if it has no safe one.
// It reports false for an image that shows a reader nothing: a tracking pixel,
// a spacer, or one of the two copies that lazy loading leaves. To tell those it
// must be called for every image.
func (w *Walker) Image() (url string, shown bool) {
	id := w.ID
	ref, lazy := w.imageSource(id)
	alt := ascii.TrimSpace(w.attr(id, name.Alt))
	switch {
	case w.isTiny(id) && (!lazy || alt == ""), alt == "" && w.isBeacon(id, ref):
		return "", false
	case ref == "" || isSpacer(ref):
		return "", alt != "" && w.twinOf(id) == 0 && !isSpacer(ref)
	}
	before := w.previous
	w.previous = shownImage{id, ref}
	if before.id != 0 && (w.noscriptOf(id) == 0) != (w.noscriptOf(before.id) == 0) {
		adjacent := w.twinOf(id) == before.id || w.twinOf(before.id) == id
		if before.ref == ref || adjacent && (fileStem(before.ref) == fileStem(ref) || alt != "" && alt == ascii.TrimSpace(w.attr(before.id, name.Alt))) {
			w.previous = shownImage{}
			return "", false
		}
	}
	if isInlinePicture(ref) {
		return weburl.Clean(ref), true
	}
	return w.safeURL(ref), true
}

// lazyAttrs hold the real URL until a script moves it to src, best first.
var lazyAttrs = [...]string{
	"data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-lazy-load", "data-original-src", "data-actualsrc",
	"data-echo", "data-cfsrc", "data-delayed-url", "data-defer-src", "data-pagespeed-lazy-src", "nitro-lazy-src", "lazy-src",
}

// imageSource returns the URL of an image as the page writes it, and whether a script loads it.
func (w *Walker) imageSource(id tree.ID) (ref string, lazy bool) {
	t := w.tree
	var src, srcset, lazySrc, lazySrcset, guess string
	rank := len(lazyAttrs)
	for _, a := range t.AttrsOf(id) {
		switch a.Name {
		case name.Src:
			if src = ascii.TrimSpace(t.Text(a.Value)); src == "undefined" || src == "#" { // a script was to fill it in
				src = ""
			}
		case name.Srcset:
			srcset = t.Text(a.Value)
		case name.Alt, name.Class, name.Width, name.Height, name.Style, name.Title, name.Sizes, name.Loading, name.Border:
		default:
			key, value := t.Names.String(a.Name), ascii.TrimSpace(t.Text(a.Value))
			switch i := slices.Index(lazyAttrs[:rank], key); {
			case strings.HasSuffix(key, "srcset"):
				lazySrcset = cmp.Or(lazySrcset, value)
			case i >= 0 && (looksLikeURL(value) || strings.HasSuffix(key, "src") && value != "" && value != "undefined" && value[0] != '{'):
				if !isSpacer(value) && !ascii.HasPrefixFold(value, "data:") {
					lazySrc, rank = value, i
				}
			case guess == "" && looksLikeURL(value) && mayNameImage(key, value) && !isPlaceholder(value):
				guess = value
			}
		}
	}
	switch {
	case lazySrc != "":
		return lazySrc, true
	case guess != "" && lazySrcset == "" && strings.Contains(w.attr(id, name.Class), "lazy"):
		return guess, true
	case src != "" && !isPlaceholder(src) && (lazySrcset == "" || srcset != "" && !isPlaceholder(srcset)):
		return src, false
	}
	if ref = cmp.Or(largest(lazySrcset), largest(srcset), guess, w.pictureSource(id)); ref != "" {
		return ref, true
	}
	if isPlaceholder(src) && !isSpacer(src) && w.twinOf(id) != 0 {
		return "", false
	}
	return src, false
}

// pictureSource returns the URL that the source elements before an image give.
func (w *Walker) pictureSource(img tree.ID) string {
	const mostSources = 8
	id := w.beside(img, false)
	for i := 0; i < mostSources && w.tree.Node(id).Is(name.Source); i++ {
		// The last is the one for any browser and any screen.
		if ref := cmp.Or(largest(w.namedAttr(id, "data-srcset")), largest(w.attr(id, name.Srcset)), w.attr(id, name.DataSrc)); ref != "" {
			return ref
		}
		id = w.beside(id, false)
	}
	return ""
}

// largest returns the best candidate of a srcset that is no placeholder.
func largest(srcset string) (best string) {
	most := 0.0
	for candidate := range weburl.Srcset(srcset) {
		ref := candidate.URL
		size, err := strconv.ParseFloat(strings.TrimRight(candidate.Descriptors, "wx"), 64)
		if err != nil {
			size = 1
		}
		if (best == "" || size > most) && !isPlaceholder(ref) {
			best, most = ref, size
		}
	}
	return best
}

// looksLikeURL tells a URL from a flag, a number, JSON or a template.
func looksLikeURL(s string) bool {
	return strings.ContainsAny(s, "./") && !strings.ContainsAny(s, "{<\n") && strings.Trim(s, "0123456789.") != ""
}

// mayNameImage is for the attributes of lazy loaders that are not listed.
func mayNameImage(key, value string) bool {
	if strings.Contains(key, "src") {
		return true
	}
	return hasImageExtension(value) && slices.ContainsFunc([]string{"lazy", "orig", "url", "img", "image", "file", "full", "large"},
		func(word string) bool { return strings.Contains(key, word) })
}

func fileName(ref string) string {
	ref, _, _ = strings.Cut(ref, "?")
	ref, _, _ = strings.Cut(ref, "#")
	return ascii.Lower(ref[strings.LastIndexByte(ref, '/')+1:])
}

func fileStem(ref string) string {
	file := fileName(ref)
	return strings.TrimSuffix(file, path.Ext(file))
}

func hasImageExtension(ref string) bool {
	switch path.Ext(fileName(ref)) {
	case ".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg":
		return true
	}
	return false
}

// isPlaceholder reports whether a URL may only hold an image's place, so that
// any other that the element has is better.
func isPlaceholder(ref string) bool {
	if ascii.HasPrefixFold(ref, "data:") || isSpacer(ref) {
		return true
	}
	stem := fileStem(ref)
	return slices.ContainsFunc([]string{"placeholder", "lazy", "loading", "blank", "spinner", "1x1", "lqip", "dummy"},
		func(word string) bool { return strings.Contains(stem, word) }) || stem == "grey" || stem == "gray" || stem == "loader"
}

// isSpacer reports whether a URL surely shows nothing.
func isSpacer(ref string) bool {
	if ascii.HasPrefixFold(ref, "data:") {
		return isOnePixel(ref)
	}
	switch fileName(ref) {
	case "spacer.gif", "spacer.png", "blank.gif", "blank.png", "pixel.gif", "pixel.png", "clear.gif", "cleardot.gif", "transparent.gif",
		"transparent.png", "trans.gif", "1x1.gif", "1x1.png", "1x1.trans.gif", "1px.gif", "1px.png", "empty.gif", "shim.gif", "spaceball.gif",
		"about:blank":
		return true
	}
	return false
}

// isOnePixel reports whether a data: URL is a GIF of one pixel, which is what
// placeholders nearly always are.
func isOnePixel(ref string) bool {
	const header = "GIF89a\x01\x00\x01\x00"
	_, data, _ := strings.Cut(ref, ";base64,")
	start, _ := base64.StdEncoding.DecodeString(data[:min(len(data), 16)])
	return len(start) >= len(header) && string(start[:3]) == header[:3] && string(start[6:len(header)]) == header[6:]
}

// isTiny reports whether an image or a frame is given no room to be seen in.
func (w *Walker) isTiny(id tree.ID) bool {
	width, height := w.attr(id, name.Width), w.attr(id, name.Height)
	if declarations := w.attr(id, name.Style); strings.Contains(declarations, "0") || strings.Contains(declarations, "1px") {
		for d := range syntax.Declarations(declarations) {
			switch ascii.Lower(d.Name) {
			case "width":
				width = d.Value
			case "height":
				height = d.Value
			case "min-width": // a picture that fills its box
				if strings.Contains(d.Value, "%") {
					return false
				}
			}
		}
	}
	isSpeck := func(size string) bool {
		size = strings.TrimSuffix(ascii.TrimSpace(size), "px")
		return size == "0" || size == "1"
	}
	if w.tree.HasAttr(id, name.Srcset) {
		return false
	}
	return isSpeck(width) && isSpeck(height) || (isSpeck(width) || isSpeck(height)) && w.attr(id, name.Alt) == "" && w.tree.Node(id).Is(name.Img)
}

// isBeacon reports whether an image without alt text only counts visitors, as most in a noscript do.
func (w *Walker) isBeacon(id tree.ID, ref string) bool {
	if strings.Contains(ref, "?") {
		switch fileName(ref) {
		case "tr", "p", "b", "pixel", "collect", "track", "beacon", "impression", "piwik.php", "matomo.php":
			return true
		}
	}
	if w.noscriptOf(id) == 0 || w.tree.HasAttr(id, name.Width) || w.tree.HasAttr(id, name.Srcset) {
		return false
	}
	extension := path.Ext(fileName(ref))
	return (extension == ".gif" && strings.Contains(ref, "?") || !hasImageExtension(ref)) && w.twinOf(id) == 0
}

// mostWraps is how many elements, such as picture or a link, may lie between an
// image and the noscript that it is in or beside.
const mostWraps = 3

func (w *Walker) noscriptOf(id tree.ID) tree.ID {
	for range mostWraps {
		if id = w.tree.Node(id).Parent(); w.tree.Node(id).Is(name.Noscript) {
			return id
		}
	}
	return 0
}

// twinOf returns the image right beside another, if just one of the two is in a noscript.
func (w *Walker) twinOf(img tree.ID) tree.ID {
	noscript := w.noscriptOf(img)
	id := cmp.Or(noscript, img)
	for range mostWraps {
		for _, forward := range [...]bool{true, false} {
			if other := w.beside(id, forward); w.tree.Node(other).Is(name.Noscript) == (noscript == 0) {
				if twin := w.imageIn(other); twin != 0 {
					return twin
				}
			}
		}
		if id = w.tree.Node(id).Parent(); noscript != 0 {
			break
		}
	}
	return 0
}

// imageIn returns the image that an element is or starts with, or 0.
func (w *Walker) imageIn(root tree.ID) tree.ID {
	const mostNodes = 16
	for id, i := root, 0; id != 0 && i < mostNodes; id, i = w.tree.Following(id, root), i+1 {
		if w.tree.Node(id).Is(name.Img) {
			return id
		}
	}
	return 0
}
