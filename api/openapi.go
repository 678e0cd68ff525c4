package api

import (
	"cmp"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"glimpse/codec"
	"glimpse/request"
	"glimpse/service"
	"glimpse/service/jobs"
)

//go:generate go run ../tools/gendocs ..

const securitySchemeName = "key"

// queryFieldNames are the fields of a request that the document lists as query parameters. Any other works too.
var queryFieldNames = []string{"output", "camera", "lighting", "time"}

// OpenAPI returns the OpenAPI 3.1 document, as YAML.
func OpenAPI(responseTypes request.ResponseTypes, customEffects ...request.CustomEffect) ([]byte, error) {
	builder := documentBuilder{schemas: newSchemaSet(responseTypes, customEffects)}
	document := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title:       "Glimpse",
			Version:     "1",
			Description: "Renders 3D scenes to images and videos. In a request, null is equivalent to an absent field.",
			License:     &huma.License{Name: "Apache-2.0", Identifier: "Apache-2.0"},
		},
		Components: &huma.Components{
			Schemas: builder.schemas.registry,
			SecuritySchemes: map[string]*huma.SecurityScheme{
				securitySchemeName: {Type: "http", Scheme: "bearer", Description: "Required if the server has keys."},
			},
		},
		Webhooks: map[string]*huma.PathItem{"jobEnded": {Post: builder.buildWebhook()}},
	}

	for _, route := range listRoutes() {
		document.AddOperation(builder.buildOperation(route))
	}
	builder.schemas.adaptToEncoding()
	return document.YAML()
}

// documentBuilder builds the parts of the document, and adds the schemas that they refer to to schemas.
type documentBuilder struct {
	schemas *schemaSet
}

func (b documentBuilder) buildWebhook() *huma.Operation {
	headers := []*huma.Param{
		newParameter("header", "webhook-id", "Identifies the event. It is the same in a repeated call."),
		newParameter("header", "webhook-timestamp", "The time of the call, in Unix seconds."),
		newParameter("header", "webhook-signature", "v1, followed by the base64 HMAC-SHA256 of ID.TIMESTAMP.BODY."),
	}
	for _, header := range headers {
		header.Required = true
	}
	content := b.buildContent(jsonMediaType, reflect.TypeFor[jobs.Event]())
	return &huma.Operation{
		OperationID: "jobEnded",
		Summary:     "A job has ended. The request is signed as Standard Webhooks specifies",
		Parameters:  headers,
		RequestBody: &huma.RequestBody{Required: true, Content: content},
		Responses: map[string]*huma.Response{
			"2XX":     {Description: "Received"},
			"410":     {Description: "Stops the retries"},
			"default": {Description: "Causes a retry, no earlier than Retry-After"},
		},
	}
}

func (b documentBuilder) buildOperation(route route) *huma.Operation {
	operation := &huma.Operation{
		Method:      route.method,
		Path:        route.path,
		OperationID: route.operationID,
		Summary:     route.summary,
		Parameters:  slices.Clone(route.parameters),
		RequestBody: b.buildRequestBody(route.requestBody),
		Responses:   map[string]*huma.Response{},
	}
	for _, response := range route.responses {
		operation.Responses[strconv.Itoa(response.status)] = b.buildResponse(response)
	}

	if strings.Contains(route.path, "{id}") {
		operation.Parameters = append(operation.Parameters, newParameter("path", "id", ""))
	}
	if route.hasRequestQuery {
		for _, name := range queryFieldNames {
			schema := b.schemas.get(reflect.TypeFor[request.Request]()).Properties[name]
			operation.Parameters = append(operation.Parameters, b.buildQueryParameters(name, schema)...)
		}
	}
	if !route.isPublic {
		// The empty requirement makes the key optional.
		operation.Security = []map[string][]string{{securitySchemeName: {}}, {}}
		operation.Responses["default"] = &huma.Response{
			Description: "An error",
			Headers:     buildHeaders([]string{"Retry-After", "WWW-Authenticate", "Content-Range"}),
			Content:     b.buildContent(problemMediaType, reflect.TypeFor[Problem]()),
		}
	}
	return operation
}

