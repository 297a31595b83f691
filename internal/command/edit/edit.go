// Package edit is what namu edit does to a page. Each change is described once,
// on an interface that the node of a tree and the tag of a stream both have.
package edit

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/command/misread"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Request is the changes that the user asks for, as the flags give them.
type Request struct {
	Selector string

	RemoveAttrs, SetAttrs     []string // the second as NAME=VALUE
	ReplaceAttrs              []string
	ReplaceURLs               bool
	From, To                  *string
	RemoveClasses, AddClasses []string
	RemoveTokens, AddTokens   []string // NAME=TOKEN

	Rename, Text, HTML             *string
	Prepend, Append, Before, After []string
	Wrap                           *string
	Unwrap, Remove                 bool

	First bool // change only a page's first match
	Force bool // edit a file even where it may be misread
}

// Edit is a checked request. Any number of goroutines may use it.
type Edit struct {
	selector     *namu.Selector
	source       string // of the selector
	first, force bool

	changes []change
	urls    *replacer // for the matches and all inside them, before the changes; or nil
	attrs   []string  // the names of the attributes that the changes set or remove
	markups []string  // all that the changes add
	inserts bool      // some change adds markup beside or inside a match
	reach   reach     // the furthest of theirs
}

// change is done to each match.
type change func(element) error

// reach tells how much of an element a change relies on being read rightly.
type reach uint8

const (
	startTag reach = iota
	contentStart
	wholeElement
)

// element is a match, in a tree or in a stream.
type element interface {
	Name() string
	LookupAttr(name string) (value string, ok bool)
	Attrs() iter.Seq2[string, string]
	SetAttr(name, value string) error
	Rename(name string) error

	namespace() tree.Namespace
	removeAttr(name string) error
	setText(text string) error
	setHTML(markup string) error
	insert(where namu.Where, markup string) error
	wrap(markup string) error
	unwrap() error
	// remove with wholeLine also takes along a line that would be left blank.
	remove(wholeLine bool) error
}

// New checks a request. Its errors name the flags.
func New(r *Request, selector *namu.Selector) (*Edit, error) {
	e := &Edit{selector: selector, source: r.Selector, first: r.First, force: r.Force}
	if err := e.addAttrChanges(r); err != nil {
		return nil, err
	}
	if r.Rename != nil {
		e.add(wholeElement, func(el element) error { return el.Rename(*r.Rename) })
	}
	if err := e.checkNames(); err != nil {
		return nil, err
	}
	keeping := len(e.changes) > 0 || e.urls != nil || r.Text != nil || r.HTML != nil ||
		r.Prepend != nil || r.Append != nil || r.Wrap != nil || r.Unwrap
	if err := e.addContentChanges(r); err != nil {
		return nil, err
	}
	switch {
	case e.changes == nil && e.urls == nil:
		return nil, errors.New("edit needs a change, such as --set-attr NAME=VALUE or --remove")
	case r.Remove && keeping:
		return nil, errors.New("--remove goes with no other change but --before and --after")
	case r.Text != nil && r.HTML != nil:
		return nil, errors.New("choose either --set-text or --set-html")
	}
	return e, nil
}

func (e *Edit) add(r reach, c change) {
	e.changes, e.reach = append(e.changes, c), max(e.reach, r)
}

func (e *Edit) addAttrChange(name string, c change) {
	e.attrs = append(e.attrs, name)
	e.add(startTag, c)
}

