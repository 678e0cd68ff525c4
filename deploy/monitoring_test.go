package deploy

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"glimpse/internal/testutil/servertest"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func runPromtool(t *testing.T, input []byte, args ...string) {
	t.Helper()
	cmd := exec.Command("promtool", args...)
	cmd.Stdin = bytes.NewReader(input)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("promtool %v: %v\n%s", args, err, output)
	}
}

func TestAlerts_PassPromtool(t *testing.T) {
	runPromtool(t, nil, "check", "config", "--lint-fatal", "prometheus/prometheus.yml")
	runPromtool(t, nil, "test", "rules", "prometheus/alerts_test.yml")
}

// writePrometheusConfig writes the shipped configuration with targetURL as its target and a shorter scrape interval.
func writePrometheusConfig(t *testing.T, targetURL string) (path string) {
	rulesPath, err := filepath.Abs("prometheus/alerts.yml")
	if err != nil {
		t.Fatal(err)
	}
	config := strings.NewReplacer(
		"glimpse:8080", strings.TrimPrefix(targetURL, "http://"),
		"scrape_interval: 5s", "scrape_interval: 1s",
		"alerts.yml", rulesPath,
	).Replace(readFile(t, "prometheus/prometheus.yml"))

	path = filepath.Join(t.TempDir(), "prometheus.yml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// startPrometheus starts a Prometheus server that scrapes targetURL, and returns its own URL.
func startPrometheus(t *testing.T, targetURL string) string {
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer logFile.Close()

	cmd := exec.CommandContext(t.Context(), "prometheus",
		"--config.file", writePrometheusConfig(t, targetURL),
		"--storage.tsdb.path", t.TempDir(),
		"--web.listen-address", "127.0.0.1:0")
	cmd.Stderr = logFile
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v: run scripts/packages.sh test", err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })

	addressPattern := regexp.MustCompile(`"Listening on".* address=(\S+)`)
	var match []string
	servertest.WaitUntil(t, "Prometheus is listening", func() bool {
		match = addressPattern.FindStringSubmatch(readFile(t, logFile.Name()))
		return match != nil
	})
	return "http://" + match[1]
}

// checkQueryHasData returns an error unless query yields at least one value that is not NaN.
func checkQueryHasData(prometheusURL, query string) error {
	response, err := http.PostForm(prometheusURL+"/api/v1/query", url.Values{"query": {query}})
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var result struct {
		Error string
		Data  struct{ Result []struct{ Value [2]any } }
	}
	if err := json.UnmarshalRead(response.Body, &result, json.MatchCaseInsensitiveNames(true)); err != nil {
		return err
	}
	for _, series := range result.Data.Result {
		if series.Value[1] != "NaN" {
			return nil
		}
	}
	return fmt.Errorf("no data from %s %s", query, result.Error)
}

func sendMixedTraffic(t *testing.T, server *servertest.Server) {
	buildRequest := func(outputMembers string) string {
		return `{"scene": {"sample": "shapes"}, "output": {"width": 64, "height": 64` + outputMembers + `}}`
	}
	server.Post("/render", buildRequest("")).ExpectStatus(t, http.StatusOK)
	server.Post("/render", buildRequest(`, "format": "webm", "duration": 0.1`)).ExpectStatus(t, http.StatusOK)
	server.Post("/render", buildRequest(`, "antialias": 3`)).ExpectStatus(t, http.StatusUnprocessableEntity)

	response := server.Post("/jobs", buildRequest("")).ExpectStatus(t, http.StatusAccepted)
	job := servertest.Decode[struct{ ID string }](t, response)
	servertest.WaitUntil(t, "the job has succeeded", func() bool {
		return server.Get("/jobs/"+job.ID+"/result").Status == http.StatusOK
	})
}

func readDashboardQueries(t *testing.T) (queries []string) {
	var dashboard struct {
		Panels []struct {
			Type, Title string
			Targets     []struct{ Expr string }
		}
	}
	content := readFile(t, "grafana/dashboards/glimpse.json")
	if err := json.Unmarshal([]byte(content), &dashboard, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	variables := strings.NewReplacer("$instance", ".+", "$__rate_interval", "5m")
	for _, panel := range dashboard.Panels {
		if panel.Type != "row" && panel.Targets == nil {
			t.Errorf("the panel %q has no query", panel.Title)
		}
		for _, target := range panel.Targets {
			queries = append(queries, variables.Replace(target.Expr))
		}
	}
	if queries == nil {
		t.Fatal("the dashboard has no query")
	}
	return queries
}

func TestMonitoring_EveryQueryHasData(t *testing.T) {
	server := servertest.Start(t)
	prometheusURL := startPrometheus(t, server.URL)
	for _, jobCount := range []int{1, 2} { // rate() requires two scrapes with traffic between them.
		sendMixedTraffic(t, server)
		servertest.WaitUntil(t, "Prometheus has scraped", func() bool {
			query := fmt.Sprintf(`glimpse_jobs_total{status="succeeded"} == %d`, jobCount)
			return checkQueryHasData(prometheusURL, query) == nil
		})
	}

	queries := readDashboardQueries(t)
	scalingMatch := regexp.MustCompile(`query: (.*)`).FindStringSubmatch(readFile(t, "kubernetes/scaling.yaml"))
	queries = append(queries, scalingMatch[1])

	// Also query each metric name alone: the alert tests use synthetic series, and "or vector(0)" always has data.
	expressions := readFile(t, "prometheus/alerts.yml") + fmt.Sprint(queries)
	queries = append(queries, regexp.MustCompile(`glimpse_\w+`).FindAllString(expressions, -1)...)
	for _, query := range queries {
		if err := checkQueryHasData(prometheusURL, query); err != nil {
			t.Error(err)
		}
	}
	runPromtool(t, server.Get("/metrics").ExpectStatus(t, http.StatusOK).Body, "check", "metrics")
}
