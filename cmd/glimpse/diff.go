package main

import "glimpse/client/diff"

type diffCommand struct {
	diff.Options
}

// Run is called by kong.
func (c *diffCommand) Run(s *session) error {
	comparisons, err := diff.Plan(c.Options, s.flags.Root)
	if err != nil {
		return err
	}
	env, err := s.connect(true)
	if err != nil {
		return err
	}
	return comparisons.Run(s.ctx, env)
}
