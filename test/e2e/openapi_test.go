package e2e

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"glimpse/internal/testutil/servertest"
)

const specificationURL = "urn:glimpse:openapi"

// undeclaredHeaders are those of HTTP itself, and of CORS and its caching.
var undeclaredHeaders = []string{
	"Content-Type", "Content-Length", "Date", "Connection", "Vary", "X-Content-Type-Options",
	"Access-Control-Allow-Origin", "Access-Control-Expose-Headers",
}

type declaredResponse struct {
	Headers map[string]any `json:"headers"`
	Content map[string]struct {
		Schema struct {
			Ref string `json:"$ref"`
		} `json:"schema"`
	} `json:"content"`
}

type declaredOperation struct {
	Responses map[string]declaredResponse `json:"responses"`
}

// specification validates responses against the OpenAPI document, with a validator other than the server's.
type specification struct {
	router     *http.ServeMux
	operations map[string]declaredOperation // by pattern in router

	mutex    sync.Mutex
	compiler *jsonschema.Compiler
}

// specificationsByText avoids parsing the same document for each server.
var specificationsByText sync.Map

func loadSpecification(t *testing.T, server *servertest.Server) *specification {
	t.Helper()
	yamlText := server.Get("/openapi.yaml").ExpectStatus(t, 200).Body
	parse := sync.OnceValues(func() (*specification, error) { return parseSpecification(yamlText) })
	cached, _ := specificationsByText.LoadOrStore(string(yamlText), parse)
	spec, err := cached.(func() (*specification, error))()
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func parseSpecification(yamlText []byte) (*specification, error) {
	jsonText, err := yaml.YAMLToJSON(yamlText)
	if err != nil {
		return nil, err
	}
	var document struct {
		Paths map[string]map[string]declaredOperation `json:"paths"`
	}
	root, err := jsonschema.UnmarshalJSON(bytes.NewReader(jsonText))
	if err := errors.Join(err, json.Unmarshal(jsonText, &document)); err != nil {
		return nil, err
	}

	s := &specification{
		router:     http.NewServeMux(),
		operations: map[string]declaredOperation{},
		compiler:   jsonschema.NewCompiler(),
	}
	for path, operationsByMethod := range document.Paths {
		for method, operation := range operationsByMethod {
			pattern := strings.ToUpper(method) + " " + path
			s.router.Handle(pattern, http.NotFoundHandler())
			s.operations[pattern] = operation
		}
	}
	s.compiler.AssertFormat()
	return s, s.compiler.AddResource(specificationURL, root)
}

// validateResponses makes every response from server that contradicts the OpenAPI document fail the test.
func validateResponses(t *testing.T, server *servertest.Server) {
	spec := loadSpecification(t, server)
	server.OnResponse = func(request *http.Request, response servertest.Response) {
		if err := spec.validateResponse(request, response); err != nil {
			t.Errorf("%s %s: response %d: %.2000v", request.Method, request.URL.Path, response.Status, err)
		}
	}
}

func (s *specification) validateResponse(request *http.Request, response servertest.Response) error {
	_, pattern := s.router.Handler(request)
	operation, isRoute := s.operations[pattern]
	if !isRoute {
		return nil
	}
	declared, exists := operation.Responses[strconv.Itoa(response.Status)]
	if !exists && response.Status >= http.StatusBadRequest {
		declared, exists = operation.Responses["default"]
	}
	if !exists {
		return errors.New("the status is not declared")
	}

	knownHeaders := slices.AppendSeq(slices.Clone(undeclaredHeaders), maps.Keys(declared.Headers))
	for name := range response.Header {
		if !slices.ContainsFunc(knownHeaders, func(known string) bool { return strings.EqualFold(known, name) }) {
			return fmt.Errorf("the header %s is not declared", name)
		}
	}
	if _, acceptsAnyType := declared.Content["*/*"]; acceptsAnyType || len(response.Body) == 0 {
		return nil
	}

	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")) // "" is not declared
	content, exists := declared.Content[mediaType]
	if !exists {
		return fmt.Errorf("the media type %q is not declared", mediaType)
	}
	if !strings.HasSuffix(mediaType, "json") {
		return nil
	}
	return s.validateJSON(content.Schema.Ref, response.Body)
}

func (s *specification) validateJSON(schemaReference string, text []byte) error {
	s.mutex.Lock()
	schema, err := s.compiler.Compile(specificationURL + schemaReference)
	s.mutex.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func expectMatchesSchema(t *testing.T, server *servertest.Server, schemaName string, text []byte) {
	t.Helper()
	if err := loadSpecification(t, server).validateJSON("#/components/schemas/"+schemaName, text); err != nil {
		t.Error(err)
	}
}

func testUndeclaredResponses(t *testing.T, server *servertest.Server) {
	spec := loadSpecification(t, server)
	request := &http.Request{Method: http.MethodGet, URL: &url.URL{Path: "/jobs"}}
	header := http.Header{"Content-Type": {"application/json"}}
	for name, response := range map[string]servertest.Response{
		"status": {Status: 201},
		"header": {Status: 200, Header: http.Header{"Location": {"/"}}},
		"type":   {Status: 200, Header: header, Body: []byte(`{"jobs": [], "next": 1}`)},
		"member": {Status: 200, Header: header, Body: []byte(`{"jobs": [], "other": 1}`)},
	} {
		if spec.validateResponse(request, response) == nil {
			t.Errorf("a response with an undeclared %s is valid", name)
		}
	}
}

// startParallelServer validates the responses.
func TestOpenAPI_DescribesReportsAndAssets(t *testing.T) {
	server := startParallelServer(t)
	t.Run("RejectsUndeclaredResponses", func(t *testing.T) { testUndeclaredResponses(t, server) })

	const output = `"output": {"format": "json", "width": 32, "height": 32, "layout": "sheet"}`
	for _, members := range []string{
		`"effects": {"scanner": {}, "obra_dinn": {}}, "camera": {"projection": "orthographic"}`,
		// The second view looks away from the target.
		`"effects": {"xray": {"targets": ["square"]}},
			"views": [{"name": "a"}, {"camera": {"position": [0, 0, 50], "target": [0, 0, 99]}}]`,
	} {
		scene := fmt.Sprintf(`"scene": {"sample": "shapes", "add": [{%s}]}`, formatDataSource(buildQuad(1)))
		server.Post("/render", "{"+scene+", "+output+", "+members+"}").ExpectStatus(t, 200, "parameters")
	}

	image := server.Post("/render", buildQuadRequest(1)).ExpectStatus(t, 200)
	server.Post("/inspect", string(image.Body)).ExpectStatus(t, 200, `"width":32`)
}
