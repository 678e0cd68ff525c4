package deploy

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"glimpse/internal/testutil/servertest"
)

// testSecret has passwords that NATS would parse as numbers if they were not quoted.
var testSecret = map[string]string{"nats-password": "12e4ab", "nats-route-password": "3456"}

// readEnvironment returns the variables of the first container in a manifest, expanded as the kubelet does.
func readEnvironment(t *testing.T, manifestPath string) map[string]string {
	t.Helper()
	var variables []struct {
		Name      string `yaml:"name"`
		Value     string `yaml:"value"`
		ValueFrom struct {
			SecretKeyRef map[string]string `yaml:"secretKeyRef"`
		} `yaml:"valueFrom"`
	}
	path, err := yaml.PathString("$.spec.template.spec.containers[0].env")
	if err != nil {
		t.Fatal(err)
	}
	if err := path.Read(strings.NewReader(readFile(t, manifestPath)), &variables); err != nil {
		t.Fatal(err)
	}

	environment := map[string]string{}
	for _, variable := range variables {
		value := variable.Value + testSecret[variable.ValueFrom.SecretKeyRef["key"]]
		for name, earlierValue := range environment {
			value = strings.ReplaceAll(value, "$("+name+")", earlierValue)
		}
		environment[variable.Name] = value
	}
	return environment
}

func readNATSOptions(t *testing.T) *server.Options {
	t.Helper()
	for name, value := range readEnvironment(t, "kubernetes/nats.yaml") {
		t.Setenv(name, value)
	}
	t.Setenv("POD_NAME", "nats-0")
	options, err := server.ProcessConfigFile("kubernetes/nats.conf")
	if err != nil {
		t.Fatal(err)
	}
	return options
}

func TestNATSConfig_SyncsEveryWriteAndAuthenticatesRoutes(t *testing.T) {
	options := readNATSOptions(t)
	if !options.JetStream || !options.SyncAlways || options.ServerName != "nats-0" || len(options.Routes) != 3 {
		t.Errorf("options = %+v, expected JetStream with SyncAlways, the pod name and 3 routes", options)
	}

	credentials := options.Cluster.Username + ":" + options.Cluster.Password
	for _, route := range options.Routes {
		if route.User.String() != credentials || options.Cluster.Password != testSecret["nats-route-password"] {
			t.Errorf("route = %s, expected the cluster's credentials %s, from the secret", route, credentials)
		}
	}
}

func TestNATSConfig_AcceptsOnlyClientsWithPassword(t *testing.T) {
	options := readNATSOptions(t)
	options.Host = "127.0.0.1"
	options.Port = server.RANDOM_PORT
	options.HTTPPort = 0
	options.Cluster = server.ClusterOpts{}
	options.Routes = nil
	options.StoreDir = t.TempDir()
	options.JetStreamMaxStore = 1 << 40
	options.NoSigs = true
	natsServer, err := server.NewServer(options)
	if err != nil {
		t.Fatal(err)
	}
	natsServer.Start()
	t.Cleanup(natsServer.Shutdown)
	if !natsServer.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}

	if _, err := nats.Connect(natsServer.ClientURL()); !errors.Is(err, nats.ErrAuthorization) {
		t.Errorf("without a password: error = %v, expected %v", err, nats.ErrAuthorization)
	}

	// The pattern replaces every host, so that only the server above is contacted.
	urls := readEnvironment(t, "kubernetes/glimpse.yaml")["GLIMPSE_NATS_URL"]
	urls = regexp.MustCompile(`[\w.-]+:4222`).ReplaceAllString(urls, natsServer.Addr().String())
	if response := servertest.Start(t, "--nats-url", urls).Get("/jobs"); response.Status != 200 {
		t.Errorf("GET /jobs = %d %s, expected 200", response.Status, response.Body)
	}
}
