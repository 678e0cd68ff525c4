//go:build race

package servertest

const isRaceEnabled = true
