package gpu

import (
	"errors"
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/go-gl/gl/v4.5-core/gl"
)

// Errors that a caller can recover from.
var (
	ErrLost        = errors.New("the GL context was lost")
	ErrOutOfMemory = errors.New("the device is out of memory")
)

// Error is the panic value with which Abort unwinds to RunChecked.
type Error struct{ error }

// Abort ends the work of the enclosing RunChecked call, which then returns err.
func Abort(err error) { panic(Error{error: err}) }

// RunChecked calls work. It returns the error that work passed to Abort, or any GL error that work left pending.
func (c *Context) RunChecked(work func()) (err error) {
	defer recoverAbort(&err)
	work()
	if c.hasFailedWait {
		return ErrLost
	}
	return getGLError("drawing")
}

// recoverAbort, when deferred, stores the error passed to Abort in *err. Other panics propagate.
func recoverAbort(err *error) {
	switch recovered := recover().(type) {
	case nil:
	case Error:
		*err = recovered.error
	default:
		panic(recovered)
	}
}

// lastDebugMessage is the driver's most recent error message. It is global because go-gl has one debug callback
// per process.
var lastDebugMessage atomic.Pointer[string]

func enableDebugOutput() {
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageCallback(func(_, messageType, _, _ uint32, _ int32, message string, _ unsafe.Pointer) {
		if messageType == gl.DEBUG_TYPE_ERROR {
			lastDebugMessage.Store(&message)
		}
	}, nil)
}

// getGLError clears and returns the pending GL error, if any. operation describes what may have caused it.
func getGLError(operation string) error {
	switch code := gl.GetError(); {
	case code == gl.NO_ERROR:
		return nil
	case code == gl.CONTEXT_LOST || gl.GetGraphicsResetStatus() != gl.NO_ERROR:
		return ErrLost
	case code == gl.OUT_OF_MEMORY:
		return ErrOutOfMemory
	default:
		if message := lastDebugMessage.Swap(nil); message != nil {
			operation += ": " + *message
		}
		return fmt.Errorf("GL error %#x while %s", code, operation)
	}
}

func abortOnGLError(operation string) {
	if err := getGLError(operation); err != nil {
		Abort(err)
	}
}
