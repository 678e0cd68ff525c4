package localserver

import "syscall"

// newProcessAttributes makes the server exit even if this process is killed, and detaches it from the terminal's
// signals, so that it stops only after the command has.
func newProcessAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
