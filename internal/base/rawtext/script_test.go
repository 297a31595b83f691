package rawtext

import "testing"

func TestScanScript(t *testing.T) {
	for text, want := range map[string]ScriptState{
		"a < b":                          ScriptData,
		"</SCRIPT>":                      ScriptEnded,
		"</scripts>":                     ScriptData,
		"<!--":                           ScriptEscaped,
		"<!-->":                          ScriptData,
		"<!-- </script ":                 ScriptEnded,
		"<!-- <script":                   ScriptEscaped,
		"<!-- <Script>":                  ScriptDoubleEscaped,
		"<!-- <script> --->":             ScriptData,
		"<!-- <script></script>":         ScriptEscaped,
		"<!--<script></script></script>": ScriptEnded,
	} {
		if got := ScanScript(text); got != want {
			t.Errorf("ScanScript(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestStepWaitsForTheEndOfAName(t *testing.T) {
	for rest, want := range map[string]bool{"<": true, "<scr": true, "<SCRIPT": true, "--": true, "<scripts": false, "-x": false} {
		if next, tooEarly := ScriptEscaped.Step(rest); next != ScriptEscaped || tooEarly != want {
			t.Errorf("Step(%q) = %d, %v", rest, next, tooEarly)
		}
	}
}
