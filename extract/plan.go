package extract

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
)

// plan is a struct type with its tags compiled.
type plan struct{ fields []fieldPlan }

type fieldPlan struct {
	name, tag string
	index     []int
	path      path
	kind      kind
	plan      *plan // of a nested struct

	slice, pointer, optional bool
}

// kind is what a field takes from a match. Those from plainText on take its text.
type kind uint8

const (
	nested kind = iota
	presence
	element
	plainText
	number
	unmarshaler
)

var plans sync.Map // of *plan, by reflect.Type

func planFor(t reflect.Type) (*plan, error) {
	if p, ok := plans.Load(t); ok {
		return p.(*plan), nil
	}
	p, err := planner{}.plan(t)
	if err == nil {
		plans.Store(t, p)
	}
	return p, err
}

// planner holds the plans that are being made, so that a type may contain itself.
type planner map[reflect.Type]*plan

func (known planner) plan(t reflect.Type) (*plan, error) {
	if p := known[t]; p != nil {
		return p, nil
	}
	p := new(plan)
	known[t] = p
	for _, field := range reflect.VisibleFields(t) {
		tag, ok := field.Tag.Lookup("namu")
		if !ok || tag == "-" || insideTagged(t, field.Index) {
			continue
		}
		f, err := known.field(t, field, tag)
		if err != nil {
			return nil, fmt.Errorf("field %s of %s: %w", field.Name, t, err)
		}
		p.fields = append(p.fields, f)
	}
	if len(p.fields) == 0 {
		return nil, fmt.Errorf("%s has no field with a namu tag", t)
	}
	return p, nil
}

// insideTagged reports whether a field is promoted from an embedded struct that
// has a tag, and so a plan, of its own.
func insideTagged(t reflect.Type, index []int) bool {
	for n := 1; n < len(index); n++ {
		if _, ok := t.FieldByIndex(index[:n]).Tag.Lookup("namu"); ok {
			return true
		}
	}
	return false
}

func (known planner) field(owner reflect.Type, field reflect.StructField, tag string) (f fieldPlan, err error) {
	if !field.IsExported() {
		return f, errors.New("it has a tag but is not exported")
	}
	for n := 1; n < len(field.Index); n++ {
		if owner.FieldByIndex(field.Index[:n]).Type.Kind() == reflect.Pointer {
			return f, errors.New("an embedded pointer needs a tag of its own")
		}
	}
	f.name, f.index = field.Name, field.Index
	if f.tag, f.optional, err = cutOption(tag); err != nil {
		return f, err
	}
	if f.path, err = compilePath(f.tag); err != nil {
		return f, err
	}
	t := field.Type
	if f.slice = t.Kind() == reflect.Slice && !unmarshalsText(t); f.slice {
		t = t.Elem()
	}
	if f.pointer = t.Kind() == reflect.Pointer; f.pointer {
		t = t.Elem()
	}
	switch k := t.Kind(); {
	case unmarshalsText(t):
		f.kind = unmarshaler
	case t == reflect.TypeFor[namu.Node]():
		f.kind = element
	case k == reflect.String:
		f.kind = plainText
	case k == reflect.Bool:
		f.kind = presence
	case k >= reflect.Int && k <= reflect.Float64 && t != reflect.TypeFor[time.Duration](): // "5" would be nanoseconds
		f.kind = number
	case k == reflect.Struct && f.path.part == readerText:
		f.plan, err = known.plan(t)
	default:
		err = fmt.Errorf("%q cannot fill a %s", f.tag, field.Type)
	}
	return f, err
}

// cutOption parts a tag's path from its option. An option follows a comma, as the
// selectors of a list do, so a mistaken one would silently be an element's name.
func cutOption(tag string) (path string, optional bool, err error) {
	items := splitList(tag)
	if last := len(items) - 1; last > 0 && ascii.TrimSpace(items[last]) == "optional" {
		items, optional = items[:last], true
	}
	for _, item := range slices.Backward(items[1:]) {
		if word := ascii.TrimSpace(item); looksLikeOption(ascii.Lower(word)) {
			return "", false, fmt.Errorf(`%q is not an option: a tag can only end in ",optional". For an element of that name write *|%[1]s`, word)
		}
	}
	return strings.Join(items, ","), optional, nil
}

// looksLikeOption knows the options of other packages' tags, and slips for "optional".
func looksLikeOption(word string) bool {
	if ascii.HasFieldFold("required default nullable string inline attr chardata cdata innerxml trim", word) {
		return true
	}
	isWord := !strings.ContainsFunc(word, func(c rune) bool { return c < 'a' || c > 'z' })
	return isWord && name.Fixed(word) == 0 && (strings.HasPrefix(word, "op") || strings.HasPrefix(word, "omit"))
}

func unmarshalsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}
