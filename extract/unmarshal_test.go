package extract_test

import (
	"errors"
	"net"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/extract"
)

type Heading struct {
	Title string `namu:"h1"`
}

func TestUnmarshal(t *testing.T) {
	type page struct {
		Heading
		Untagged string
		Small    int8      `namu:"i"`
		Numbers  []float32 `namu:"i"`
		Unsigned uint      `namu:"@data-n"`
		Pointers []*int    `namu:"b"`
		Present  *string   `namu:"b"`
		Absent   *Heading  `namu:"nav"`
		Kept     int       `namu:"nav,optional"`
		Blank    int       `namu:"b,optional"`
		Checked  bool      `namu:"input@checked"`
		Disabled bool      `namu:"input@disabled"`
		Address  net.IP    `namu:"input@value"`
		Node     namu.Node `namu:"h1"`
		None     []string  `namu:"nav"`
		Inner    Heading   `namu:"header"`
	}
	body := parse(`<body data-n=" +7 "><h1>A</h1><i>−3</i><i>1e2</i><b></b><b>08</b><input checked value=192.0.2.1><header><h1>B`).Body()
	got := page{Untagged: "u", Kept: 1, Blank: 2, Disabled: true, Absent: &Heading{}, None: []string{"old"}}
	want := page{
		Heading{"A"}, "u", -3, []float32{-3, 100}, 7, []*int{nil, new(8)}, new(""), nil, 1, 2, true, false,
		net.ParseIP("192.0.2.1"), body.FirstChild(), nil, Heading{"B"},
	}
	if err := extract.Unmarshal(body, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

type comment struct {
	Text    string    `namu:"> p"`
	Replies []comment `namu:"> div"`
}

func TestUnmarshalRecursiveType(t *testing.T) {
	var got comment
	err := extract.Unmarshal(parse(`<p>a<div><p>b<div><p>c</div></div><div><p>d`).Body(), &got)
	if want := (comment{"a", []comment{{"b", []comment{{"c", nil}}}, {"d", nil}}}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	err = extract.Unmarshal(parse(strings.Repeat("<p>x<div>", 1100)).Body(), &got)
	if err == nil || !strings.Contains(err.Error(), "nest more than 1000") || len(err.Error()) > 300 {
		t.Errorf("got %v", err)
	}
}

func TestUnmarshalDataErrors(t *testing.T) {
	root := parse(`<p><i>300</i><p><i>NaN</i><b>1,200</b>`).Root()
	for _, c := range []struct {
		v           any
		field, text string
		cause       error
	}{
		{new(struct {
			N uint8 `namu:"i"`
		}), "N", "300", strconv.ErrRange},
		{new(struct {
			N []float64 `namu:"i"`
		}), "N[1]", "NaN", strconv.ErrSyntax},
		{new(struct {
			N *int `namu:"b"`
		}), "N", "1,200", strconv.ErrSyntax},
		{new(struct {
			P []Heading `namu:"p"`
		}), "P[0].Title", "", extract.ErrMissing},
		{new(struct {
			T time.Time `namu:"b"`
		}), "T", "1,200", nil},
	} {
		err := extract.Unmarshal(root, c.v)
		got, ok := errors.AsType[*extract.FieldError](err)
		if !ok || got.Field != c.field || got.Text != c.text || c.cause != nil && !errors.Is(err, c.cause) ||
			!strings.Contains(err.Error(), c.field) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("%T: got %v", c.v, err)
		}
	}
}

func TestUnmarshalTypeErrors(t *testing.T) {
	for _, c := range []struct {
		v    any
		want string
	}{
		{nil, "needs a pointer to a struct"},
		{Heading{}, "needs a pointer to a struct"},
		{(*Heading)(nil), "needs a pointer to a struct"},
		{new(struct{ A string }), "no field with a namu tag"},
		{new(struct{ *Heading }), "embedded pointer"},
		{new(struct {
			A map[string]int `namu:"a"`
		}), "cannot fill a map[string]int"},
		{new(struct {
			A time.Duration `namu:"a"`
		}), "cannot fill a time.Duration"},
		{new(struct {
			a string `namu:"a"`
		}), "not exported"},
		{new(struct {
			A string `namu:"a!"`
		}), "column 2"},
	} {
		if err := extract.Unmarshal(namu.Node{}, c.v); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%T: got %v, want %s", c.v, err, c.want)
		}
	}
}

func TestUnmarshalTimes(t *testing.T) {
	for text, want := range map[string]string{
		"2026-04-05":                 "2026-04-05T00:00:00Z",
		"2026-04-05 09:30Z":          "2026-04-05T09:30:00Z",
		"2026-04-05T09:30+09:00":     "2026-04-05T00:30:00Z",
		"2026-04-05T09:30:15.5+0900": "2026-04-05T00:30:15.5Z",
		"2026-04-05T09:30":           "",
		"04/05/2026":                 "",
	} {
		var page struct {
			Time time.Time `namu:"time@datetime"`
		}
		var got string
		if err := extract.Unmarshal(parse(`<time datetime="`+text+`">`).Root(), &page); err == nil {
			got = page.Time.UTC().Format(time.RFC3339Nano)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTagOptions(t *testing.T) {
	root := parse(`<h2 title="a,optional">x</h2>`).Root()
	for tag, want := range map[string]string{
		"h1,optional": "", "h1, optional ": "", "h1@id, optional": "", "h1, h2": "", "h1, option, h2": "", "*|omitempty, h2": "",
		`[title="a,optional"]`: "", "h1": "nothing matches",
		"h2,omitempty": `"omitempty" is not an option`, "h2, optinal": "not an option", "h2,Optional": "not an option",
		"h2@title,required": "not an option", "h2,omitempty,optional": `"omitempty"`,
	} {
		field := reflect.StructField{Name: "F", Type: reflect.TypeFor[string](), Tag: reflect.StructTag("namu:" + strconv.Quote(tag))}
		err := extract.Unmarshal(root, reflect.New(reflect.StructOf([]reflect.StructField{field})).Interface())
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", tag, err, want)
		}
	}
}

func TestNothingPanicsOnNil(t *testing.T) {
	var page struct {
		Text  *string  `namu:""`
		Links []string `namu:"a@markdown"`
		Next  *string  `namu:"+ p, :scope"`
	}
	if err := extract.Unmarshal(namu.Node{}, &page, extract.Absolute("http://h/")); err != nil {
		t.Error(err)
	}
	if _, err := extract.Meta(nil); err != nil {
		t.Error(err)
	}
	if _, err := extract.Meta(parse(""), nil); err == nil {
		t.Error("a nil option passes")
	}
	base, err := extract.NewBase(nil, "http://h/")
	if err != nil || len(slices.Collect(base.Links(namu.Node{}))) > 0 {
		t.Error(err)
	}
}
