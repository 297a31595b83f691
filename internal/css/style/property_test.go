package style

import (
	"strings"
	"testing"
)

func TestEveryDeclarableIsFoundByName(t *testing.T) {
	for i := range declarables {
		if d := &declarables[i]; declarableNamed(d.name) != d || declarableNamed(strings.ToUpper(d.name)) != d {
			t.Errorf("%s is not found", d.name)
		}
	}
}
