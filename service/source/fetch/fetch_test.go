package fetch

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"glimpse/internal/apperr"
)

const signedQuery = "?sig=secret"

// startServers starts two servers and returns a client whose policy allows only the first.
func startServers(t *testing.T) (client *Client, allowedURL, blockedURL string) {
	blocked := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the blocked server received a request")
	}))
	t.Cleanup(blocked.Close)

	mux := http.NewServeMux()
	for path, location := range map[string]string{
		"/moved":      "/file",
		"/to-blocked": blocked.URL + "/" + signedQuery,
		"/loop":       "/loop" + signedQuery,
		"/to-ftp":     "ftp://" + blocked.Listener.Addr().String() + "/" + signedQuery,
		"/to-invalid": "http://%zz/" + signedQuery,
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", location)
			w.WriteHeader(http.StatusFound)
		})
	}
	mux.HandleFunc("/file", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "content"+r.Referer())
	})
	mux.HandleFunc("/busy", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	allowed := httptest.NewServer(mux)
	t.Cleanup(allowed.Close)

	policy, err := ParsePolicy([]string{allowed.Listener.Addr().String()})
	if err != nil {
		t.Fatal(err)
	}
	return NewClient(policy), allowed.URL, blocked.URL
}

func TestGet_FollowsRedirectWithoutReferer(t *testing.T) {
	client, allowedURL, _ := startServers(t)
	download, err := client.Get(t.Context(), allowedURL+"/moved"+signedQuery)
	if err != nil {
		t.Fatal(err)
	}
	defer download.Close()

	content, err := io.ReadAll(download)
	if err != nil || string(content) != "content" || download.URL.Path != "/file" {
		t.Errorf("read %q, %v from %v, expected \"content\" from /file", content, err, download.URL)
	}
}

func TestGet_ErrorsHaveKindAndOmitURL(t *testing.T) {
	client, allowedURL, blockedURL := startServers(t)
	blockedHostURL := strings.Replace(blockedURL, "127.0.0.1", "localhost", 1)
	for rawURL, expected := range map[string]apperr.Kind{
		blockedURL + "/":           apperr.Forbidden,
		blockedHostURL + "/":       apperr.Forbidden,
		allowedURL + "/to-blocked": apperr.Forbidden,
		allowedURL + "/loop":       apperr.InvalidInput,
		allowedURL + "/to-ftp":     apperr.InvalidInput,
		"file:///a.glb":            apperr.InvalidInput,
		"http://%zz/":              apperr.InvalidInput,
		allowedURL + "/to-invalid": apperr.UpstreamFailure,
		allowedURL + "/busy":       apperr.UpstreamFailure,
		allowedURL + "/secret":     apperr.NotFound,
	} {
		_, err := client.Get(t.Context(), rawURL+signedQuery)
		if apperr.KindOf(err) != expected || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: error = %v, expected kind %v and no secret", rawURL, err, expected)
		}
	}
}

func TestSend_RedirectIsAnError(t *testing.T) {
	client, allowedURL, _ := startServers(t)
	err := client.Send(t.Context(), http.MethodPut, allowedURL+"/moved", nil, strings.NewReader("x"), 1)
	if apperr.KindOf(err) != apperr.InvalidInput {
		t.Errorf("error = %v, expected InvalidInput", err)
	}
}
