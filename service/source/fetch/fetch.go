// Package fetch makes all of the server's outbound HTTP requests. Clients choose the URLs, so it checks each
// address at dial time, and it keeps URL paths and queries, which can contain signatures, out of errors.
package fetch

import (
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
	"time"

	"glimpse/internal/apperr"
)

const (
	dialTimeout  = 10 * time.Second
	maxRedirects = 5
)

// Client makes HTTP requests to the addresses that its Policy allows.
type Client struct {
	httpClient *http.Client
	policy     Policy
}

// NewClient returns a client. It uses no proxy, because a proxy would hide the destination from policy.
func NewClient(policy Policy) *Client {
	transport := &http.Transport{
		DialContext:            policy.dial,
		ForceAttemptHTTP2:      true,
		MaxIdleConns:           64,
		MaxIdleConnsPerHost:    16,
		IdleConnTimeout:        30 * time.Second,
		TLSHandshakeTimeout:    10 * time.Second,
		ResponseHeaderTimeout:  30 * time.Second,
		MaxResponseHeaderBytes: 64 << 10,
	}
	return &Client{httpClient: &http.Client{Transport: transport, CheckRedirect: checkRedirect}, policy: policy}
}

// dial connects to address if the policy allows the IP address that it resolves to.
func (p Policy) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, _, _ := net.SplitHostPort(address) // http.Transport always passes host:port
	checkDestination := func(_, resolvedAddress string, _ syscall.RawConn) error {
		destination, err := netip.ParseAddrPort(resolvedAddress)
		if err != nil || !p.Allows(host, destination) {
			return newForbiddenAddressError(address)
		}
		return nil
	}

	dialer := net.Dialer{Timeout: dialTimeout, Control: checkDestination}
	return dialer.DialContext(ctx, network, address)
}

func checkRedirect(next *http.Request, previous []*http.Request) error {
	if previous[0].Method != http.MethodGet {
		// net/http would follow the redirect with a GET, and the upload would appear to have succeeded.
		return http.ErrUseLastResponse
	}
	if len(previous) > maxRedirects {
		return apperr.Invalid("more than %d redirects", maxRedirects)
	}

	next.Header.Del("Referer")
	return ValidateURL(next.URL.String())
}

// ValidateURL returns an error unless rawURL is an absolute http or https URL.
func ValidateURL(rawURL string) error {
	parsed, err := url.Parse(rawURL)
	if err != nil || parsed.Hostname() == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return apperr.Invalid("expected a URL that starts with http:// or https://")
	}
	return nil
}

// Download is the body of a successful response.
type Download struct {
	URL  *url.URL // after redirects
	Size int64    // -1 if unknown

	body io.ReadCloser
}

// Read reports a truncated body as an UpstreamFailure.
func (d *Download) Read(p []byte) (int, error) {
	n, err := d.body.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, apperr.New(apperr.UpstreamFailure, "the download from %s was truncated", d.URL.Host)
	}
	return n, err
}

// Close closes the response body.
func (d *Download) Close() error { return d.body.Close() }

// Get starts a download, which the caller must close. A 404 response is an error of kind NotFound.
func (c *Client) Get(ctx context.Context, rawURL string) (*Download, error) {
	request, err := newRequest(ctx, http.MethodGet, rawURL, nil)
	if err != nil {
		return nil, err
	}
	response, err := c.do(request) //nolint:bodyclose // Download.Close closes it
	if err != nil {
		return nil, err
	}
	return &Download{URL: response.Request.URL, Size: response.ContentLength, body: response.Body}, nil
}

// Send makes a PUT or POST request with a body of size bytes. Any 2xx status is a success.
func (c *Client) Send(
	ctx context.Context, method, rawURL string, header http.Header, body io.Reader, size int64,
) error {
	request, err := newRequest(ctx, method, rawURL, body)
	if err != nil {
		return err
	}
	maps.Copy(request.Header, header)
	request.ContentLength = size

	response, err := c.do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func newRequest(ctx context.Context, method, rawURL string, body io.Reader) (*http.Request, error) {
	if err := ValidateURL(rawURL); err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, rawURL, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "Glimpse")
	return request, nil
}

// do returns the response if its status is 2xx.
func (c *Client) do(request *http.Request) (*http.Response, error) {
	response, err := c.httpClient.Do(request)
	if err != nil {
		return nil, newTransportError(request.Context(), request.URL.Host, err)
	}
	if response.StatusCode/100 != 2 {
		response.Body.Close()
		return nil, newStatusError(request.URL.Host, response)
	}
	return response, nil
}
