package main

import "glimpse/client/batch"

type renderCommand struct {
	batch.Options
}

// Run is called by kong.
func (c *renderCommand) Run(s *session) error {
	renders, err := batch.Plan(c.Options, s.flags.Root)
	if err != nil {
		return err
	}
	env, err := s.connect(true)
	if err != nil {
		return err
	}
	return renders.Run(s.ctx, env)
}
