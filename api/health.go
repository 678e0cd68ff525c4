package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"glimpse/service/tenant"
	"glimpse/worker/pool"
)

// Readiness is the response to GET /readyz.
type Readiness struct {
	Ready    bool          `json:"ready" doc:"Whether any worker has passed its self-test and accepts work."`
	Renderer string        `json:"renderer" doc:"The OpenGL renderer string of the first ready worker."`
	Software bool          `json:"software" doc:"Whether any worker renders on the CPU."`
	Version  string        `json:"version"`
	Workers  []pool.Status `json:"workers"`
}

func (*server) getHealth(c *gin.Context, _ tenant.Tenant) error {
	c.String(http.StatusOK, "ok\n")
	return nil
}

func (s *server) getReadiness(c *gin.Context, _ tenant.Tenant) error {
	readiness := Readiness{Version: s.build.Version, Workers: s.service.ListWorkers()}
	for _, worker := range readiness.Workers {
		if worker.Software {
			readiness.Software = true
		}
		if worker.Ready && !readiness.Ready {
			readiness.Ready = true
			readiness.Renderer = worker.Renderer
		}
	}

	status := http.StatusOK
	if !readiness.Ready {
		status = http.StatusServiceUnavailable
	}
	c.PureJSON(status, readiness)
	return nil
}

func (s *server) getMetrics(c *gin.Context, _ tenant.Tenant) error {
	s.metrics.Handler().ServeHTTP(c.Writer, c.Request)
	return nil
}

func (s *server) getSpecification(c *gin.Context, _ tenant.Tenant) error {
	document, err := s.getOpenAPI()
	if err != nil {
		return err
	}
	c.Data(http.StatusOK, yamlMediaType, document)
	return nil
}
