package jobs

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"glimpse/internal/apperr"
	"glimpse/service/problem"
	"glimpse/service/store"
	"glimpse/worker/pool"
)

// nodeFailureDelay keeps a node that cannot render from claiming and requeueing jobs in a tight loop.
const nodeFailureDelay = time.Second

// retryableKinds are the errors that another attempt may not encounter.
var retryableKinds = []apperr.Kind{apperr.UpstreamFailure, apperr.Unavailable, apperr.Conflict}

// outcome is the result of one attempt.
type outcome struct {
	result     *Result // set together with err if only the upload failed
	resultBlob store.Blob
	err        error
	isTimeout  bool // the attempt exceeded --job-timeout
}

// recordOutcome stores o unless the attempt no longer owns the job, and returns the job's state.
func (a *attempt) recordOutcome(ctx context.Context, o outcome) (jobState, error) {
	transition := a.chooseTransition(ctx, o)

	var state jobState
	err := a.retryStorageWrite(ctx, func() (err error) {
		state, err = a.manager.updateState(context.WithoutCancel(ctx), a.spec, func(state *jobState) bool {
			if !a.ownsJob(state) {
				return false
			}
			transition(state)
			return true
		})
		return err
	})
	if err != nil {
		return state, err
	}

	if state.ResultBlob != o.resultBlob {
		a.manager.blobs.Discard(ctx, o.resultBlob)
	}
	logger := slog.With("id", a.jobID, "tenant", a.tenant.Name, "status", state.Status, "attempts", state.Attempts)
	if o.err != nil {
		logger = logger.With("error", o.err)
	}
	logger.Info("job")
	return state, nil
}

// chooseTransition returns the change that o makes to a running job's state. After a node failure, it first
// waits for nodeFailureDelay.
func (a *attempt) chooseTransition(ctx context.Context, o outcome) func(*jobState) {
	if o.result != nil {
		frameCount := max(a.progress.Load().Total, 1)
		return func(state *jobState) {
			state.Result = o.result
			state.ResultBlob = o.resultBlob
			state.Progress = Progress{Done: frameCount, Total: frameCount}
			state.setFinalStatus(Succeeded)
			if o.err != nil {
				state.Error = problem.FromError(o.err, a.jobID)
				state.setFinalStatus(Failed)
			}
		}
	}

	requeueUncounted := func(state *jobState) {
		state.Status = Queued
		state.Attempts--
	}
	if !o.isTimeout && a.isNodeFailure(ctx, o.err) {
		sleep(ctx, nodeFailureDelay)
		return requeueUncounted
	}
	// A result that exceeds its reservation waits, however long it takes other data to expire or to be deleted.
	if apperr.KindOf(o.err) == apperr.StorageFull {
		return requeueUncounted
	}

	isRetryable := !o.isTimeout && slices.Contains(retryableKinds, apperr.KindOf(o.err))
	jobError := problem.FromError(o.err, a.jobID)
	return func(state *jobState) {
		if isRetryable && state.Attempts < maxAttempts {
			state.Status = Queued
			return
		}
		state.Error = jobError
		state.setFinalStatus(Failed)
	}
}

// isNodeFailure reports whether this node, rather than the job, caused err: the node is shutting down, is
// overloaded, or has no ready worker. Such an attempt is not counted.
func (a *attempt) isNodeFailure(ctx context.Context, err error) bool {
	kind := apperr.KindOf(err)
	if ctx.Err() != nil || kind == apperr.Overloaded {
		return true
	}

	isReady := func(worker pool.Status) bool { return worker.Ready }
	return kind == apperr.Unavailable && !slices.ContainsFunc(a.manager.deps.Dispatcher.ListWorkers(), isReady)
}
