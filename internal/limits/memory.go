package limits

import (
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
)

// goMemoryFraction is the part of a container's memory that one process's Go runtime may use before the garbage
// collector runs more often. The rest is for the driver, the encoders, memory files and the other processes.
const goMemoryFraction = 0.75

// ApplyContainerMemoryLimit sets the Go runtime's soft memory limit from the cgroup's memory limit. It does nothing if
// there is no such limit or GOMEMLIMIT is set.
func ApplyContainerMemoryLimit() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	if limit, ok := readCgroupMemoryLimit(os.DirFS("/sys/fs/cgroup")); ok {
		debug.SetMemoryLimit(int64(goMemoryFraction * float64(limit)))
	}
}

// GetMemoryLimit returns the size in bytes of the host's memory, or the cgroup's memory limit if that is lower. It
// returns 0 if neither is known.
func GetMemoryLimit() int64 {
	var hostKibibytes int64
	memoryInfo, _ := os.ReadFile("/proc/meminfo")
	_, _ = fmt.Sscanf(string(memoryInfo), "MemTotal: %d kB", &hostKibibytes)

	limit, hasLimit := readCgroupMemoryLimit(os.DirFS("/sys/fs/cgroup"))
	if hasLimit && (hostKibibytes == 0 || limit < hostKibibytes<<10) {
		return limit
	}
	return hostKibibytes << 10
}

// readCgroupMemoryLimit returns the cgroup v2 limit in bytes. The file contains "max" if there is none.
func readCgroupMemoryLimit(cgroup fs.FS) (limit int64, ok bool) {
	content, err := fs.ReadFile(cgroup, "memory.max")
	if err != nil {
		return 0, false
	}
	limit, err = strconv.ParseInt(strings.TrimSpace(string(content)), 10, 64)
	return limit, err == nil
}
