package namu_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestRootPackageLinksOnlyTextAndSys(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is needed to list dependencies")
	}
	for _, target := range [][2]string{{"linux", "amd64"}, {"darwin", "arm64"}, {"windows", "386"}} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", ".")
		list.Env = append(os.Environ(), "GOOS="+target[0], "GOARCH="+target[1])
		out, err := list.Output()
		if err != nil || !strings.Contains(string(out), "github.com/namu-html/namu") {
			t.Fatalf("%s: go list printed %q: %v", target, out, err)
		}
		for module := range strings.FieldsSeq(string(out)) {
			switch module {
			case "github.com/namu-html/namu", "golang.org/x/text", "golang.org/x/sys":
			default:
				t.Errorf("%s: importing namu links %s", target, module)
			}
		}
	}
}
