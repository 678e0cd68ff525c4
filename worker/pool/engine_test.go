package pool

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"glimpse/engine/task"
	"glimpse/internal/apperr"
	"glimpse/request"
	childprocess "glimpse/worker"
)

const fakeGLObjectCount = 7

var errDeviceLost = errors.New("device lost")

// TestMain lets the test binary run as a worker, with the arguments "worker DEVICE_PATH".
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "worker" {
		os.Exit(m.Run())
	}
	openEngine := func() (childprocess.Engine, error) {
		if _, err := os.Stat(os.Args[2]); err != nil {
			return nil, errors.New("device not found")
		}
		return fakeEngine{}, nil
	}
	_ = childprocess.Serve(openEngine, errDeviceLost)
	os.Exit(1)
}

// fakeEngine executes the command in the request's camera name.
type fakeEngine struct{}

func (fakeEngine) Renderer() (string, bool) { return "fake", false }

func (fakeEngine) Stats() task.Stats { return task.Stats{GLObjects: fakeGLObjectCount} }

func (fakeEngine) Describe(_ context.Context, input task.Input, entry string) (jsontext.Value, error) {
	return fmt.Appendf(nil, "[%q,%q]", input.Key, entry), nil
}

func (fakeEngine) Render(ctx context.Context, renderTask task.Task) (task.Result, error) {
	output, err := renderTask.CreateOutput(false)
	if err != nil {
		return task.Result{}, err
	}
	return task.Result{}, runCommand(ctx, renderTask, output)
}

func runCommand(ctx context.Context, renderTask task.Task, output io.Writer) error {
	command, argument, _ := strings.Cut(renderTask.Request.Camera.Name, " ")
	switch command {
	case "write-pid":
		fmt.Fprint(output, os.Getpid())
	case "write-bytes":
		size, _ := strconv.Atoi(argument)
		fmt.Fprint(output, buildOutput(size))
	case "write-input":
		files, err := renderTask.Inputs[request.SceneFieldPath].Open(ctx)
		for _, file := range files {
			fmt.Fprintf(output, "%s=%s;", file.Name, file.Data)
		}
		return err
	case "leak-mebibytes":
		return leakMemory(argument)
	case "hold-mebibytes":
		err := leakMemory(argument)
		<-ctx.Done()
		return err
	case "wait-for-file":
		return reportProgressUntilExists(ctx, argument, renderTask.Progress)
	case "wait-for-cancel":
		<-ctx.Done()
		return ctx.Err()
	case "ignore-cancel":
		renderTask.Progress(1, 2)
		select {}
	case "reject":
		return apperr.Invalid("rejected")
	case "lose-device":
		return errDeviceLost
	case "crash":
		os.Exit(3)
	}
	return nil
}

// leakMemory makes the given number of mebibytes resident until the process exits.
func leakMemory(mebibytes string) error {
	count, _ := strconv.Atoi(mebibytes)
	_, err := syscall.Mmap(-1, 0, count*mebibyte,
		syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_POPULATE)
	return err
}

// buildOutput returns size bytes whose value depends on size.
func buildOutput(size int) string { return string(bytes.Repeat([]byte{byte(size)}, size)) }

func reportProgressUntilExists(ctx context.Context, path string, reportProgress func(done, total int)) error {
	for frame := 1; ctx.Err() == nil; frame++ {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		reportProgress(frame, 1<<30)
		time.Sleep(5 * time.Millisecond)
	}
	return ctx.Err()
}
