package devices

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"glimpse/engine"
)

var (
	softwareDevice = engine.Device{Index: 0, Name: "llvmpipe", Software: true}
	firstGPU       = engine.Device{Index: 1, Name: "NVIDIA H200", UUID: "aaaa-1111"}
	secondGPU      = engine.Device{Index: 2, Name: "NVIDIA L4", UUID: "bbbb-2222"}
)

func TestSelect_MatchesSelectors(t *testing.T) {
	all := []engine.Device{secondGPU, softwareDevice, firstGPU}
	softwareOnly := []engine.Device{softwareDevice}
	tests := []struct {
		available  []engine.Device
		selectors  string
		requireGPU bool
		expected   string // the selected indices, or a substring of the error
	}{
		{available: all, requireGPU: true, expected: "[2 1]"},
		{available: all, selectors: "1", expected: "[1]"},
		{available: all, selectors: "GPU-BBBB-2222", expected: "[2]"},
		{available: all, selectors: "h200 nvidia", expected: "[1 2]"},
		{available: all, selectors: "software", expected: "[0]"},
		{available: all, selectors: "software", requireGPU: true, expected: "--require-gpu"},
		{
			available: all,
			selectors: "4",
			expected:  `no device "4". The EGL devices are 2: NVIDIA L4 bbbb-2222; 0: llvmpipe (software)`,
		},
		{available: softwareOnly, expected: "[0]"},
		{available: softwareOnly, requireGPU: true, expected: "0: llvmpipe (software)"},
		{available: nil, expected: "Install"},
	}
	for _, test := range tests {
		selected, err := Select(test.available, strings.Fields(test.selectors), test.requireGPU)
		var indices []int
		for _, device := range selected {
			indices = append(indices, device.Index)
		}
		if actual := fmt.Sprint(indices, err); !strings.Contains(actual, test.expected) {
			t.Errorf("selectors %q: result = %s, expected %s", test.selectors, actual, test.expected)
		}
	}
}

func TestSelectFallback_ReturnsUnselectedSoftwareDevice(t *testing.T) {
	all := []engine.Device{firstGPU, softwareDevice}
	if actual, ok := SelectFallback(all, all[:1]); !ok || actual != softwareDevice {
		t.Errorf("fallback = %+v, %v, expected the software device", actual, ok)
	}
	for _, available := range [][]engine.Device{all[:1], all[1:]} {
		if actual, ok := SelectFallback(available, available); ok {
			t.Errorf("fallback among %+v = %+v, expected none", available, actual)
		}
	}
}

// unreadableFS has files that can be listed but not opened.
type unreadableFS struct{ fstest.MapFS }

func (unreadableFS) Open(string) (fs.File, error) { return nil, fs.ErrPermission }

func TestFindMissingDependencies_NamesEachCause(t *testing.T) {
	const vendorFilePath = "usr/share/glvnd/egl_vendor.d/10_nvidia.json"
	pciVendor := &fstest.MapFile{Data: []byte("0x10de\n")}
	vendorFile := &fstest.MapFile{Data: []byte(`{"ICD": {"library_path": "libEGL_nvidia.so.0"}}`)}
	tests := map[string]struct {
		root             fs.FS
		expectedPrefixes []string
	}{
		"no GPU": {root: fstest.MapFS{}},
		"no driver": {
			root:             fstest.MapFS{"sys/bus/pci/devices/0/vendor": pciVendor},
			expectedPrefixes: []string{"/dev/nvidiactl", "libEGL_nvidia", "/usr/share/glvnd"},
		},
		"compute-only container": {
			root:             fstest.MapFS{"dev/nvidiactl": {}, vendorFilePath: vendorFile},
			expectedPrefixes: []string{"libEGL_nvidia"},
		},
		"no vendor file": {
			root:             fstest.MapFS{"dev/nvidiactl": {}, "usr/lib/x86_64-linux-gnu/libEGL_nvidia.so.0": {}},
			expectedPrefixes: []string{"/usr/share/glvnd"},
		},
		"not in the render group": {
			root:             unreadableFS{MapFS: fstest.MapFS{"dev/dri/renderD128": {}}},
			expectedPrefixes: []string{"permission to open /dev/dri/renderD128"},
		},
	}
	for name, test := range tests {
		actual := findMissingDependencies(test.root, []engine.Device{softwareDevice})
		if !slices.EqualFunc(actual, test.expectedPrefixes, strings.HasPrefix) {
			t.Errorf("%s: missing = %q, expected prefixes %q", name, actual, test.expectedPrefixes)
		}
	}

	if actual := findMissingDependencies(fstest.MapFS{"dev/nvidiactl": {}}, []engine.Device{firstGPU}); actual != nil {
		t.Errorf("working NVIDIA GPU: missing = %q, expected none", actual)
	}
}
