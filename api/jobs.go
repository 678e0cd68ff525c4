package api

import (
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"glimpse/internal/apperr"
	"glimpse/service/jobs"
	"glimpse/service/tenant"
)

const idempotencyKeyHeader = "Idempotency-Key"

func (s *server) submitJob(c *gin.Context, caller tenant.Tenant) error {
	submission, err := s.openSubmission(c)
	if err != nil {
		return err
	}
	accepted, err := s.service.SubmitJob(c.Request.Context(), caller, submission, c.GetHeader(idempotencyKeyHeader))
	if err != nil {
		return err
	}

	c.Header("Location", "/jobs/"+accepted.ID)
	c.PureJSON(http.StatusAccepted, accepted)
	return nil
}

func (s *server) listJobs(c *gin.Context, caller tenant.Tenant) error {
	options, err := parseListOptions(c)
	if err != nil {
		return err
	}
	page, err := s.service.ListJobs(c.Request.Context(), caller, options)
	if err != nil {
		return err
	}
	c.PureJSON(http.StatusOK, page)
	return nil
}

func parseListOptions(c *gin.Context) (jobs.ListOptions, error) {
	pageOptions, err := parsePageOptions(c)
	if err != nil {
		return jobs.ListOptions{}, err
	}

	status := c.Query("status")
	if status != "" && !slices.Contains(jobs.Statuses, status) {
		return jobs.ListOptions{}, apperr.Invalid("status: expected one of %s", apperr.QuoteNames(jobs.Statuses))
	}
	return jobs.ListOptions{PageOptions: pageOptions, Status: status}, nil
}

func (s *server) getJob(c *gin.Context, caller tenant.Tenant) error {
	job, err := s.service.GetJob(c.Request.Context(), caller, c.Param("id"))
	if err != nil {
		return err
	}
	c.PureJSON(http.StatusOK, job)
	return nil
}

func (s *server) cancelOrDeleteJob(c *gin.Context, caller tenant.Tenant) error {
	job, err := s.service.CancelOrDeleteJob(c.Request.Context(), caller, c.Param("id"))
	if err != nil {
		return err
	}
	if job == nil {
		c.Status(http.StatusNoContent)
		return nil
	}
	c.PureJSON(http.StatusOK, job)
	return nil
}

func (s *server) getJobResult(c *gin.Context, caller tenant.Tenant) error {
	file, err := s.service.OpenJobResult(c.Request.Context(), caller, c.Param("id"))
	if err != nil {
		return err
	}
	return s.writeFile(c, file)
}
