// Package memfile stores inputs and outputs in anonymous memory files (memfd). Their contents stay out of the Go heap,
// and another process can map them from a descriptor without a copy.
package memfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// Entry locates one file in a Buffer.
type Entry struct {
	Name   string `json:"name"`
	Offset int64  `json:"offset"`
	Size   int64  `json:"size"`
}

// Create returns an empty memory file.
func Create() (*os.File, error) {
	descriptor, err := unix.MemfdCreate("glimpse", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(descriptor), "memfile"), nil
}

// Map maps entry copy-on-write. The data is valid until unmap is called, even if file is closed earlier.
func Map(file *os.File, entry Entry) (data []byte, unmap func(), err error) {
	if entry.Size == 0 {
		return []byte{}, func() {}, nil
	}

	offsetInPage := entry.Offset % int64(os.Getpagesize())
	pages, err := unix.Mmap(int(file.Fd()), entry.Offset-offsetInPage, int(offsetInPage+entry.Size),
		unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, os.NewSyscallError("mmap", err)
	}
	return pages[offsetInPage:], func() { _ = unix.Munmap(pages) }, nil
}
