package main

import (
	"encoding/json/jsontext"

	"glimpse/client/inspect"
	"glimpse/client/models"
	"glimpse/client/terminal"
)

type inspectCommand struct {
	Model string `arg:"" type:"existingfile" help:"A model file or a zip archive."`
	inspect.Options
	JSON bool `help:"Print the complete description as JSON."`
}

// Run is called by kong.
func (c *inspectCommand) Run(s *session) error {
	model, err := models.NewModel(c.Model).Read(s.flags.Root)
	if err != nil {
		return err
	}
	for _, warning := range model.Warnings {
		terminal.PrintMessage(s.stderr, c.Model, "warning", warning)
	}

	env, err := s.connect(!c.Store) // A private server's assets are deleted when it stops.
	if err != nil {
		return err
	}
	description, err := inspect.Describe(s.ctx, env.Server, model.Files, c.Options)
	if err != nil {
		return err
	}

	if c.JSON {
		return jsontext.NewEncoder(s.stdout, jsontext.WithIndent("  ")).WriteValue(description)
	}
	return inspect.WriteSummary(s.stdout, description, c.Store)
}
