package deploy

import (
	"os/exec"
	"regexp"
	"testing"

	"glimpse/internal/testutil/servertest"
)

// The server ignores unknown environment variables, so it would not report a renamed flag.
func TestEnvironment_EveryVariableIsAFlag(t *testing.T) {
	help, err := exec.Command(servertest.Binary(t), "serve", "--help").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{
		"../Dockerfile", "compose.yaml", "compose.nvidia.yaml", "kubernetes/glimpse.yaml",
		"systemd/glimpse.service", "systemd/glimpse.env",
	} {
		for _, variable := range regexp.MustCompile(`GLIMPSE_\w+`).FindAllString(readFile(t, file), -1) {
			if !regexp.MustCompile(variable + `\b`).Match(help) {
				t.Errorf("%s sets %s, which the server does not read", file, variable)
			}
		}
	}
}
