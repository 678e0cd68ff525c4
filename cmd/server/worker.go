package main

import (
	"cmp"
	"context"
	"encoding/json/v2"
	"log/slog"
	"os"
	"runtime"

	"glimpse/engine"
	"glimpse/internal/limits"
	"glimpse/render/effects/custom/manifest"
	"glimpse/worker"
	"glimpse/worker/devices"
	"glimpse/worker/pool"
)

// These determine the default of --stills.
const (
	stillSlotsPerCPU = 2
	minStillSlots    = 4
)

// workerCommand is the entry point of the processes that the pool starts.
type workerCommand struct {
	Config string `arg:"" help:"An engine.Config, as JSON. Its custom effects are read from standard input."`
}

// Run is called by kong.
func (c *workerCommand) Run() error {
	var config engine.Config
	if err := json.Unmarshal([]byte(c.Config), &config); err != nil {
		return err
	}
	// The server sends its own snapshot, so that a restarted worker agrees with it even if the files have changed.
	if err := json.UnmarshalRead(os.Stdin, &config.CustomEffects); err != nil {
		return err
	}
	openEngine := func() (worker.Engine, error) { return engine.Open(config) }
	return worker.Serve(openEngine, engine.ErrDeviceLost)
}

// startWorkerPool starts --workers-per-device workers on each selected device.
func (s *serveCommand) startWorkerPool(ctx context.Context, customEffects []manifest.Effect) (*pool.Pool, error) {
	available, err := listDevices(ctx)
	if err != nil {
		return nil, err
	}
	selected, err := devices.Select(available, s.Devices, s.RequireGPU)
	if err != nil {
		return nil, err
	}

	memoryShare := limits.GetMemoryLimit() / int64(len(selected)*s.WorkersPerDevice)
	memoryBudget := cmp.Or(s.WorkerMemory, memoryShare/2)
	config := pool.Config{
		SkipFailedWorkers: len(s.Devices) == 0,
		Memory:            pool.NewMemoryLimits(memoryBudget, memoryShare),
		MaxQueueLength:    s.Queue,
		HeartbeatTimeout:  s.FreezeTimeout,
		CancelTimeout:     s.CancelTimeout,
	}
	config.Slots[pool.Still] = cmp.Or(s.Stills, max(minStillSlots, stillSlotsPerCPU*runtime.GOMAXPROCS(0)))
	config.Slots[pool.Video] = s.Videos
	config.Slots[pool.Job] = s.Jobs.JobsPerWorker

	config.WorkerInput, err = json.Marshal(customEffects)
	if err != nil {
		return nil, err
	}
	for _, device := range selected {
		logSelectedDevice(device)
		workerConfig, err := s.buildWorkerConfig(device, memoryBudget)
		if err != nil {
			return nil, err
		}
		for range s.WorkersPerDevice {
			config.Workers = append(config.Workers, workerConfig)
		}
	}
	if device, ok := devices.SelectFallback(available, selected); ok && !s.RequireGPU {
		workerConfig, err := s.buildWorkerConfig(device, memoryBudget)
		if err != nil {
			return nil, err
		}
		config.FallbackWorker = &workerConfig
	}
	return pool.Start(config), nil
}

func (s *serveCommand) buildWorkerConfig(device engine.Device, memoryBudget int64) (pool.WorkerConfig, error) {
	engineConfig, err := json.Marshal(engine.Config{
		Device:      device,
		Limits:      s.Limits,
		CacheBytes:  s.SceneCache,
		MemoryBytes: memoryBudget,
		Debug:       s.DebugGL,
		Precompile:  s.Precompile,
	})
	return pool.WorkerConfig{Args: []string{"worker", string(engineConfig)}, DeviceName: device.Name}, err
}

func logSelectedDevice(device engine.Device) {
	slog.Info("using device",
		"index", device.Index, "name", device.Name, "uuid", device.UUID, "software", device.Software)
	if device.Software {
		slog.Warn("rendering in software, on the CPU; set --require-gpu to make this an error")
	}
}
