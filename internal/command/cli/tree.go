package cli

import (
	"errors"
	"iter"

	"github.com/spf13/cobra"

	"github.com/namu-html/namu"
	"github.com/namu-html/namu/internal/dom/tree"
	"github.com/namu-html/namu/internal/write/serialize"
)

func init() { register("tree", treeCommand) }

func treeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tree [FILE...]",
		Short: "Print the tree that a browser builds",
		Example: `  namu tree page.html
  namu tree --format json page.html | jq .children
  echo '<td>one<td>two' | namu tree --fragment tr`,
	}
	format := choiceFlag(cmd, "format", "how to write the tree", "outline", "json", "html5lib")
	a.flags.defineExclude(cmd)
	a.flags.defineFragment(cmd)
	positions := cmd.Flags().Bool("positions", false, "show where each node is in the file")
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		var options []namu.Option
		if *positions {
			if *format == "html5lib" {
				return errors.New("the html5lib format has no place for --positions")
			}
			options = append(options, namu.Positions())
		}
		return a.run(files, job{headed: *format != "json", page: func(p *page, w *output) error {
			doc, err := p.parse(options...)
			if err != nil {
				return err
			}
			if err := p.resolveURLs(doc.Root()); err != nil {
				return err
			}
			switch *format {
			case "json":
				writeTreeJSON(w, p.Name, doc, *positions)
			case "html5lib":
				t, root := tree.Open(doc.Root())
				return serialize.WriteDump(w, t, root)
			default:
				writeOutline(w, doc)
			}
			return nil
		}})
	}
	return cmd
}

// visits yields each node twice, on entering it (true) and on leaving it. A
// template's contents and a shadow root come before their host's children.
func visits(root namu.Node) iter.Seq2[namu.Node, bool] {
	return func(yield func(namu.Node, bool) bool) {
		ref := tree.RefOf(root)
		t, top := ref.Open()
		for id, leaving := top, false; yield(tree.NodeOf[namu.Node](ref.At(id)), !leaving) && (id != top || !leaving); {
			if !leaving && t.Node(id).Kind().IsLeaf() {
				leaving = true
			} else {
				id, leaving = t.Step(id, leaving)
			}
		}
	}
}

// namespacePrefix returns "svg" or "math" for a foreign element, else "".
func namespacePrefix(element namu.Node) string {
	t, id := tree.Open(element)
	return t.Node(id).NS().Prefix()
}
