package main

import (
	"fmt"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"glimpse/client/batch"
)

// Each script makes its shell run glimpse with the command line in COMP_LINE, and complete file names if that prints
// no candidate. In --flag=value, the candidates are values, but only bash completes the value as a word of its own.
var completionScripts = map[string]string{
	"bash": "complete -o default -C glimpse glimpse",
	"zsh": `_glimpse() {
  local -a candidates=(${(f)"$(COMP_LINE="${words[1,CURRENT]}" glimpse)"})
  compset -P '--[^=]#='
  compadd -a candidates || _files
}
compdef _glimpse glimpse`,
	"fish": `function __glimpse_complete
  set -l flag (string match -r -- '^--[^=]+=' (commandline -ct))
  printf '%s\n' "$flag"(env COMP_LINE=(commandline -cp) glimpse)
end
complete -c glimpse -a '(__glimpse_complete)'`,
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

// Run is called by kong.
func (c *completionCommand) Run(s *session) error {
	_, err := fmt.Fprintln(s.stdout, completionScripts[c.Shell])
	return err
}

// printCompletions prints the candidates for the command line in COMP_LINE, and reports whether that variable is set.
func printCompletions(parser *kong.Kong) (isCompleting bool) {
	kongplete.Complete(parser,
		kongplete.WithPredictor("effect", complete.PredictSet("scanner", "xray", "obra_dinn")),
		kongplete.WithPredictor("format", complete.PredictSet(batch.OutputFormats...)),
		kongplete.WithExitFunc(func(int) { isCompleting = true }),
	)
	return isCompleting
}
