package main

import (
	"context"
	"encoding/json/v2"
	"fmt"
	"os"
	"time"

	"glimpse/engine"
	"glimpse/engine/effects"
	"glimpse/worker/devices"
	"glimpse/worker/pool"
)

const listDevicesTimeout = time.Minute

type devicesCommand struct{}

// Run is called by kong.
func (devicesCommand) Run() error {
	available, err := engine.Devices()
	if err != nil {
		return err
	}
	return json.MarshalWrite(os.Stdout, available)
}

// listDevices runs devicesCommand in a child process, so that no driver is loaded into the server.
func listDevices(ctx context.Context) ([]engine.Device, error) {
	ctx, cancel := context.WithTimeout(ctx, listDevicesTimeout)
	defer cancel()
	output, err := pool.NewSelfCommand(ctx, "devices").Output()
	if err != nil {
		return nil, fmt.Errorf("listing the EGL devices: %w", err)
	}

	var available []engine.Device
	if err := json.Unmarshal(output, &available); err != nil {
		return nil, fmt.Errorf("parsing the EGL device list: %w", err)
	}
	return available, nil
}

type doctorCommand struct {
	RequireGPU bool   `name:"require-gpu" help:"Fail unless a GPU can render."`
	EffectsDir string `type:"existingdir" help:"A directory of custom effects to compile on each device."`
}

// Run is called by kong.
func (c doctorCommand) Run() error {
	customEffects, err := effects.LoadCustom(c.EffectsDir)
	if err != nil {
		return fmt.Errorf("--effects-dir: %w", err)
	}
	return devices.Diagnose(os.Stdout, c.RequireGPU, customEffects)
}
