package store

import (
	"fmt"
	"log/slog"
)

// natsLogger forwards the embedded server's warnings and errors to slog.
type natsLogger struct{}

func (natsLogger) Tracef(string, ...any)  {}
func (natsLogger) Debugf(string, ...any)  {}
func (natsLogger) Noticef(string, ...any) {}

func (natsLogger) Warnf(format string, args ...any) {
	slog.Warn("embedded NATS", "detail", fmt.Sprintf(format, args...))
}

func (natsLogger) Errorf(format string, args ...any) {
	slog.Error("embedded NATS", "detail", fmt.Sprintf(format, args...))
}

func (l natsLogger) Fatalf(format string, args ...any) {
	l.Errorf(format, args...)
}
