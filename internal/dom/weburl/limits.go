package weburl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/namu-html/namu/internal/dom/tree"
)

// A base is copied into every URL, and the library takes quadratic time in the
// length of a host or password and in the number of a path's segments. A URL
// past one of these may not resolve.
const (
	MaxBase      = 8 << 10
	MaxAuthority = 1 << 10
	MaxSegments  = 128
)

// Resolving may add this much to the URLs of one job.
const (
	freeGrowth      = 16 << 20
	growthTimesPage = 16
)

// ErrTooLong is the error for URLs past one of the limits.
var ErrTooLong = errors.New("URL too long to resolve")

var (
	errBaseTooLong = fmt.Errorf("%w: the page's base URL is past the limit of %d bytes, %d in the host or %d segments",
		ErrTooLong, MaxBase, MaxAuthority, MaxSegments)
	errRepeatedBase = fmt.Errorf("%w: repeating the base URL in each one passes the limit of %d times the page plus %d MiB",
		ErrTooLong, growthTimesPage, freeGrowth>>20)
)

func tooLongError(ref string) error {
	return fmt.Errorf("%w: %.60q... is past the limit of %d bytes in the host or %d segments", ErrTooLong, ref, MaxAuthority, MaxSegments)
}

// Limit returns an [ErrTooLong] if that is why Parse failed on ref, and else nil.
func (b *Base) Limit(ref string) error {
	switch relative := Scheme(ref) == ""; {
	case b == nil:
		return nil
	case relative && b.tooLong:
		return errBaseTooLong
	case (!relative || b.Known()) && tooLong(ref):
		return tooLongError(ref)
	}
	return nil
}

func tooLong(ref string) bool {
	if len(ref) <= MaxSegments {
		return false
	}
	scheme, rest := cutScheme(Clean(ref))
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	afterSlashes := strings.TrimLeft(rest, `/\`)
	hasHost := len(rest)-len(afterSlashes) >= 2
	switch strings.ToLower(scheme) {
	case "http", "https", "ws", "wss", "ftp": // these need no slashes before a host
		hasHost = true
	case "", "file":
	default:
		if !strings.HasPrefix(rest, "/") { // as in data:, a slash means nothing
			return false
		}
	}
	authority, _, _ := strings.Cut(afterSlashes, "/")
	return hasHost && len(authority) > MaxAuthority || strings.Count(rest, "/")+strings.Count(rest, `\`) > MaxSegments
}

// Resolver resolves the URLs of one job, on one goroutine, within the limits. Once
// a URL is past one, that and all later URLs fail, and the job must end with Err.
// The nil Resolver leaves every URL as it is.
type Resolver struct {
	base   *Base
	growth int64 // what resolving may still add
	err    error
}

// NewResolver returns a resolver for a document that came from address, which may be empty.
func NewResolver(t *tree.Tree, address string) *Resolver { return NewBase(t, address).Resolver(t) }

// Resolver returns a resolver for a job on a tree.
func (b *Base) Resolver(t *tree.Tree) *Resolver {
	size := int64(len(t.Source)) + int64(len(t.Extra))
	return &Resolver{base: b, growth: freeGrowth + growthTimesPage*size}
}

// Known reports whether relative URLs can be resolved.
func (r *Resolver) Known() bool { return r != nil && r.base.Known() }

// Err returns an [ErrTooLong] if a URL was past a limit.
func (r *Resolver) Err() error {
	if r == nil {
		return nil
	}
	return r.err
}

// Parse is [Base.Parse].
func (r *Resolver) Parse(ref string) (absolute string, ok bool) {
	if r == nil {
		return "", false
	}
	return r.parse(r.base, ref)
}

// Resolve is [Base.Resolve].
func (r *Resolver) Resolve(ref string) string {
	if absolute, ok := r.Parse(ref); ok {
		return absolute
	}
	return ref
}

// ResolveBase is Resolve for the href of a base element.
func (r *Resolver) ResolveBase(href string) string {
	if r == nil {
		return href
	}
	if absolute, ok := r.parse(r.base.Fallback(), href); ok {
		return absolute
	}
	return href
}

func (r *Resolver) parse(base *Base, ref string) (absolute string, ok bool) {
	if r.err != nil {
		return "", false
	}
	absolute, ok = base.Parse(ref)
	if !ok {
		r.err = base.Limit(ref)
		return "", false
	}
	r.growth -= int64(len(absolute) - len(ref))
	if r.growth < 0 {
		r.err = errRepeatedBase
		return "", false
	}
	return absolute, true
}
