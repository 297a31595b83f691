package extract

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Unmarshal fills the struct that v points to from n and its descendants. It
// sets the fields that have a tag such as `namu:"h2 > a@href"`, also those of
// embedded structs. The field's type decides what is read:
//
//   - A string, a number or an [encoding.TextUnmarshaler] takes the first match.
//     Numbers are plain decimals: "1,200" and "$5" need a type of your own.
//   - A [time.Time] takes a date, as midnight UTC, or a date and time with a zone.
//   - A bool tells whether there is a match.
//   - A [namu.Node] is the match itself.
//   - A struct is filled from the match, in the same way.
//   - A slice takes all matches.
//   - A pointer is nil if there is no match.
//
// For any other field a missing match is an error, unless its tag ends in
// ",optional": then it keeps its value. To a pointer or an optional field that
// is not a string, empty text counts as missing.
//
// An error in the page's data is a [*FieldError].
func Unmarshal(n namu.Node, v any, opts ...Option) error {
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("extract.Unmarshal needs a pointer to a struct, not %T", v)
	}
	p, err := planFor(target.Elem().Type())
	if err != nil {
		return err
	}
	r, root, err := newReader(n, opts)
	if err != nil {
		return err
	}
	defer r.release()
	if err := r.fill(p, root, target.Elem(), 0); err != nil {
		return err
	}
	return nil
}

// ErrMissing is the cause of a [FieldError] for a field that nothing matches.
var ErrMissing = errors.New("nothing matches")

// FieldError tells which field could not be filled, and why.
type FieldError struct {
	Field   string    // such as "Products[2].Price"
	Tag     string    // its selector and attribute
	Text    string    // what did not convert
	Element namu.Node // where that came from; for ErrMissing, what was searched
	Err     error
}

func (e *FieldError) Error() string {
	const most = 160
	field := e.Field
	if len(field) > most {
		field = "..." + strings.ToValidUTF8(field[len(field)-most:], "")
	}
	return fmt.Sprintf("field %s (%s): %v", field, e.Tag, e.Err)
}

func (e *FieldError) Unwrap() error { return e.Err }

// within puts the name of what holds the field before its own.
func (e *FieldError) within(outer string) *FieldError {
	if e.Field != "" && e.Field[0] != '[' {
		outer += "."
	}
	e.Field = outer + e.Field
	return e
}

// maxDepth ends the recursion of a type that contains itself.
const maxDepth = 1000

var errTooDeep = errors.New("structs nest more than 1000 deep")

func (r *reader) fill(p *plan, record tree.ID, v reflect.Value, depth int) *FieldError {
	for i := range p.fields {
		f := &p.fields[i]
		if err := r.fillField(f, record, v.FieldByIndex(f.index), depth); err != nil {
			return err.within(f.name)
		}
	}
	return nil
}

func (r *reader) fillField(f *fieldPlan, record tree.ID, v reflect.Value, depth int) *FieldError {
	found, err := r.find(&f.path, record, !f.slice)
	if err != nil {
		return &FieldError{Tag: f.tag, Element: r.node(record), Err: err}
	}
	if f.slice {
		v.SetZero()
		if len(found) > 0 {
			v.Set(reflect.MakeSlice(v.Type(), len(found), len(found)))
		}
		for i, id := range found {
			if err := r.set(f, id, v.Index(i), depth); err != nil {
				return err.within("[" + strconv.Itoa(i) + "]")
			}
		}
		return nil
	}
	switch {
	case len(found) > 0:
		return r.set(f, found[0], v, depth)
	case f.pointer, f.kind == presence:
		v.SetZero()
	case !f.optional:
		return &FieldError{Tag: f.tag, Element: r.node(record), Err: ErrMissing}
	}
	return nil
}

// set stores what one match gives.
func (r *reader) set(f *fieldPlan, id tree.ID, v reflect.Value, depth int) *FieldError {
	var text string
	var err error
	switch {
	case f.kind == nested && depth == maxDepth:
		err = errTooDeep
	case f.kind == nested:
		err = r.visit(id)
	case f.kind >= plainText:
		text, err = r.value(&f.path, id)
	}
	if err != nil {
		return &FieldError{Tag: f.tag, Element: r.node(id), Err: err}
	}
	if f.kind > plainText && (f.pointer || f.optional) && strings.TrimSpace(text) == "" {
		if f.pointer {
			v.SetZero()
		}
		return nil
	}
	if f.pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	switch f.kind {
	case nested:
		return r.fill(f.plan, id, v, depth+1)
	case presence:
		v.SetBool(true)
	case element:
		v.Set(reflect.ValueOf(r.node(id)))
	case plainText:
		v.SetString(text)
	case number:
		err = setNumber(v, strings.TrimSpace(text))
	case unmarshaler:
		err = unmarshalText(v.Addr().Interface().(encoding.TextUnmarshaler), text)
	}
	if err != nil {
		err = fmt.Errorf("cannot read %.80q as %s: %w", text, v.Type(), err)
		return &FieldError{Tag: f.tag, Text: text, Element: r.node(id), Err: err}
	}
	return nil
}

// unmarshalText also gives a [time.Time] HTML's spellings of a date or a moment.
func unmarshalText(v encoding.TextUnmarshaler, text string) error {
	err := v.UnmarshalText([]byte(text))
	moment, ok := v.(*time.Time)
	if err == nil || !ok {
		return err
	}
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range [...]string{
		time.DateOnly, time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04Z0700",
	} {
		if *moment, err = time.Parse(layout, text); err == nil {
			return nil
		}
	}
	return errors.New("want a date such as 2026-04-05, or a time with its zone such as 2026-04-05T09:00+09:00")
}

func setNumber(v reflect.Value, text string) (err error) {
	text = strings.Replace(text, "−", "-", 1) // typeset pages have a real minus sign
	switch bits := v.Type().Bits(); {
	case strings.Trim(text, "0123456789+-.eE") != "": // strconv would take "NaN", "Inf" and hexadecimal
		return strconv.ErrSyntax
	case v.CanInt():
		var n int64
		if n, err = strconv.ParseInt(text, 10, bits); err == nil {
			v.SetInt(n)
		}
	case v.CanUint():
		var n uint64
		if n, err = strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, bits); err == nil {
			v.SetUint(n)
		}
	default:
		var n float64
		if n, err = strconv.ParseFloat(text, bits); err == nil {
			v.SetFloat(n)
		}
	}
	return errors.Unwrap(err)
}
