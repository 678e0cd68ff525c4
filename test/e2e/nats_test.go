package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	nats "github.com/nats-io/nats-server/v2/server"
)

const natsCommand = "nats-server"

// TestMain lets the test binary run as a NATS server, so that a test can kill it as a separate process.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != natsCommand {
		os.Exit(m.Run())
	}
	options, err := nats.ProcessConfigFile(os.Args[2])
	if err != nil {
		panic(err)
	}
	server := nats.New(options)
	server.Start()
	server.WaitForShutdown()
}

type natsProcess struct {
	configPath string
	cmd        *exec.Cmd
}

func (p *natsProcess) start(t *testing.T) {
	p.cmd = exec.Command(os.Args[0], natsCommand, p.configPath)
	p.cmd.Stderr = os.Stderr
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
}

func (p *natsProcess) kill() {
	_ = p.cmd.Process.Kill() // It may have been killed already.
	_ = p.cmd.Wait()
}

func findFreeAddresses(t *testing.T, count int) []string {
	var addresses []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close() // Holding every listener until the end makes the ports distinct.
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses
}

// startNATS starts count NATS servers, as a cluster if there are several. url is the value for --nats-url.
func startNATS(t *testing.T, count int) (processes []*natsProcess, url string) {
	addresses := findFreeAddresses(t, 2*count)
	clientAddresses, clusterAddresses := addresses[:count], addresses[count:]
	for i := range count {
		directory := t.TempDir()
		config := fmt.Sprintf(`
			server_name: n%d
			listen: %q
			jetstream {store_dir: %q, sync_interval: always, max_file_store: 1TB}
			`, i, clientAddresses[i], directory)
		if count > 1 {
			config += fmt.Sprintf(`cluster {name: c, listen: %q, routes: ["nats://%s"]}`,
				clusterAddresses[i], strings.Join(clusterAddresses, `", "nats://`))
		}
		writeFile(t, directory, "nats.conf", config)

		process := &natsProcess{configPath: filepath.Join(directory, "nats.conf")}
		process.start(t)
		t.Cleanup(process.kill)
		processes = append(processes, process)
	}
	return processes, strings.Join(clientAddresses, ",")
}
