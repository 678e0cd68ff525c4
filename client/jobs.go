package client

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"time"
)

// The polling interval of WaitForJob is a fraction of the elapsed time, so polling adds at most 10% to the wait.
const (
	minPollInterval     = time.Millisecond
	maxPollInterval     = time.Second
	pollIntervalDivisor = 10
)

// jobDeleteTimeout bounds the cleanup in RenderAsJob, which also runs after its context is done.
const jobDeleteTimeout = 5 * time.Second

// jobState is the part of the response of GET /jobs/{id} that the client uses.
type jobState struct {
	Status   string `json:"status"`
	Progress struct {
		Done  float64 `json:"done"`
		Total float64 `json:"total"`
	} `json:"progress"`
	Error *Error `json:"error"`
}

func (job jobState) isActive() bool { return job.Status == "queued" || job.Status == "running" }

// Submit queues a job and returns its ID. It retries during an outage, with an Idempotency-Key, so a lost response does
// not create a second job.
func (c *Client) Submit(ctx context.Context, body Body) (string, error) {
	if c.RetryTimeout > 0 {
		body.idempotencyKey = rand.Text()
	}
	var job struct {
		ID string `json:"id"`
	}
	err := c.retryDuringOutage(ctx, func() error { return c.Call(ctx, http.MethodPost, "/jobs", body, &job) })
	return job.ID, err
}

// WaitForJob polls a job until it ends, and returns an error unless it succeeded. If onProgress is not nil, it receives
// the fraction of frames completed. Jobs survive a server restart, so an outage shorter than RetryTimeout is ignored.
func (c *Client) WaitForJob(ctx context.Context, id string, onProgress func(fraction float64)) error {
	startTime := time.Now()
	for {
		var job jobState
		err := c.retryDuringOutage(ctx, func() error { return c.Call(ctx, http.MethodGet, "/jobs/"+id, Body{}, &job) })
		if err != nil {
			return err
		}
		if !job.isActive() {
			return getJobError(id, job)
		}
		if onProgress != nil && job.Progress.Total > 0 {
			onProgress(job.Progress.Done / job.Progress.Total)
		}

		interval := min(minPollInterval+time.Since(startTime)/pollIntervalDivisor, maxPollInterval)
		if err := sleep(ctx, interval); err != nil {
			return err
		}
	}
}

// ReadJobResult passes the output of a job that succeeded to consume. If an outage interrupts the download and consume
// returns the read error, consume is called again with the whole output.
func (c *Client) ReadJobResult(ctx context.Context, id string, consume func(Result) error) error {
	return c.retryDuringOutage(ctx, func() error {
		return c.readResult(ctx, http.MethodGet, "/jobs/"+id+"/result", Body{}, consume)
	})
}

// DeleteJob cancels a job that is queued or running. It removes a job that has ended, together with its result.
func (c *Client) DeleteJob(ctx context.Context, id string) error {
	return c.retryDuringOutage(ctx, func() error { return c.Call(ctx, http.MethodDelete, "/jobs/"+id, Body{}, nil) })
}

// RenderAsJob is like Render, but uses the job queue, so the render may exceed the server's --render-timeout and
// survives a server restart. It deletes the job after consume succeeds, and cancels it if ctx is done first.
// onProgress may be nil.
func (c *Client) RenderAsJob(
	ctx context.Context, body Body, onProgress func(fraction float64), consume func(Result) error,
) error {
	id, err := c.Submit(ctx, body)
	if err != nil {
		return err
	}
	err = c.WaitForJob(ctx, id, onProgress)
	if err == nil {
		err = c.ReadJobResult(ctx, id, consume)
	}

	if err == nil || ctx.Err() != nil {
		deleteCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), jobDeleteTimeout)
		defer cancel()
		_ = c.DeleteJob(deleteCtx, id) // If this fails, the result expires after the server's --result-ttl.
	}
	return err
}

// getJobError returns nil for a job that succeeded, and otherwise the reason that it ended.
func getJobError(id string, job jobState) error {
	if job.Status == "succeeded" {
		return nil
	}
	if job.Error != nil {
		return job.Error
	}
	return fmt.Errorf("job %s was %s", id, job.Status)
}
