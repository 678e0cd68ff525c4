package client

import (
	"context"
	"encoding/json/v2"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	initialBackoff      = 100 * time.Millisecond
	maxBackoff          = 10 * time.Second
	maxIdleConnections  = 256
	transportBufferSize = 64 << 10
)

// Client sends requests to one server. It is safe for concurrent use.
type Client struct {
	// HTTP sends the requests. Set its fields for a proxy or for TLS options.
	HTTP *http.Client
	// RetryTimeout is how long Do retries while the server responds with 429, and how long the job methods retry
	// while the server is unavailable. Zero, the default, disables retries.
	RetryTimeout time.Duration

	baseURL string
	apiKey  string
}

// New returns a client of the server at address, such as http://127.0.0.1:8080. The scheme defaults to http.
// apiKey may be empty.
func New(address, apiKey string) *Client {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns = maxIdleConnections
	transport.MaxIdleConnsPerHost = maxIdleConnections
	transport.ReadBufferSize = transportBufferSize
	transport.WriteBufferSize = transportBufferSize
	return &Client{
		HTTP:    &http.Client{Transport: transport},
		baseURL: strings.TrimRight(address, "/"),
		apiKey:  apiKey,
	}
}

// Do sends a request and returns the response if its status is 2xx. The caller must close the response body.
// Any other status is returned as an *Error.
func (c *Client) Do(ctx context.Context, method, path string, body Body) (*http.Response, error) {
	deadline := time.Now().Add(c.RetryTimeout)
	for backoff := initialBackoff; ; backoff = min(2*backoff, maxBackoff) {
		response, err := c.sendOnce(ctx, method, path, body)
		if err != nil {
			return nil, err
		}
		if response.StatusCode < http.StatusMultipleChoices {
			return response, nil
		}

		responseErr := readError(response)
		retryAfterSeconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		jitter := rand.N(backoff) // prevents concurrent requests from retrying at the same time
		delay := time.Duration(retryAfterSeconds)*time.Second + jitter
		if response.StatusCode != http.StatusTooManyRequests || time.Until(deadline) < delay {
			return nil, responseErr
		}
		if err := sleep(ctx, delay); err != nil {
			return nil, err
		}
	}
}

// Call is like Do, but decodes the JSON response into result, or discards it if result is nil.
func (c *Client) Call(ctx context.Context, method, path string, body Body, result any) error {
	response, err := c.Do(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	content, err := io.ReadAll(response.Body)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(content, result)
}

// Readiness identifies a server that is ready to render.
type Readiness struct {
	Renderer string `json:"renderer"`
	Version  string `json:"version"`
}

// GetReadiness calls GET /readyz. It returns an error unless the server is ready to render.
func (c *Client) GetReadiness(ctx context.Context) (Readiness, error) {
	var readiness Readiness
	err := c.Call(ctx, http.MethodGet, "/readyz", Body{}, &readiness)
	return readiness, err
}

func (c *Client) sendOnce(ctx context.Context, method, path string, body Body) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.baseURL+path, nil)
	if err != nil {
		return nil, err
	}
	body.attachTo(request)
	if c.apiKey != "" {
		request.Header.Set("Authorization", "Bearer "+c.apiKey)
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return nil, transportError{err}
	}
	response.Body = responseBody{response.Body}
	return response, nil
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
