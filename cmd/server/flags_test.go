package main

import (
	"testing"

	"glimpse/internal/limits"
	"glimpse/internal/testutil/flagdoc"
)

func TestFlags_DocumentationIsCurrent(t *testing.T) {
	flagdoc.CheckTables(t, "../../docs/operations.md", newParser(&commandLine{}).Model)
}

func TestFlags_LimitDefaults(t *testing.T) {
	var cli commandLine
	if _, err := newParser(&cli).Parse([]string{"--max-frames", "7"}); err != nil {
		t.Fatal(err)
	}
	expected := limits.Default()
	expected.MaxFrames = 7
	if cli.Serve.Limits != expected {
		t.Errorf("limits = %+v, expected %+v", cli.Serve.Limits, expected)
	}
}
