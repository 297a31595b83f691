package sanitize

import "testing"

// No input is known whose output keeps changing, so this starts at the last resort.
func TestTheLastResortDropsWhatIsUnusual(t *testing.T) {
	m := Must(NewUnsafe(Config{})).newMender()
	defer m.release()
	m.forString, m.dropsUnusual = true, true
	got, err := m.writeOnce("<p>a<svg><text>x</text></svg><!--x--><style>x</style><template>x</template><b>b", inDiv, nil)
	if got != "<p>a<b>b</b></p>" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
