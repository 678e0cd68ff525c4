package api

import (
	"net/http"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"
)

const (
	jsonMediaType    = "application/json"
	problemMediaType = "application/problem+json"
	textMediaType    = "text/plain"
	yamlMediaType    = "application/yaml"
	zipMediaType     = "application/zip"
)

// route declares one operation, for both the router and the OpenAPI document.
type route struct {
	method      string
	path        string
	operationID string
	summary     string
	handler     handlerFunc
	isPublic    bool // requires no authentication

	parameters []*huma.Param // other than {id}
	// hasRequestQuery reports whether the query holds the fields of a request.
	hasRequestQuery bool
	requestBody     requestBodyKind
	responses       []response // other than errors
}

type requestBodyKind int

const (
	noBody requestBodyKind = iota
	renderRequestBody
	jobRequestBody
	binaryBody
)

// response declares one status of a route. At most one of jsonType, textMediaType and isOutputFile is set.
type response struct {
	status        int
	description   string // defaults to the status's reason phrase
	jsonType      reflect.Type
	textMediaType string
	isOutputFile  bool
	headers       []string // keys of responseHeaderDescriptions, other than requestIDHeader
}

func newJSONResponse[T any](status int, headers ...string) response {
	return response{status: status, jsonType: reflect.TypeFor[T](), headers: headers}
}

func newOutputResponse(headers ...string) response {
	return response{status: http.StatusOK, isOutputFile: true, headers: slices.Concat(headers, []string{warningHeader})}
}

// responseHeaderDescriptions lists the response headers that the API defines.
var responseHeaderDescriptions = map[string]string{
	requestIDHeader:    "Identifies the request in the server's log. It repeats the request's header if that is valid.",
	serverTimingHeader: "The duration of each stage in milliseconds. A streamed zip archive has it as a trailer.",
	warningHeader:      "One for each input that was ignored or repaired. A streamed zip archive may add trailers.",
	"Location":         "The path of the new resource.",
	"ETag":             "Identifies the content, for conditional requests.",
	"Cache-Control":    "Whether and for how long the response may be cached.",
	"Accept-Ranges":    "Always bytes.",
	"Content-Range":    "The position of the body in the file, and the file's size.",
	"Retry-After":      "With 429 and 503: the seconds to wait before repeating the request.",
	"WWW-Authenticate": "With 401: always Bearer.",
}

func newParameter(location, name, description string) *huma.Param {
	return &huma.Param{
		In:          location,
		Name:        name,
		Description: description,
		Required:    location == "path",
		Schema:      &huma.Schema{Type: huma.TypeString},
	}
}

// newPositiveIntegerParameter declares a query parameter that parsePositiveInteger reads.
func newPositiveIntegerParameter(name string, maximum int, description string) *huma.Param {
	parameter := newParameter("query", name, description)
	parameter.Schema = &huma.Schema{Type: huma.TypeInteger, Minimum: new(1.0), Maximum: new(float64(maximum))}
	return parameter
}

func newEnumParameter(name string, values []string, description string) *huma.Param {
	parameter := newParameter("query", name, description)
	for _, value := range values {
		parameter.Schema.Enum = append(parameter.Schema.Enum, value)
	}
	return parameter
}
