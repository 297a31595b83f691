package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/namu-html/namu"
)

// exception holds only an error's text, so that scripts get no Go value to reflect on.
func (r *realm) exception(err error) *goja.Object { return r.vm.NewTypeError("%s", err.Error()) }

func (r *realm) must(err error) {
	if err != nil {
		panic(r.exception(err))
	}
}

func (r *realm) wrap(n namu.Node) goja.Value {
	if n.IsZero() {
		return goja.Null()
	}
	if r.objects[n] == nil {
		object := r.vm.CreateObject(r.prototype)
		r.objects[n], r.nodes[object] = object, n
	}
	return r.objects[n]
}

func (r *realm) wrapAll(nodes []namu.Node) goja.Value {
	items := make([]any, len(nodes))
	for i, n := range nodes {
		items[i] = r.wrap(n)
	}
	return r.vm.NewArray(items...)
}

// unwrap returns the zero Node for anything but a node, which namu then refuses.
func (r *realm) unwrap(v goja.Value) namu.Node {
	object, _ := v.(*goja.Object)
	return r.nodes[object]
}

// call is a call of a method, getter or setter on a node.
type call struct {
	goja.FunctionCall
	namu.Node
}

func (c call) text(i int) string { return c.Argument(i).String() }

func (c call) texts() (texts []string) {
	for _, argument := range c.Arguments {
		texts = append(texts, argument.String())
	}
	return texts
}

// function makes a method whose result is a node, a list of nodes, an error to throw, or a plain value.
func (r *realm) function(method func(call) any) goja.Value {
	if method == nil {
		return nil
	}
	return r.vm.ToValue(func(c goja.FunctionCall) goja.Value {
		switch result := method(call{c, r.unwrap(c.This)}).(type) {
		case namu.Node:
			return r.wrap(result)
		case []namu.Node:
			return r.wrapAll(result)
		case error:
			panic(r.exception(result))
		default:
			return r.vm.ToValue(result)
		}
	})
}

// either returns the error if there is one.
func either[T any](result T, err error) any {
	if err != nil {
		return err
	}
	return result
}

type (
	methods    map[string]func(call) any
	properties map[string]struct{ get, set func(call) any }
)

func (r *realm) define(object *goja.Object, m methods, p properties) {
	for name, method := range m {
		r.must(object.Set(name, r.function(method)))
	}
	for name, property := range p {
		r.must(object.DefineAccessorProperty(name, r.function(property.get), r.function(property.set), goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
}

func (r *realm) bindNode() {
	r.prototype = r.vm.NewObject()
	r.define(r.prototype, methods{
		"appendChild": func(c call) any { return either(c.Argument(0), c.AppendChild(r.unwrap(c.Argument(0)))) },
		"removeChild": func(c call) any { return either(c.Argument(0), c.RemoveChild(r.unwrap(c.Argument(0)))) },
		"insertBefore": func(c call) any {
			return either(c.Argument(0), c.InsertBefore(r.unwrap(c.Argument(0)), r.unwrap(c.Argument(1))))
		},
		"remove": func(c call) any { c.Remove(); return nil },
		"getAttribute": func(c call) any {
			if value, ok := c.LookupAttr(c.text(0)); ok {
				return value
			}
			return nil
		},
		"setAttribute":         func(c call) any { return c.SetAttr(c.text(0), c.text(1)) },
		"removeAttribute":      func(c call) any { c.RemoveAttr(c.text(0)); return nil },
		"getElementById":       func(c call) any { return c.ElementByID(c.text(0)) },
		"getElementsByTagName": func(c call) any { return slices.Collect(c.ElementsByTagName(c.text(0))) },
		"querySelector":        func(c call) any { return either(c.QuerySelector(c.text(0))) },
		"querySelectorAll":     func(c call) any { return either(c.QuerySelectorAll(c.text(0))) },
	}, properties{
		"localName":   {get: func(c call) any { return c.Name() }},
		"parentNode":  {get: func(c call) any { return c.Parent() }},
		"firstChild":  {get: func(c call) any { return c.FirstChild() }},
		"lastChild":   {get: func(c call) any { return c.LastChild() }},
		"nextSibling": {get: func(c call) any { return c.NextSibling() }},
		"children":    {get: func(c call) any { return slices.Collect(c.Children()) }},
		"id":          {func(c call) any { return c.Attr("id") }, func(c call) any { return c.SetAttr("id", c.text(0)) }},
		"className":   {func(c call) any { return c.Attr("class") }, func(c call) any { return c.SetAttr("class", c.text(0)) }},
		"textContent": {func(c call) any { return c.TextContent() }, func(c call) any { return c.SetTextContent(c.text(0)) }},
		"innerHTML":   {func(c call) any { return c.InnerHTML() }, func(c call) any { return c.SetInnerHTML(c.text(0)) }},
	})
}

func (r *realm) bindWindow() {
	doc, window, console := r.window.Document(), r.vm.GlobalObject(), r.vm.NewObject()
	r.define(r.wrap(doc.Root()).(*goja.Object), methods{
		"write":            func(c call) any { return r.write(strings.Join(c.texts(), "")) },
		"writeln":          func(c call) any { return r.write(strings.Join(c.texts(), "") + "\n") },
		"createElement":    func(c call) any { return either(doc.CreateElement(c.text(0))) },
		"createTextNode":   func(c call) any { return doc.CreateTextNode(c.text(0)) },
		"addEventListener": r.listen,
	}, properties{
		"documentElement": {get: func(call) any { return doc.DocumentElement() }},
		"head":            {get: func(call) any { return doc.Head() }},
		"body":            {get: func(call) any { return doc.Body() }},
		"currentScript":   {get: func(call) any { return r.script }},
		"readyState":      {get: func(call) any { return r.window.ReadyState().String() }},
	})
	r.define(console, methods{"log": func(c call) any { r.log(c.texts()...); return nil }}, nil)
	r.define(window, methods{"addEventListener": r.listen}, properties{
		"window":   {get: func(call) any { return window }},
		"document": {get: func(call) any { return doc.Root() }},
		"console":  {get: func(call) any { return console }},
	})
}

func (r *realm) listen(c call) any {
	if listener, ok := goja.AssertFunction(c.Argument(1)); ok {
		r.listeners[c.text(0)] = append(r.listeners[c.text(0)], listener)
	}
	return nil
}

// write throws after the parse. Any other failure has ended the parse, so it
// stops the script in a way that the script cannot catch.
func (r *realm) write(markup string) error {
	err := r.window.Write(markup)
	if err == nil || errors.Is(err, namu.ErrNoScript) {
		return err
	}
	r.vm.Interrupt(err)
	return nil
}
