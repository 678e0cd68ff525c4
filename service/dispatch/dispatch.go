// Package dispatch runs one piece of work on the worker pool. Synchronous renders and jobs share it.
package dispatch

import (
	"context"
	"slices"
	"time"

	"glimpse/request"
	"glimpse/request/preflight"
	"glimpse/service/metrics"
	"glimpse/service/source"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
	"glimpse/worker/protocol"
)

// Pool runs work on workers. *pool.Pool implements it.
type Pool interface {
	Do(ctx context.Context, work pool.Work) (*pool.Result, error)
	Workers() []pool.Status
}

// Dispatcher resolves a request's sources and submits it to the pool.
type Dispatcher struct {
	pool     Pool
	resolver *source.Resolver
	metrics  *metrics.Metrics
}

// New returns a dispatcher.
func New(workerPool Pool, resolver *source.Resolver, metrics *metrics.Metrics) *Dispatcher {
	return &Dispatcher{pool: workerPool, resolver: resolver, metrics: metrics}
}

// RenderCommand is a validated request with everything needed to render it.
type RenderCommand struct {
	Tenant      tenant.Tenant
	Request     *request.Request
	RequestJSON []byte
	Attachments source.Attachments
	WorkClass   pool.WorkClass
	// UploadDuration is the time taken to receive the request's body. It counts towards the fetch stage.
	UploadDuration time.Duration
	// OnProgress, if set, is called after each frame.
	OnProgress func(done, total int)
	// OnPartialOutput is optional. See pool.Work.PartialOutput.
	OnPartialOutput func(*pool.Result)
}

// Render runs command and records its metrics. The result's stages begin with queue and fetch. The caller must
// close the result.
func (d *Dispatcher) Render(ctx context.Context, command RenderCommand) (*pool.Result, error) {
	start := time.Now()
	resolver := d.resolver.ForTenant(command.Tenant)
	inputs, err := resolver.ResolveInputs(ctx, command.Request.Sources(), command.Attachments)
	if err != nil {
		return nil, err
	}
	defer inputs.Close()
	resolveDuration := time.Since(start)

	work := pool.Work{
		Class:    command.WorkClass,
		IsLarge:  command.WorkClass == pool.Still && !preflight.IsThumbnail(*command.Request),
		Owner:    newPoolOwner(command.Tenant),
		Request:  command.RequestJSON,
		Inputs:   inputs.Inputs,
		Progress: command.OnProgress,
	}
	if command.OnPartialOutput != nil {
		work.PartialOutput = func(partial *pool.Result) {
			partial.Warnings = append(inputs.Downloads.Warnings(), partial.Warnings...)
			command.OnPartialOutput(partial)
		}
	}
	result, err := d.pool.Do(ctx, work)
	if err != nil {
		return nil, inputs.Downloads.ExplainError(err)
	}

	result.Warnings = append(inputs.Downloads.Warnings(), result.Warnings...)
	result.Stages = slices.Insert(result.Stages, 0,
		protocol.Timing{Name: "queue", Duration: result.QueueTime},
		protocol.Timing{Name: "fetch", Duration: command.UploadDuration + resolveDuration + result.FetchTime})
	d.metrics.RecordRender(command.Request, result)
	return result, nil
}

// Describe loads input on a worker and returns its JSON description. zipEntry selects a model in a zip that
// contains several. The caller must close the result.
func (d *Dispatcher) Describe(
	ctx context.Context, owner tenant.Tenant, input pool.Input, zipEntry string,
) (*pool.Result, error) {
	return d.pool.Do(ctx, pool.Work{
		Owner:  newPoolOwner(owner),
		Entry:  zipEntry,
		Inputs: map[string]pool.Input{request.SceneFieldPath: d.resolver.ForTenant(owner).ScopeInput(input)},
	})
}

func newPoolOwner(owner tenant.Tenant) pool.Owner {
	return pool.Owner{Name: owner.Name, LimitSlots: owner.LimitSlots, MaxQueueLength: owner.MaxQueueLength}
}

// ListWorkers returns the status of each worker.
func (d *Dispatcher) ListWorkers() []pool.Status { return d.pool.Workers() }
