package api

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/service/assets"
	"glimpse/service/jobs"
)

func listRoutes() []route { return slices.Concat(renderRoutes, assetRoutes, jobRoutes, publicRoutes) }

var (
	entryParameter       = newParameter("query", "entry", "The model to describe, in a zip that contains several.")
	ifNoneMatchParameter = newParameter("header", "If-None-Match", "The ETag of a copy that the client has.")
	afterParameter       = newParameter("query", "after", "The next field of the previous page.")
	limitParameter       = newPositiveIntegerParameter("limit", jobs.MaxPageSize,
		fmt.Sprintf("Maximum number of items in the page. Default: %d.", defaultPageSize))
)

var renderRoutes = []route{
	{
		method:      http.MethodPost,
		path:        "/render",
		operationID: "render",
		summary:     "Render a request and return the file",
		handler:     (*server).render,
		requestBody: renderRequestBody,
		responses:   []response{newOutputResponse(serverTimingHeader)},
	},
	{
		method:          http.MethodGet,
		path:            "/assets/{id}/render",
		operationID:     "renderAsset",
		summary:         "Render an asset. The name of a parameter is the dotted path of any field of a request",
		handler:         (*server).renderAsset,
		parameters:      []*huma.Param{ifNoneMatchParameter},
		hasRequestQuery: true,
		responses: []response{
			newOutputResponse(serverTimingHeader, "ETag", "Cache-Control"),
			{status: http.StatusNotModified, headers: []string{"ETag", "Cache-Control"}},
		},
	},
}

var assetRoutes = []route{
	{
		method:      http.MethodPost,
		path:        "/assets",
		operationID: "putAsset",
		summary:     "Store a model, a zip or an .hdr, and return its description",
		handler:     (*server).putAsset,
		parameters: []*huma.Param{
			entryParameter,
			newPositiveIntegerParameter("ttl", maxAssetTTLSeconds, "Seconds until the asset expires. Default: never."),
		},
		requestBody: binaryBody,
		responses:   []response{newJSONResponse[Asset](http.StatusOK, "Location")},
	},
	{
		method:      http.MethodPost,
		path:        "/inspect",
		operationID: "inspectFile",
		summary:     "Describe a model, a zip or an .hdr without storing it",
		handler:     (*server).inspectFile,
		parameters:  []*huma.Param{entryParameter},
		requestBody: binaryBody,
		responses:   []response{newJSONResponse[Asset](http.StatusOK)},
	},
	{
		method:      http.MethodGet,
		path:        "/assets",
		operationID: "listAssets",
		summary:     "List assets, oldest first",
		handler:     (*server).listAssets,
		parameters:  []*huma.Param{limitParameter, afterParameter},
		responses:   []response{newJSONResponse[assets.AssetPage](http.StatusOK)},
	},
	{
		method:      http.MethodGet,
		path:        "/assets/{id}",
		operationID: "getAsset",
		summary:     "Get an asset's description",
		handler:     (*server).getAsset,
		responses:   []response{newJSONResponse[Asset](http.StatusOK)},
	},
	{
		method:      http.MethodDelete,
		path:        "/assets/{id}",
		operationID: "deleteAsset",
		summary:     "Delete an asset. Jobs that are already queued can still read it",
		handler:     (*server).deleteAsset,
		responses:   []response{{status: http.StatusNoContent}},
	},
}

var jobRoutes = []route{
	{
		method:      http.MethodPost,
		path:        "/jobs",
		operationID: "submitJob",
		summary:     "Queue a render",
		handler:     (*server).submitJob,
		parameters: []*huma.Param{
			newParameter("header", idempotencyKeyHeader, "Repeating a request with the same key returns the same job."),
		},
		requestBody: jobRequestBody,
		responses:   []response{newJSONResponse[jobs.Accepted](http.StatusAccepted, "Location")},
	},
	{
		method:      http.MethodGet,
		path:        "/jobs",
		operationID: "listJobs",
		summary:     "List jobs, oldest first",
		handler:     (*server).listJobs,
		parameters: []*huma.Param{
			newEnumParameter("status", jobs.Statuses,
				"Return only jobs with this status. A page can then be short or empty and still have a next field."),
			limitParameter,
			afterParameter,
		},
		responses: []response{newJSONResponse[jobs.Page](http.StatusOK)},
	},
	{
		method:      http.MethodGet,
		path:        "/jobs/{id}",
		operationID: "getJob",
		summary:     "Get a job's status and progress",
		handler:     (*server).getJob,
		responses:   []response{newJSONResponse[jobs.Job](http.StatusOK)},
	},
	{
		method:      http.MethodGet,
		path:        "/jobs/{id}/result",
		operationID: "getResult",
		summary:     "Get a job's output file",
		handler:     (*server).getJobResult,
		parameters: []*huma.Param{
			newParameter("header", "Range", "One range of bytes, as in bytes=1000-."),
			newParameter("header", "If-Range", "The ETag of the file that Range refers to."),
			ifNoneMatchParameter,
		},
		responses: []response{
			newOutputResponse("ETag", "Cache-Control", "Accept-Ranges"),
			{
				status:       http.StatusPartialContent,
				isOutputFile: true,
				headers:      []string{warningHeader, "ETag", "Cache-Control", "Accept-Ranges", "Content-Range"},
			},
			{status: http.StatusNotModified, headers: []string{warningHeader, "ETag", "Cache-Control"}},
		},
	},
	{
		method:      http.MethodDelete,
		path:        "/jobs/{id}",
		operationID: "cancelJob",
		summary:     "Cancel a job that has not ended, or delete an ended job and its result",
		handler:     (*server).cancelOrDeleteJob,
		responses: []response{
			newJSONResponse[jobs.Job](http.StatusOK),
			{status: http.StatusNoContent, description: "The job had ended, and has been deleted"},
		},
	},
}

var publicRoutes = []route{
	{
		method:      http.MethodGet,
		path:        "/healthz",
		operationID: "health",
		summary:     "Check that the server is running",
		handler:     (*server).getHealth,
		isPublic:    true,
		responses:   []response{{status: http.StatusOK, textMediaType: textMediaType}},
	},
	{
		method:      http.MethodGet,
		path:        "/readyz",
		operationID: "ready",
		summary:     "Get the status of the workers. The response is 503 if none is ready",
		handler:     (*server).getReadiness,
		isPublic:    true,
		responses: []response{
			newJSONResponse[Readiness](http.StatusOK),
			newJSONResponse[Readiness](http.StatusServiceUnavailable),
		},
	},
	{
		method:      http.MethodGet,
		path:        "/metrics",
		operationID: "metrics",
		summary:     "Get the Prometheus metrics",
		handler:     (*server).getMetrics,
		isPublic:    true,
		responses:   []response{{status: http.StatusOK, textMediaType: textMediaType}},
	},
	{
		method:      http.MethodGet,
		path:        "/openapi.yaml",
		operationID: "spec",
		summary:     "Get this document",
		handler:     (*server).getSpecification,
		isPublic:    true,
		responses:   []response{{status: http.StatusOK, textMediaType: yamlMediaType}},
	},
}
