// Package cli is the namu command: one file for each subcommand, on a frame
// that does what they have in common.
//
// # Adding a command
//
// A command registers itself, and hands [app.run] the work for one page:
//
//	func init() { register("title", titleCommand) }
//
//	func titleCommand(a *app) *cobra.Command {
//		return &cobra.Command{
//			Use:   "title [FILE...]",
//			Short: "Print each page's title",
//			RunE: func(_ *cobra.Command, files []string) error {
//				return a.run(files, job{failsWhen: nothingFound, page: printTitle})
//			},
//		}
//	}
//
//	func printTitle(p *page, w *output) error {
//		doc, err := p.parse()
//		if err != nil {
//			return err
//		}
//		if title := doc.Root().Query(titles); !title.IsZero() {
//			p.found()
//			p.prefix(w)
//			w.line(title.TextContent())
//		}
//		return nil
//	}
//
// The frame finds and unpacks the pages, applies the shared flags, calls the
// function on all cores at once, and prints the outputs in the input's order.
// No node of a document may outlive the call, as its memory is reused.
// An error from the function is printed after the page's name, the other pages
// go on, and the status is 2. An error from RunE is printed as it is.
//
// What a command prints before or after all pages goes to [app.out]. Flags with
// fixed values use [choiceFlag]. The constructor also runs for the help, so it
// does nothing but describe the command. [selectFlag], [sharedFlags.defineExclude]
// and [sharedFlags.defineFragment] add the flags that several commands have, and a
// [conversion] all those of a command that turns pages into another format.
//
// A command's tests are the scripts testdata/NAME*.txtar; see script_test.go.
package cli
