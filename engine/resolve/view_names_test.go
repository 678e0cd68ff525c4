package resolve

import (
	"strings"
	"testing"
)

func TestSanitizeFileStem_IsPortable(t *testing.T) {
	for name, expected := range map[string]string{
		"front left":             "front left",
		"../up":                  "_._up",
		"-rf":                    "_rf",
		"CON":                    "_CON",
		"nul.old":                "_nul.old",
		"Com1":                   "_Com1",
		"console":                "console",
		"हिन्दी":                 "हिन्दी",
		strings.Repeat("語", 100): strings.Repeat("語", 66),
	} {
		if actual := sanitizeFileStem(name); actual != expected {
			t.Errorf("sanitizeFileStem(%q) = %q, expected %q", name, actual, expected)
		}
	}
}
