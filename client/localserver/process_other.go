//go:build !linux

package localserver

import "syscall"

// newProcessAttributes returns the defaults. The server runs only on Linux, but the client must compile elsewhere.
func newProcessAttributes() *syscall.SysProcAttr { return nil }
