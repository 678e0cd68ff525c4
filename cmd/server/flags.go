package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"glimpse/api"
	"glimpse/internal/limits"
	"glimpse/service/jobs"
	"glimpse/service/store"
)

// serveCommand holds the server's flags. Each has an environment variable, such as GLIMPSE_DATA_DIR for --data-dir.
type serveCommand struct {
	Listen         string        `group:"HTTP" default:"127.0.0.1:8080" help:"The address to listen on."`
	AllowAnonymous bool          `group:"HTTP" help:"Allow a non-loopback --listen address without --api-keys."`
	HTTP           api.Config    `group:"HTTP" embed:""`
	DrainTimeout   time.Duration `group:"HTTP" default:"125s" help:"How long requests in progress may take to finish after SIGTERM."`

	SceneRoot  string   `group:"Sources" type:"existingdir" help:"The directory from which path sources are read. Default: path sources are disabled."`
	AllowHosts []string `group:"Sources" help:"Hosts, host:port pairs and networks that URLs may refer to, in addition to public addresses."`

	Devices          []string      `group:"Workers" help:"Devices to use, each as an index, a UUID, a substring of the name, or software. Startup fails if one is absent or cannot start. Default: every GPU that starts, or software if there is none."`
	RequireGPU       bool          `group:"Workers" name:"require-gpu" help:"Fail at startup instead of using a software renderer."`
	WorkersPerDevice int           `group:"Workers" default:"1" help:"Number of worker processes per device. Several contexts on one GPU are slower than one."`
	SceneCache       int64         `group:"Workers" default:"1073741824" help:"Size in bytes of each worker's cache of loaded models. 0 disables the cache."`
	WorkerMemory     int64         `group:"Workers" help:"Size in bytes of each worker's budget for its cache and for the models, poses, frames and encoders of its requests. A request waits for its share, or gets a 413 if it alone needs more. Default: half of the container's or the host's memory, divided among the workers."`
	Stills           int           `group:"Workers" help:"Maximum number of concurrent still renders per worker. Default: twice the CPU count, and at least 4."`
	Videos           int           `group:"Workers" default:"4" help:"Maximum number of concurrent POST /render videos per worker. A request with more than 16 views counts as a video."`
	FreezeTimeout    time.Duration `group:"Workers" default:"3s" help:"How long a worker may send no heartbeat before it is restarted."`
	CancelTimeout    time.Duration `group:"Workers" default:"20s" help:"How long a worker may keep running cancelled work before it is restarted."`
	EffectsDir       string        `group:"Workers" type:"existingdir" help:"The directory that has one subdirectory for each custom effect. It is read at startup."`
	Precompile       bool          `group:"Workers" default:"true" negatable:"" help:"Compile the shaders of most requests in the background after startup, on idle cores."`
	DebugGL          bool          `group:"Workers" name:"debug-gl" help:"Check every OpenGL call for errors. This is slower."`

	Limits     limits.Limits `group:"Limits" embed:""`
	Queue      int           `group:"Limits" default:"256" help:"Maximum number of requests waiting for a worker."`
	QueueBytes int64         `group:"Limits" default:"2147483648" help:"Maximum total size in bytes of the inputs and unsent responses of all requests."`

	Store store.Config `group:"Jobs and assets" embed:""`
	Jobs  jobs.Config  `group:"Jobs and assets" embed:""`

	LogLevel  slog.Level `group:"Log" default:"info" help:"Minimum log level: debug, info, warn or error."`
	LogFormat string     `group:"Log" default:"text" enum:"text,json" help:"Log format: text or json."`
}

// minStorageBytes is the smallest quota whose one-eighth share for job records is not zero.
const minStorageBytes = 8

// Validate is called by kong after parsing. It also normalizes the list flags.
func (s *serveCommand) Validate() error {
	s.HTTP.APIKeys = normalizeList(s.HTTP.APIKeys)
	s.HTTP.HostNames = normalizeList(s.HTTP.HostNames)
	s.HTTP.CORSOrigins = normalizeList(s.HTTP.CORSOrigins)
	s.AllowHosts = normalizeList(s.AllowHosts)
	s.Devices = normalizeList(s.Devices)

	return errors.Join(
		checkMinimum("workers-per-device", s.WorkersPerDevice, 1),
		checkMinimum("videos", s.Videos, 1),
		checkMinimum("queue-bytes", s.QueueBytes, 1),
		checkMinimum("storage-bytes", s.Store.StorageBytes, minStorageBytes),
		checkMinimum("stills", s.Stills, 0),
		checkMinimum("queue", s.Queue, 0),
		checkMinimum("jobs-per-worker", s.Jobs.JobsPerWorker, 0),
		checkMinimum("scene-cache", s.SceneCache, 0),
		checkMinimum("worker-memory", s.WorkerMemory, 0),
		checkMinimum("freeze-timeout", s.FreezeTimeout, time.Second),
		checkMinimum("job-lease", s.Jobs.JobLease, time.Second),
	)
}

// normalizeList trims white space from each element and removes the empty ones.
func normalizeList(elements []string) []string {
	var normalized []string
	for _, element := range elements {
		if trimmed := strings.TrimSpace(element); trimmed != "" {
			normalized = append(normalized, trimmed)
		}
	}
	return normalized
}

func checkMinimum[T cmp.Ordered](flag string, value, minimum T) error {
	if value < minimum {
		return fmt.Errorf("--%s is %v, but must be at least %v", flag, value, minimum)
	}
	return nil
}

func (s *serveCommand) newLogger() *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
