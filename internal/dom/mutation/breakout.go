package mutation

import (
	"cmp"
	"strings"

	"github.com/namu-html/namu/internal/base/ascii"
	"github.com/namu-html/namu/internal/base/name"
	"github.com/namu-html/namu/internal/base/rawtext"
	"github.com/namu-html/namu/internal/dom/tree"
)

// Comments, instructions and the text of scripts and styles are written without
// escaping. This file keeps them from ending their own node; enclosure.go keeps
// them from ending one around it.

func holdsOnlyText(local name.ID, scripting bool) bool {
	return rawtext.KindOf(local, scripting) != rawtext.Markup
}

func notText(t *tree.Tree, local name.ID, child tree.ID) error {
	return fail(ErrBreakout, "<%s> holds only text, not %s", name.Spelling(local), describe(t, child))
}

func checkOnlyText(t *tree.Tree, parent tree.ID, local name.ID) error {
	for child := t.Node(parent).First(); child != 0; child = t.Node(child).Next() {
		if t.Node(child).Kind() != tree.Text {
			return notText(t, local, child)
		}
	}
	return nil
}

func checkData(kind tree.Kind, data string) error {
	switch kind {
	case tree.Comment:
		if strings.HasPrefix(data, ">") || strings.HasPrefix(data, "->") || strings.Contains(data, "-->") || strings.Contains(data, "--!>") {
			return fail(ErrBreakout, `a comment cannot start with ">" or "->", nor hold "-->" or "--!>"`)
		}
	case tree.Instruction:
		if strings.Contains(data, ">") {
			return fail(ErrBreakout, `a processing instruction cannot hold ">"`)
		}
	}
	return nil
}

// checkRawText checks one text node of a raw text element, which has or is
// about to get this name.
func checkRawText(t *tree.Tree, element tree.ID, local name.ID, text string, last bool) error {
	if endsEarly(local, text) {
		return breaksOut(enclosureNamed(local))
	}
	if local == name.Script && rawtext.ScanScript(text) == rawtext.ScriptDoubleEscaped {
		return fail(ErrBreakout, `"<!--" and then "<script" would hide the end tag of <script>`)
	}
	if !last {
		if err := checkJoint(local, text); err != nil {
			return err
		}
	}
	return checkAncestors(t, t.Above(element), threatsIn(text, true))
}

// checkNoscriptText is for text that is about to be written raw. In a noscript
// it is that only for readers with scripting on: the others see its tags.
func checkNoscriptText(local name.ID, text string) error {
	if local == name.Noscript && threatsIn(text, true)&tagsEverywhere != 0 {
		return fail(ErrBreakout, `with scripting off, tags in the text of <noscript> are markup; write "&lt;", or use SetInnerHTML`)
	}
	return nil
}

func endsEarly(local name.ID, text string) bool {
	if local == name.Script {
		return rawtext.ScanScript(text) == rawtext.ScriptEnded
	}
	return threatsIn(text, false)&enclosureNamed(local) != 0
}

// checkJoint checks a text node that another follows in a raw text element. It
// must be harmless whatever comes next, so that taking a node from between two
// others is always safe.
func checkJoint(local name.ID, text string) error {
	rest := strings.TrimRightFunc(text, func(r rune) bool {
		return r == '/' || r == '!' || r == '-' || r < 0x80 && ascii.IsAlpha(byte(r))
	})
	if strings.HasSuffix(rest, "<") || local == name.Script && rawtext.ScanScript(text) != rawtext.ScriptData {
		return fail(ErrBreakout, `raw text that ends inside a tag's name or after "<!--" cannot be followed by more; set it in one piece`)
	}
	return nil
}

// checkRawChildren checks the text of an element that is about to be written raw.
func checkRawChildren(t *tree.Tree, element tree.ID, local name.ID) error {
	for id := t.Node(element).First(); id != 0; id = t.Node(id).Next() {
		if t.Node(id).Kind() == tree.Text {
			text, isLast := t.Data(id), t.Node(id).Next() == 0
			if err := cmp.Or(checkRawText(t, element, local, text, isLast), checkNoscriptText(local, text)); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkNoscripts is for nodes from a tree in which the text of noscript was escaped.
func checkNoscripts(t *tree.Tree, root tree.ID) error {
	for id := root; id != 0; id = t.FollowingAll(id, root) {
		if t.Node(id).Is(name.Noscript) {
			if err := checkRawChildren(t, id, name.Noscript); err != nil {
				return err
			}
		}
	}
	return nil
}
