package jobs

import (
	"time"

	"glimpse/request"
	"glimpse/service/problem"
)

// The values of Job.Status.
const (
	Queued    = "queued"
	Running   = "running"
	Succeeded = "succeeded"
	Failed    = "failed"
	Cancelled = "cancelled"
)

// Statuses lists the values of Job.Status.
var Statuses = []string{Queued, Running, Succeeded, Failed, Cancelled}

// Job is a job as clients see it. Its JSON form is also stored.
type Job struct {
	ID       string           `json:"id"`
	Status   string           `json:"status" enum:"queued,running,succeeded,failed,cancelled"`
	Progress Progress         `json:"progress"`
	Attempts int              `json:"attempts" doc:"Number of times that a node has started the job."`
	Created  time.Time        `json:"created"`
	Started  time.Time        `json:"started,omitzero"`
	Finished time.Time        `json:"finished,omitzero"`
	Error    *problem.Error   `json:"error,omitempty" doc:"The cause of failure, with the status that POST /render would have returned."`
	Result   *Result          `json:"result,omitempty" doc:"Present if the job succeeded, or if only its upload failed."`
	Webhook  *WebhookState    `json:"webhook,omitempty" doc:"Present if the job has a webhook, except in the webhook's own body."`
	Metadata request.Metadata `json:"metadata,omitempty" doc:"The metadata that the job was submitted with."`
}

// Ended reports whether the status is final.
func (j *Job) Ended() bool {
	return j.Status == Succeeded || j.Status == Failed || j.Status == Cancelled
}

func (j *Job) hasPendingWebhook() bool { return j.Webhook != nil && j.Webhook.Status == WebhookPending }

// The values of WebhookState.Status.
const (
	WebhookPending   = "pending"
	WebhookDelivered = "delivered"
	WebhookAbandoned = "abandoned"
)

// WebhookState describes the delivery of a job's webhook.
type WebhookState struct {
	Status   string `json:"status" enum:"pending,delivered,abandoned"`
	Attempts int    `json:"attempts" doc:"Number of calls so far."`
	Error    string `json:"error,omitempty" doc:"Why the latest call failed."`
}

// Progress counts a job's frames.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total" doc:"0 until the frame count is known."`
}

// Result describes a job's output file.
type Result struct {
	ContentType string   `json:"content_type"`
	Bytes       int64    `json:"bytes"`
	Uploaded    bool     `json:"uploaded,omitzero" doc:"Whether the file was sent to output.upload_url instead of being stored."`
	Warnings    []string `json:"warnings,omitempty"`
}

// Accepted is the response to a job submission.
type Accepted struct {
	Job
	WebhookSecret string `json:"webhook_secret,omitempty" doc:"The key that signs this job's webhook. Absent if the server has --webhook-secret."`
}

// Page is one page of the list of jobs, oldest first.
type Page struct {
	Jobs []Job  `json:"jobs"`
	Next uint64 `json:"next,omitzero,string" doc:"The value of the after parameter for the next page. Absent on the last page."`
}
