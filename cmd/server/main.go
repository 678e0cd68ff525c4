// Command glimpse-server is the rendering service. Its worker processes run the same executable.
package main

import (
	"os"

	"github.com/alecthomas/kong"

	"glimpse/internal/limits"
)

// version is set at build time with -ldflags "-X main.version=...".
var version = "dev"

type commandLine struct {
	Serve   serveCommand     `cmd:"" default:"withargs" help:"Run the HTTP server. This is the default command."`
	Devices devicesCommand   `cmd:"" help:"List the EGL devices as JSON."`
	Doctor  doctorCommand    `cmd:"" help:"Render a test frame on each device, and report missing dependencies."`
	Worker  workerCommand    `cmd:"" hidden:""`
	Version kong.VersionFlag `env:"-" help:"Print the version."`
}

func newParser(cli *commandLine) *kong.Kong {
	return kong.Must(cli,
		kong.Name("glimpse-server"),
		kong.Description("Render glTF scenes to images and videos over HTTP. For the flags, see serve --help."),
		kong.DefaultEnvars("GLIMPSE"),
		kong.Vars{"version": version},
		kong.Vars(limits.FormatDefaults()),
	)
}

func main() {
	limits.ApplyContainerMemoryLimit()
	parser := newParser(&commandLine{})
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	command.FatalIfErrorf(command.Run())
}