// buildQueryParameters returns a parameter for each scalar or list of scalars at or under fieldPath.
func (b documentBuilder) buildQueryParameters(fieldPath string, schema *huma.Schema) []*huma.Param {
	if schema.Ref == "" {
		if schema.Items != nil && (schema.Items.Ref != "" || schema.Items.Items != nil) {
			return nil
		}
		return []*huma.Param{{In: "query", Name: fieldPath, Schema: schema, Explode: new(false)}}
	}

	var parameters []*huma.Param
	properties := b.schemas.registry.SchemaFromRef(schema.Ref).Properties
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if !slices.Contains([]string{"url", "path", "data", "file"}, name) { // see checkImmutableSources
			parameters = append(parameters, b.buildQueryParameters(fieldPath+"."+name, properties[name])...)
		}
	}
	return parameters
}

func (b documentBuilder) buildResponse(r response) *huma.Response {
	built := &huma.Response{
		Description: cmp.Or(r.description, http.StatusText(r.status)),
		Headers:     buildHeaders(r.headers),
	}
	switch {
	case r.jsonType != nil:
		built.Content = b.buildContent(jsonMediaType, r.jsonType)
	case r.textMediaType != "":
		built.Content = map[string]*huma.MediaType{r.textMediaType: {}}
	case r.isOutputFile && r.status == http.StatusPartialContent:
		built.Content = map[string]*huma.MediaType{"*/*": {Schema: newBinarySchema("")}}
	case r.isOutputFile:
		built.Content = b.buildContent(jsonMediaType, b.schemas.responseTypes.Report)
		built.Content[zipMediaType] = &huma.MediaType{Schema: newBinarySchema("")}
		for _, format := range codec.Formats {
			built.Content[format.MediaType] = &huma.MediaType{Schema: newBinarySchema("")}
		}
	}
	return built
}

func buildHeaders(names []string) map[string]*huma.Param {
	headers := map[string]*huma.Param{}
	for _, name := range slices.Concat(names, []string{requestIDHeader}) {
		headers[name] = &huma.Param{
			Description: responseHeaderDescriptions[name],
			Schema:      &huma.Schema{Type: huma.TypeString},
		}
	}
	return headers
}

func (b documentBuilder) buildRequestBody(kind requestBodyKind) *huma.RequestBody {
	switch kind {
	case renderRequestBody:
		return newSubmissionBody(b.schemas.getReference(reflect.TypeFor[request.Request]()))
	case jobRequestBody:
		return newSubmissionBody(b.schemas.addJobRequest())
	case binaryBody:
		content := map[string]*huma.MediaType{"application/octet-stream": {Schema: newBinarySchema("")}}
		return &huma.RequestBody{Required: true, Content: content}
	default:
		return nil
	}
}

func (b documentBuilder) buildContent(mediaType string, valueType reflect.Type) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: b.schemas.getReference(valueType)}}
}

// newSubmissionBody describes a body that is either a request's JSON, or multipart with that JSON as one part.
func newSubmissionBody(requestSchema *huma.Schema) *huma.RequestBody {
	multipartSchema := &huma.Schema{
		Type: huma.TypeObject,
		Properties: map[string]*huma.Schema{
			service.SceneField:   newBinarySchema("A model (.glb, .gltf, .obj, .stl, .ply or .3mf) or a .zip."),
			service.RequestField: requestSchema,
		},
		AdditionalProperties: newBinarySchema("A file that a model refers to, or that a file source names."),
	}
	return &huma.RequestBody{
		Required: true,
		Content: map[string]*huma.MediaType{
			jsonMediaType:         {Schema: requestSchema},
			"multipart/form-data": {Schema: multipartSchema},
		},
	}
}

func newBinarySchema(description string) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Format: "binary", Description: description}
}
