package jobs

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"glimpse/internal/apperr"
	"glimpse/service/problem"
	"glimpse/service/store"
	"glimpse/service/tenant"
)

const (
	// maxAttempts bounds the retries of a job that crashes its node or whose URLs keep failing.
	maxAttempts = 5
	// progressInterval is how often a running job stores its progress and checks for cancellation.
	progressInterval = 500 * time.Millisecond
	// baseRetryDelay doubles with each attempt.
	baseRetryDelay = 500 * time.Millisecond
	// storageRetryDelay is the redelivery delay of a job whose state could not be written.
	storageRetryDelay = time.Second
)

var (
	errSuperseded = apperr.New(apperr.Conflict, "the job was cancelled, or another node has claimed it")
	errDeleted    = errors.New("the job has been deleted")
)

// attempt is one run of a job on this node.
type attempt struct {
	manager     *Manager
	id          string
	jobID       string
	tenant      tenant.Tenant
	spec        specRecord
	releaseSlot func()
	progress    atomic.Pointer[Progress]
}

func (m *Manager) newAttempt(claim store.Claim[jobSpec]) *attempt {
	a := &attempt{
		manager:     m,
		id:          rand.Text(),
		jobID:       store.ParseKey(claim.Record.Key).ID,
		tenant:      claim.Tenant,
		spec:        claim.Record,
		releaseSlot: claim.ReleaseSlot,
	}
	a.progress.Store(&Progress{})
	return a
}

// handleJob is the job queue's store.Handler.
func (m *Manager) handleJob(ctx context.Context, claim store.Claim[jobSpec]) time.Duration {
	a := m.newAttempt(claim)
	state, err := a.run(ctx)
	switch {
	case errors.Is(err, errDeleted):
		return store.Done
	case err != nil:
		slog.Warn("job interrupted", "id", a.jobID, "error", err)
		return storageRetryDelay
	case state.Ended():
		return store.Done
	case state.AttemptID != a.id: // another node is running it
		return m.config.JobLease
	case ctx.Err() != nil: // this node is shutting down
		return 0
	default:
		return baseRetryDelay << state.Attempts
	}
}

// run executes the job unless it has already ended, finalizes it if it has ended by then, and returns its state.
func (a *attempt) run(ctx context.Context) (jobState, error) {
	writeCtx := context.WithoutCancel(ctx) // a node that is shutting down must still record the job's state
	state, err := a.recordStart(writeCtx)
	if err != nil {
		return state, err
	}
	if err := a.undoStartIfDeleted(writeCtx); err != nil {
		return state, err
	}

	if !state.Ended() {
		state, err = a.recordOutcome(ctx, a.execute(ctx))
		if err != nil || !state.Ended() {
			return state, err
		}
	}
	return state, a.manager.finalizeJob(writeCtx, a.spec.Value, state.Job)
}

// recordStart makes this attempt the job's latest, or fails the job if it has had maxAttempts.
func (a *attempt) recordStart(ctx context.Context) (jobState, error) {
	return a.manager.updateState(ctx, a.spec, func(state *jobState) bool {
		if state.Attempts >= maxAttempts {
			err := apperr.New(apperr.Unavailable,
				"the job was started %d times, and each time its node stopped before the job ended", state.Attempts)
			state.Error = problem.FromError(err, a.jobID)
			state.setFinalStatus(Failed)
			return true
		}

		state.Status = Running
		state.AttemptID = a.id
		state.Attempts++
		state.Started = time.Now().UTC()
		state.Progress = Progress{}
		return true
	})
}

// undoStartIfDeleted returns errDeleted if the job was deleted after it was claimed, in which case recordStart has
// created its state again.
func (a *attempt) undoStartIfDeleted(ctx context.Context) error {
	instanceKey := a.spec.Value.InstanceKey
	_, exists, err := a.manager.findSpecByInstanceKey(ctx, instanceKey)
	if err != nil || exists {
		return err
	}
	return cmp.Or(a.manager.states.Delete(ctx, instanceKey), errDeleted)
}

// ownsJob reports whether the job is running under this attempt.
func (a *attempt) ownsJob(state *jobState) bool {
	return state.AttemptID == a.id && state.Status == Running
}

// execute renders and delivers the job within --job-timeout, and stores its progress meanwhile.
func (a *attempt) execute(ctx context.Context) outcome {
	timeout := a.manager.config.JobTimeout
	errTimeout := apperr.New(apperr.LimitExceeded, "the job took longer than %v (--job-timeout)", timeout)
	ctx, cancelTimeout := context.WithTimeoutCause(ctx, timeout, errTimeout)
	defer cancelTimeout()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go a.reportProgress(ctx, cancel)

	o := a.renderAndDeliver(ctx)
	if o.err == nil || o.result != nil {
		return o
	}

	cause := context.Cause(ctx)
	o.isTimeout = errors.Is(cause, errTimeout)
	kind := apperr.KindOf(o.err)
	if (cause != nil && kind == apperr.Internal) || (o.isTimeout && kind == apperr.Unavailable) {
		o.err = cause
	}
	return o
}

// reportProgress stores the attempt's progress until ctx is cancelled. It calls cancel once the job has been
// cancelled or claimed by another attempt.
func (a *attempt) reportProgress(ctx context.Context, cancel context.CancelCauseFunc) {
	for sleep(ctx, progressInterval) {
		state, err := a.manager.updateState(ctx, a.spec, func(state *jobState) bool {
			previous := state.Progress
			state.Progress = *a.progress.Load()
			return a.ownsJob(state) && state.Progress != previous
		})
		if err == nil && (state.Ended() || state.AttemptID != a.id) {
			cancel(errSuperseded)
		}
	}
}
