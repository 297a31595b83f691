package cli

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/namu-html/namu/internal/command/input"
)

// outDir is the folder of --out-dir, where each page gets a file of its own.
type outDir struct {
	root      *os.Root // through which no name and no link leads outside
	extension string
	// uses counts the pages that have asked for each name, in lower case since some
	// file systems ignore case.
	uses map[string]int
}

func openOutDir(folder, extension string) (*outDir, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("--out-dir: %w", err)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, fmt.Errorf("--out-dir: %w", err)
	}
	return &outDir{root, extension, map[string]int{}}, nil
}

// name gives a page a file that no earlier page has. Called in the order of the
// input, it gives the same names at every run.
func (d *outDir) name(p *page) {
	var stem string
	switch {
	case p.Archive != "":
		stem = stemOfURL(p.Name)
	case p.Path != "":
		stem = filepath.ToSlash(p.Stem())
	default:
		return
	}
	names := strings.Split(stem, "/")
	for i, folder := range names[:len(names)-1] {
		if strings.HasSuffix(strings.ToLower(folder), d.extension) {
			names[i] += "_" // a page's file may need that name
		}
	}
	stem = strings.Join(names, "/")
	wanted := strings.ToLower(stem)
	p.outFile = stem + d.extension
	for key := wanted; d.uses[key] > 0; {
		d.uses[wanted]++
		number := fmt.Sprint("-", d.uses[wanted])
		key, p.outFile, p.renamed = wanted+number, stem+number+d.extension, true
	}
	d.uses[strings.ToLower(strings.TrimSuffix(p.outFile, d.extension))]++
}

func (d *outDir) write(p *page, content []byte) error {
	if p.outFile == "" {
		return errors.New("a page on standard input has no name for --out-dir to give its file")
	}
	err := d.root.MkdirAll(path.Dir(p.outFile), 0o777)
	if err == nil {
		err = d.root.WriteFile(p.outFile, content, 0o666)
	}
	shown := filepath.Join(d.root.Name(), p.outFile)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", shown, input.Cause(err))
	}
	if p.renamed {
		p.note("is written to " + shown + ", since an earlier page has its name")
	}
	return nil
}

// stemOfURL makes a relative path of a URL's host, path and query, which every
// system accepts and in which nothing is hidden or leads upwards.
func stemOfURL(url string) string {
	const longestName, longestPath, mostNames = 200, 800, 32
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	url, _, _ = strings.Cut(url, "#")
	location, query, _ := strings.Cut(url, "?")
	if !strings.Contains(location, "/") || strings.HasSuffix(location, "/") {
		location += "/index"
	}
	names := strings.FieldsFunc(input.TrimExtension(location), func(c rune) bool { return c == '/' })
	if len(names) == 0 {
		names = []string{"index"}
	}
	if query != "" {
		names[len(names)-1] += "@" + query
	}
	names = names[:min(len(names), mostNames)]
	for i, name := range names {
		names[i] = cutText(escapeName(name), longestName)
	}
	return strings.TrimSuffix(cutText(strings.Join(names, "/"), longestPath), "/")
}

func escapeName(name string) string {
	var escaped strings.Builder
	for i, c := range name {
		if c < ' ' || c == 0x7f || strings.ContainsRune(`/\:*?"<>|`, c) || c == '.' && i == 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteRune(c)
		}
	}
	return escaped.String()
}
