package api

import (
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"glimpse/service"
	"glimpse/service/tenant"
	"glimpse/worker/protocol"
)

const serverTimingHeader = "Server-Timing"

func (s *server) render(c *gin.Context, caller tenant.Tenant) error {
	submission, err := s.openSubmission(c)
	if err != nil {
		return err
	}
	return s.renderSubmission(c, caller, submission)
}

func (s *server) renderSubmission(c *gin.Context, caller tenant.Tenant, submission service.Submission) error {
	start := time.Now()
	submission.AcceptsStream = canStream(c.Request)
	rendering, err := s.service.Render(c.Request.Context(), caller, submission, s.config.RenderTimeout)
	if err != nil {
		return err
	}
	defer rendering.Release()

	if rendering.GetSummary != nil {
		return s.streamRendering(c, rendering, start)
	}
	c.Header(serverTimingHeader, formatServerTiming(rendering.Stages, time.Since(start)))
	return s.writeFile(c, rendering.File)
}

func formatServerTiming(stages []protocol.Timing, total time.Duration) string {
	metrics := make([]string, 0, len(stages)+1)
	for _, stage := range stages {
		metrics = append(metrics, formatTimingMetric(stage.Name, stage.Duration))
	}
	metrics = append(metrics, formatTimingMetric("total", total))
	return strings.Join(metrics, ", ")
}

func formatTimingMetric(name string, duration time.Duration) string {
	return name + ";dur=" + strconv.FormatFloat(toMilliseconds(duration), 'f', -1, 64)
}
