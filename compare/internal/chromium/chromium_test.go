package chromium

import "testing"

func TestCallPassesJSONBothWays(t *testing.T) {
	type reply struct {
		Text, URL string
		Bytes     []byte
	}
	const text = "\"</script>\x00\u2028나무\U0001F333"
	got := Call[reply](t, Open(t), `async (text, bytes) => ({text, bytes, url: location.href})`, text, []byte{0, 0xFF})
	if got.Text != text || got.URL != "about:blank" || string(got.Bytes) != "\x00\xFF" {
		t.Errorf("got %+v", got)
	}
}
