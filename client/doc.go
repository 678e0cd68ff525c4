// Package client is a client of the Glimpse HTTP API. It depends only on the standard library.
//
// [New] returns a [Client]. A request is JSON, as docs/request.md describes it. [JSON] sends it alone, and [Multipart]
// sends it with a model and the model's buffers and textures.
//
// [Client.Render] renders while the connection is open. [Client.RenderAsJob] uses the job queue, for long renders;
// [Client.Submit], [Client.WaitForJob], [Client.ReadJobResult] and [Client.DeleteJob] are its steps. [Client.Call] and
// [Client.Do] reach every other route.
//
// An error response, or the error of a failed job, is an [*Error]; [StatusOf] returns its HTTP status. Set
// [Client.RetryTimeout] to retry while the queue is full and while a job's server restarts.
//
// The packages below this directory implement the glimpse command, and are not a stable API.
package client
