package sanitize

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// UnmarshalJSON reads a SanitizerConfig, or the string "default". It checks the
// types; [New] checks the rest.
func (c *Config) UnmarshalJSON(data []byte) error {
	// Struct tags would match keys in any case, and could not tell null from absent.
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	if value == "default" {
		*c = DefaultConfig()
		return nil
	}
	object, ok := value.(map[string]any)
	if !ok {
		return invalid(`it must be an object or "default"`)
	}
	var d decoder
	*c = Config{
		Elements:                     list(&d, object, "elements", d.element),
		RemoveElements:               list(&d, object, "removeElements", d.name),
		ReplaceWithChildrenElements:  list(&d, object, "replaceWithChildrenElements", d.name),
		Attributes:                   list(&d, object, "attributes", d.name),
		RemoveAttributes:             list(&d, object, "removeAttributes", d.name),
		ProcessingInstructions:       list(&d, object, "processingInstructions", d.target),
		RemoveProcessingInstructions: list(&d, object, "removeProcessingInstructions", d.target),
		Comments:                     d.flag(object, "comments"),
		DataAttributes:               d.flag(object, "dataAttributes"),
		JavaScriptURLs:               d.flag(object, "javascriptURLs"),
	}
	d.finish(object)
	c.UnknownKeys = slices.Compact(slices.Sorted(slices.Values(d.unknown)))
	return d.err
}

// decoder takes the keys that it knows out of JSON objects. It keeps the first error.
type decoder struct {
	unknown []string
	err     error
}

func take(object map[string]any, key string) (value any, ok bool) {
	value, ok = object[key]
	delete(object, key)
	return value, ok
}

func (d *decoder) finish(object map[string]any) {
	d.unknown = slices.AppendSeq(d.unknown, maps.Keys(object))
}

func (d *decoder) flag(object map[string]any, key string) *bool {
	value, present := take(object, key)
	if !present {
		return nil
	}
	on, ok := value.(bool)
	if !ok {
		d.err = cmp.Or(d.err, invalid("%s must be true or false", key))
	}
	return &on
}

func list[T any](d *decoder, object map[string]any, key string, read func(any) (T, error)) []T {
	value, present := take(object, key)
	if !present {
		return nil
	}
	values, ok := value.([]any)
	if !ok {
		d.err = cmp.Or(d.err, invalid("%s must be a list", key))
	}
	items := make([]T, len(values))
	for i, value := range values {
		var err error
		if items[i], err = read(value); err != nil {
			d.err = cmp.Or(d.err, invalid("item %d of %s %v", i+1, key, err))
		}
	}
	return items
}

// text reads a string, or an object's string under a key. As in a browser, a number will do.
func text(value any, key string) (string, error) {
	if object, ok := value.(map[string]any); ok {
		value, _ = take(object, key)
	}
	switch value.(type) {
	case string, float64:
		return fmt.Sprint(value), nil
	}
	return "", fmt.Errorf("must be a string, or an object with a string as its %q", key)
}

func (d *decoder) target(value any) (string, error) {
	object, _ := value.(map[string]any)
	defer d.finish(object)
	return text(value, "target")
}

func (d *decoder) name(value any) (n Name, err error) {
	object, _ := value.(map[string]any)
	defer d.finish(object)
	if namespace, present := take(object, "namespace"); present {
		uri, ok := namespace.(string)
		if !ok && namespace != nil {
			return n, errors.New("must have a string or null as its namespace")
		}
		n.Namespace = cmp.Or(uri, NoNamespace)
	}
	n.Local, err = text(value, "name")
	return n, err
}

func (d *decoder) element(value any) (Element, error) {
	object, _ := value.(map[string]any)
	allowed, removed := list(d, object, "attributes", d.name), list(d, object, "removeAttributes", d.name)
	n, err := d.name(value)
	return Element{n.Local, n.Namespace, allowed, removed}, err
}

// MarshalJSON writes a SanitizerConfig.
func (c Config) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Elements       []any    `json:"elements,omitzero"`
		Removed        []any    `json:"removeElements,omitzero"`
		Replaced       []any    `json:"replaceWithChildrenElements,omitzero"`
		Attributes     []any    `json:"attributes,omitzero"`
		Denied         []any    `json:"removeAttributes,omitzero"`
		Targets        []string `json:"processingInstructions,omitzero"`
		DeniedTargets  []string `json:"removeProcessingInstructions,omitzero"`
		Comments       *bool    `json:"comments,omitzero"`
		DataAttributes *bool    `json:"dataAttributes,omitzero"`
		JavaScriptURLs *bool    `json:"javascriptURLs,omitzero"`
	}{
		encodeAll(c.Elements, Element.encode), encodeAll(c.RemoveElements, Name.encode),
		encodeAll(c.ReplaceWithChildrenElements, Name.encode),
		encodeAll(c.Attributes, Name.encode), encodeAll(c.RemoveAttributes, Name.encode),
		c.ProcessingInstructions, c.RemoveProcessingInstructions, c.Comments, c.DataAttributes, c.JavaScriptURLs,
	})
}

func encodeAll[T any](items []T, encode func(T) any) []any {
	if items == nil {
		return nil
	}
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = encode(item)
	}
	return values
}

func (n Name) encode() any { return Element{Local: n.Local, Namespace: n.Namespace}.encode() }

func (e Element) encode() any {
	object := map[string]any{"name": e.Local}
	if e.Namespace == NoNamespace {
		object["namespace"] = nil
	} else if e.Namespace != "" {
		object["namespace"] = e.Namespace
	}
	if e.Attributes != nil {
		object["attributes"] = encodeAll(e.Attributes, Name.encode)
	}
	if e.RemoveAttributes != nil {
		object["removeAttributes"] = encodeAll(e.RemoveAttributes, Name.encode)
	}
	if len(object) == 1 {
		return e.Local
	}
	return object
}