func (e *Edit) addAttrChanges(r *Request) error {
	for _, name := range r.RemoveAttrs {
		e.addAttrChange(name, func(el element) error { return el.removeAttr(name) })
	}
	for _, pair := range r.SetAttrs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return fmt.Errorf("--set-attr takes NAME=VALUE; for an empty value write %q", pair+"=")
		}
		e.addAttrChange(name, func(el element) error { return el.SetAttr(name, value) })
	}

	replace, err := newReplacer(r)
	if err != nil {
		return err
	}
	if r.ReplaceURLs {
		e.urls = replace
	}
	for _, name := range r.ReplaceAttrs {
		e.addAttrChange(name, changeValue(name, func(value string) (string, error) { return replace.all(value), nil }))
	}

	for _, list := range [...]struct {
		flag           string
		classes, pairs []string
		change         func(attr, value, tokens string) (string, error)
	}{
		{"--remove-token", r.RemoveClasses, r.RemoveTokens, removeTokens},
		{"--add-token", r.AddClasses, r.AddTokens, addTokens},
	} {
		add := func(name, tokens string) {
			e.addAttrChange(name, changeList(name, func(value string) (string, error) { return list.change(name, value, tokens) }))
		}
		for _, classes := range list.classes {
			add("class", classes)
		}
		for _, pair := range list.pairs {
			name, tokens, _ := strings.Cut(pair, "=")
			if ascii.TrimSpace(tokens) == "" {
				return fmt.Errorf("%s takes NAME=TOKEN, as in rel=noopener", list.flag)
			}
			add(name, tokens)
		}
	}
	return nil
}

// changeValue changes an attribute where there is one.
func changeValue(name string, to func(value string) (string, error)) change {
	list := changeList(name, to)
	return func(el element) error {
		if _, ok := el.LookupAttr(name); !ok {
			return nil
		}
		return list(el)
	}
}

// changeList takes a missing attribute for an empty one.
func changeList(name string, to func(value string) (string, error)) change {
	return func(el element) error {
		was, _ := el.LookupAttr(name)
		now, err := to(was)
		if err != nil || now == was {
			return err
		}
		return el.SetAttr(name, now)
	}
}

func (e *Edit) addContentChanges(r *Request) error {
	if r.Text != nil {
		e.add(wholeElement, func(el element) error { return el.setText(*r.Text) })
	}
	if r.HTML != nil {
		e.markups = append(e.markups, *r.HTML)
		e.add(wholeElement, keepingTableParts(*r.HTML, false, func(el element) error { return el.setHTML(*r.HTML) }))
	}
	insert := func(pieces []string, where namu.Where, r reach) {
		if markup := strings.Join(pieces, ""); pieces != nil {
			e.inserts, e.markups = true, append(e.markups, markup)
			beside := where == namu.BeforeBegin || where == namu.AfterEnd
			e.add(r, keepingTableParts(markup, beside, func(el element) error { return el.insert(where, markup) }))
		}
	}
	insert(r.Prepend, namu.AfterBegin, contentStart)
	insert(r.Append, namu.BeforeEnd, wholeElement)
	insert(r.Before, namu.BeforeBegin, startTag)
	insert(r.After, namu.AfterEnd, wholeElement)
	if r.Wrap != nil {
		layers, err := wrapperLayers(*r.Wrap)
		if err != nil {
			return err
		}
		e.markups = append(e.markups, *r.Wrap)
		for _, layer := range layers {
			e.add(wholeElement, func(el element) error { return el.wrap(layer) })
		}
	}
	if r.Unwrap {
		e.add(wholeElement, element.unwrap)
	}
	if r.Remove {
		e.add(wholeElement, func(el element) error { return el.remove(r.Before == nil && r.After == nil) })
	}
	return nil
}

// checkNames tries the changes on a spare element, so that a bad name is not reported for each page.
func (e *Edit) checkNames() error {
	spare, err := namu.ParseFragment("<i>")
	if err != nil {
		return err
	}
	n := node{spare.Root().FirstChild(), &treeEdit{page: misread.NewPage(spare, nil)}}
	for _, name := range e.attrs {
		if err := n.SetAttr(name, ""); err != nil {
			return err
		}
	}
	return e.apply(n)
}

func (e *Edit) apply(el element) error {
	for _, change := range e.changes {
		if err := change(el); err != nil {
			return err
		}
	}
	return nil
}

// refusal is the error for a place where a file may be misread.
func refusal(cause error) error { return fmt.Errorf("%w; --force edits it all the same", cause) }
