// Command glimpse renders models through a Glimpse server.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"glimpse/client/terminal"
)

// version is set at build time with -ldflags "-X main.version=...".
var version = "dev"

const (
	exitSuccess    = 0
	exitFailure    = 1
	exitUsageError = 2
)

// globalFlags apply to every command.
type globalFlags struct {
	Server       string           `env:"GLIMPSE_URL" help:"The server's address. Default: 127.0.0.1:8080 if a server is ready there, otherwise a private glimpse-server."`
	APIKey       string           `env:"GLIMPSE_API_KEY" help:"API key, required if the server has --api-keys."`
	RetryTimeout time.Duration    `name:"patience" default:"10m" help:"How long to retry while the server responds with 429, or while a job's server is unavailable."`
	Root         string           `type:"existingdir" help:"A model in this directory may refer to files anywhere in it, except hidden ones. Default: the directory that is searched, or else the model's own."`
	Version      kong.VersionFlag `help:"Print the version."`
}

type commandLine struct {
	globalFlags
	Render     renderCommand     `cmd:"" help:"Render models to images or videos."`
	Diff       diffCommand       `cmd:"" help:"Compare the appearance of two models, or of the models in two directories."`
	Inspect    inspectCommand    `cmd:"" help:"List the contents of a model."`
	Completion completionCommand `cmd:"" help:"Print a script that enables shell completion."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	exitCode := runCommandLine(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(exitCode)
}

func newParser(cli *commandLine, stdout, stderr io.Writer) *kong.Kong {
	return kong.Must(cli,
		kong.Name("glimpse"),
		kong.Description("Render glTF models through a Glimpse server."),
		kong.Vars{"version": version},
		kong.Writers(stdout, stderr),
	)
}

func runCommandLine(ctx context.Context, args []string, stdout, stderr io.Writer) (exitCode int) {
	var cli commandLine
	parser := newParser(&cli, stdout, stderr)
	if printCompletions(parser) {
		return exitSuccess
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "glimpse: %s (see --help)\n", terminal.Sanitize(err.Error()))
		return exitUsageError
	}

	s := &session{ctx: ctx, flags: cli.globalFlags, stdout: stdout, stderr: stderr}
	defer s.stopLocalServer()
	if err := command.Run(s); err != nil {
		fmt.Fprintf(stderr, "glimpse: %s\n", terminal.Sanitize(err.Error()))
		return exitFailure
	}
	return exitSuccess
}
