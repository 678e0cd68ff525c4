package devices

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"glimpse/engine"
)

const (
	nvidiaPCIVendorID   = "0x10de"
	nvidiaControlDevice = "dev/nvidiactl"
)

// findMissingDependencies describes what the file system root lacks for its GPUs to work, and how to fix each.
func findMissingDependencies(root fs.FS, working []engine.Device) []string {
	var missing []string
	isNVIDIA := func(device engine.Device) bool { return strings.Contains(device.Name, "NVIDIA") }
	if !slices.ContainsFunc(working, isNVIDIA) {
		missing = findMissingNVIDIAFiles(root)
	}

	for _, path := range globAll(root, nvidiaControlDevice, "dev/dri/renderD*") {
		file, err := root.Open(path)
		if err == nil {
			file.Close()
		}
		if errors.Is(err, fs.ErrPermission) {
			missing = append(missing, "permission to open /"+path+". Add this user to the group that owns it.")
		}
	}

	if len(working) == 0 {
		missing = append(missing,
			"a driver with OpenGL 4.5. Mesa (libegl-mesa0 and libgl1-mesa-dri) supports AMD, Intel and the CPU.")
	}
	return missing
}

// findMissingNVIDIAFiles returns nil if there is no NVIDIA GPU.
func findMissingNVIDIAFiles(root fs.FS) []string {
	var missing []string
	if len(globAll(root, nvidiaControlDevice)) == 0 {
		if !anyFileContains(root, nvidiaPCIVendorID, "sys/bus/pci/devices/*/vendor") {
			return nil
		}
		missing = append(missing, "/dev/nvidiactl. Install NVIDIA's driver; start a container with --gpus all.")
	}

	libraries := globAll(root,
		"usr/lib*/libEGL_nvidia.so.0", "usr/lib/*/libEGL_nvidia.so.0", "usr/local/nvidia/lib64/libEGL_nvidia.so.0")
	if len(libraries) == 0 {
		missing = append(missing, "libEGL_nvidia.so.0. Install libegl-nvidia0 (Debian) or "+
			"libnvidia-gl-VERSION (Ubuntu); in a container, add graphics to NVIDIA_DRIVER_CAPABILITIES.")
	}

	if !anyFileContains(root, "libEGL_nvidia", "usr/share/glvnd/egl_vendor.d/*.json", "etc/glvnd/egl_vendor.d/*.json") {
		missing = append(missing, "/usr/share/glvnd/egl_vendor.d/10_nvidia.json. It must contain "+
			`{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}`)
	}
	return missing
}

func globAll(root fs.FS, patterns ...string) []string {
	var paths []string
	for _, pattern := range patterns {
		matches, _ := fs.Glob(root, pattern) // Only a malformed pattern is an error.
		paths = append(paths, matches...)
	}
	return paths
}

func anyFileContains(root fs.FS, text string, patterns ...string) bool {
	return slices.ContainsFunc(globAll(root, patterns...), func(path string) bool {
		content, err := fs.ReadFile(root, path)
		return err == nil && strings.Contains(string(content), text)
	})
}
