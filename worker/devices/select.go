// Package devices selects the devices on which workers run, and diagnoses the drivers of a machine.
package devices

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"glimpse/engine"
)

// Select returns the available devices that match any of selectors. Without selectors it returns every GPU or, if there
// is none, one software renderer.
func Select(available []engine.Device, selectors []string, requireGPU bool) ([]engine.Device, error) {
	selected, err := findMatches(available, selectors)
	if err != nil {
		return nil, err
	}
	if len(selectors) == 0 {
		selected = selectDefaults(available)
	}

	if requireGPU && (len(selected) == 0 || slices.ContainsFunc(selected, isSoftware)) {
		return nil, fmt.Errorf("--require-gpu: no GPU is in use. %s An NVIDIA GPU needs libEGL_nvidia and its file in "+
			"/usr/share/glvnd/egl_vendor.d, and in a container NVIDIA_DRIVER_CAPABILITIES=graphics; "+
			"other GPUs need access to /dev/dri", formatDeviceList(available))
	}
	if len(selected) == 0 {
		return nil, fmt.Errorf("%s Install a GPU driver, or Mesa (libegl-mesa0 and libgl1-mesa-dri)",
			formatDeviceList(available))
	}
	return selected, nil
}

// SelectFallback returns the software renderer to use if none of the selected devices can start.
func SelectFallback(available, selected []engine.Device) (fallback engine.Device, ok bool) {
	index := slices.IndexFunc(available, isSoftware)
	if index < 0 || slices.Contains(selected, available[index]) {
		return engine.Device{}, false
	}
	return available[index], true
}

func isSoftware(device engine.Device) bool { return device.Software }

func selectDefaults(available []engine.Device) []engine.Device {
	gpus := slices.DeleteFunc(slices.Clone(available), isSoftware)
	if len(gpus) > 0 {
		return gpus
	}
	return available[:min(len(available), 1)]
}

// findMatches returns the distinct devices that match selectors, in selector order. Every selector must match.
func findMatches(available []engine.Device, selectors []string) ([]engine.Device, error) {
	var matches []engine.Device
	for _, selector := range selectors {
		isMatch := func(device engine.Device) bool { return matchesDevice(selector, device) }
		if !slices.ContainsFunc(available, isMatch) {
			return nil, fmt.Errorf("--devices: there is no device %q. %s", selector, formatDeviceList(available))
		}
		for _, device := range available {
			if isMatch(device) && !slices.Contains(matches, device) {
				matches = append(matches, device)
			}
		}
	}
	return matches, nil
}

// matchesDevice reports whether selector is the device's index, its UUID, a substring of its name, or "software" for a
// software renderer.
func matchesDevice(selector string, device engine.Device) bool {
	if index, err := strconv.Atoi(selector); err == nil {
		return device.Index == index
	}
	if selector == "software" && device.Software {
		return true
	}
	if device.UUID != "" && normalizeUUID(device.UUID) == normalizeUUID(selector) {
		return true
	}
	return strings.Contains(strings.ToLower(device.Name), strings.ToLower(selector))
}

// normalizeUUID removes hyphens and the "GPU-" prefix that nvidia-smi prints.
func normalizeUUID(uuid string) string {
	return strings.NewReplacer("gpu-", "", "-", "").Replace(strings.ToLower(uuid))
}

func formatDevice(device engine.Device) string {
	return strings.TrimSpace(fmt.Sprintf("%d: %s %s", device.Index, device.Name, device.UUID))
}

func formatDeviceList(devices []engine.Device) string {
	if len(devices) == 0 {
		return "EGL has no device."
	}
	var descriptions []string
	for _, device := range devices {
		description := formatDevice(device)
		if device.Software {
			description += " (software)"
		}
		descriptions = append(descriptions, description)
	}
	return "The EGL devices are " + strings.Join(descriptions, "; ") + "."
}
