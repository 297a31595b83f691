package treebuilder

import (
	"fmt"

	"github.com/namu-html/namu/internal/dom/tree"
)

// Limits bound what a page can make the parser build. Zero means the default.
type Limits struct {
	Nodes      int // by default the input's size plus 2^20
	CloneBytes int // by default 16 times the input's size plus 16 MiB
	Depth      int // by default none
}

// SpareNodes is how many more nodes than bytes a page may have by default.
const SpareNodes = 1 << 20

// MaxOpenNameBytes bounds the distinct names of the elements that are open in a stream.
const MaxOpenNameBytes = 1 << 20

// Limit names one of the limits.
type Limit uint8

// The limits.
const (
	InputLimit Limit = iota + 1
	NodeLimit
	CloneLimit
	DepthLimit
	StorageLimit
	ScriptDepthLimit
	WrittenLimit
	ReopenLimit
	OpenNamesLimit
	TokenLimit
	SubtreeLimit
)

var limitWording = [...]struct{ problem, option string }{
	InputLimit:       {"the input is larger than %d bytes", "MaxInput"},
	NodeLimit:        {"the page makes more than %d nodes", "MaxNodes"},
	CloneLimit:       {"the page copies more than %d bytes into cloned elements", "MaxCloneBytes"},
	DepthLimit:       {"the page nests elements more than %d deep", "MaxDepth"},
	StorageLimit:     {"the page's text takes more than %d bytes once decoded", ""},
	ScriptDepthLimit: {"scripts or frames nest more than %d deep", "MaxScriptDepth"},
	WrittenLimit:     {"scripts and frames add more than %d bytes", "MaxWritten"},
	ReopenLimit:      {"the page opens its formatting elements again more than %d times", ""},
	OpenNamesLimit:   {"the names of the open elements take more than %d bytes", ""},
	TokenLimit:       {"more than %d bytes of a tag, a comment or a text would have to be held", "MaxTokenSize"},
	SubtreeLimit:     {"a matching element is larger than %d bytes", "MaxSubtree"},
}

// LimitError says that a page went past a limit.
type LimitError struct {
	Limit Limit
	Max   int
}

// Option returns the name of the option that changes the limit, or "" if none does.
func (e *LimitError) Option() string { return limitWording[e.Limit].option }

// Problem says what the page did.
func (e *LimitError) Problem() string { return fmt.Sprintf(limitWording[e.Limit].problem, e.Max) }

func (e *LimitError) Error() string {
	if e.Option() == "" {
		return e.Problem()
	}
	return e.Problem() + " (raise the limit with " + e.Option() + ")"
}

// budget counts against Limits.CloneBytes: the bytes copied into clones, and the steps of
// walks that a page can make the parser repeat.
type budget struct{ clonedBytes int }

func (b *Builder) chargeAttrs(run tree.Span) {
	for _, attr := range b.tree.AttrsIn(run) {
		b.budget.clonedBytes += len(b.tree.Names.String(attr.Name)) + int(attr.Value.Len)
	}
}

func (b *Builder) maxNodes() int64 {
	if b.Limits.Nodes > 0 {
		return int64(b.Limits.Nodes)
	}
	return int64(len(b.tree.Source)) + SpareNodes
}

// growForClone makes room for one more node. A page with more nodes than its tags alone
// could make is probably heading for the node limit, so the array then grows up to
// eightfold, which saves copying on the way there.
func (b *Builder) growForClone() {
	nodes := b.tree.NodeCount()
	if nodes < b.tree.NodeRoom() {
		return
	}
	const afterLastClone = 64
	size := min(8*int64(nodes), b.maxNodes()+afterLastClone)
	if nodes < int(b.lexer.Token.Raw.End)/2 || size < int64(nodes)*5/4 {
		b.tree.Grow(1)
		return
	}
	b.tree.Grow(int(size) - nodes)
}

// checkLimits runs after each clone, since nothing else can pass the default
// limits, and after each token if the caller set others.
func (b *Builder) checkLimits() {
	nodes, cloneBytes := b.maxNodes(), int64(b.Limits.CloneBytes)
	if cloneBytes == 0 {
		cloneBytes = 16*int64(len(b.tree.Source)) + 16<<20
	}
	switch {
	case int64(b.tree.NodeCount()-1) > nodes:
		b.fail(NodeLimit, int(nodes))
	case int64(b.budget.clonedBytes) > cloneBytes:
		b.fail(CloneLimit, int(cloneBytes))
	case b.Limits.Depth > 0 && b.open.depth > b.Limits.Depth:
		b.fail(DepthLimit, b.Limits.Depth)
	}
}

func (b *Builder) fail(limit Limit, maximum int) { b.Stop(&LimitError{limit, maximum}) }
