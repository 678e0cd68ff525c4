// Package api is Glimpse's HTTP interface. It authenticates callers, converts requests to calls on a Service, and
// converts results and errors to responses.
package api

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"glimpse/api/playground"
	"glimpse/internal/apperr"
	"glimpse/internal/limits"
	"glimpse/request"
	"glimpse/service"
	"glimpse/service/assets"
	"glimpse/service/jobs"
	"glimpse/service/store"
	"glimpse/service/tenant"
	"glimpse/worker/pool"
)

// Config holds the server flags for HTTP.
type Config struct {
	APIKeys       []string      `name:"api-keys" help:"Comma-separated bearer keys, each of which is a tenant. If there are keys, the render, asset and job routes require one."`
	TenantsFile   string        `type:"path" help:"JSON file of named tenants, each with several keys and optional quotas."`
	HostNames     []string      `help:"Host names that a server without keys accepts, in addition to localhost and IP addresses."`
	CORSOrigins   []string      `name:"cors-origins" help:"Origins of the web pages that may call the API, such as https://example.com."`
	CacheControl  string        `default:"max-age=86400" help:"The Cache-Control header of GET /assets/{id}/render."`
	RenderTimeout time.Duration `default:"120s" help:"Timeout for POST /render, measured from the end of its upload."`
	StallTimeout  time.Duration `default:"10s" help:"Maximum time that a client may stall, or lag behind 64 KiB per second, while sending or receiving."`

	// CustomEffects are added to the OpenAPI document and the playground.
	CustomEffects []request.CustomEffect `kong:"-"`
}

// Service is the set of operations that the routes expose. *service.Service implements and documents it.
type Service interface {
	Render(context.Context, tenant.Tenant, service.Submission, time.Duration) (*service.Rendering, error)

	PutAsset(context.Context, tenant.Tenant, service.AssetUpload, time.Duration) (service.DescribedFile, error)
	InspectFile(context.Context, tenant.Tenant, service.AssetUpload, time.Duration) (service.DescribedFile, error)
	ListAssets(context.Context, tenant.Tenant, store.PageOptions) (assets.AssetPage, error)
	CheckAsset(context.Context, tenant.Tenant, string) error
	OpenAssetDescription(context.Context, tenant.Tenant, string) (service.File, error)
	DeleteAsset(context.Context, tenant.Tenant, string) error

	SubmitJob(context.Context, tenant.Tenant, service.Submission, string) (jobs.Accepted, error)
	GetJob(context.Context, tenant.Tenant, string) (jobs.Job, error)
	ListJobs(context.Context, tenant.Tenant, jobs.ListOptions) (jobs.Page, error)
	CancelOrDeleteJob(context.Context, tenant.Tenant, string) (*jobs.Job, error)
	OpenJobResult(context.Context, tenant.Tenant, string) (service.File, error)

	GetLimits() limits.Limits
	GetTenants() tenant.Registry
	ListWorkers() []pool.Status
}

// Metrics records responses and serves GET /metrics.
type Metrics interface {
	RecordResponse(route, method string, status int, duration time.Duration)
	RecordTenantResponse(tenantName string, status int)
	Handler() http.Handler
}

// Build describes the program that serves the API.
type Build struct {
	Version       string
	ResponseTypes request.ResponseTypes
}

type server struct {
	config        Config
	service       Service
	metrics       Metrics
	build         Build
	parser        *request.Parser
	authenticator *authenticator
	getOpenAPI    func() ([]byte, error)
}

// handlerFunc writes a response, or returns an error for writeProblem. On a public route the caller is zero.
type handlerFunc func(*server, *gin.Context, tenant.Tenant) error

// NewHandler returns the handler of all routes.
func NewHandler(config Config, svc Service, metrics Metrics, build Build) (http.Handler, error) {
	s := &server{
		config:        config,
		service:       svc,
		metrics:       metrics,
		build:         build,
		parser:        request.NewParser(config.CustomEffects...),
		authenticator: newAuthenticator(config, svc.GetTenants()),
		getOpenAPI: sync.OnceValues(func() ([]byte, error) {
			return OpenAPI(build.ResponseTypes, config.CustomEffects...)
		}),
	}
	if err := s.authenticator.trustOrigins(config.CORSOrigins); err != nil {
		return nil, err
	}

	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.HandleMethodNotAllowed = true
	router.Use(s.instrumentRequest)
	for _, route := range listRoutes() {
		s.registerRoute(router, route)
	}
	playground.Mount(router, config.CustomEffects...)

	router.NoRoute(func(c *gin.Context) {
		writeProblem(c, apperr.New(apperr.NotFound, "there is no such route: see /openapi.yaml"))
	})
	router.NoMethod(func(c *gin.Context) {
		writeProblem(c, apperr.New(apperr.MethodNotAllowed, "this route allows %s", c.Writer.Header().Get("Allow")))
	})
	return allowOrigins(router, config.CORSOrigins), nil
}

func (s *server) registerRoute(router *gin.Engine, route route) {
	methods := []string{route.method}
	if route.method == http.MethodGet {
		methods = append(methods, http.MethodHead)
	}
	router.Match(methods, strings.ReplaceAll(route.path, "{id}", ":id"), func(c *gin.Context) {
		if err := s.serveRoute(c, route); err != nil {
			writeProblem(c, err)
		}
	})
}

func (s *server) serveRoute(c *gin.Context, route route) error {
	if route.isPublic {
		return route.handler(s, c, tenant.Tenant{})
	}

	caller, err := s.authenticator.Authenticate(c.Request)
	if err != nil {
		return err
	}
	c.Set(tenantNameKey{}, caller.Name)
	return route.handler(s, c, caller)
}
