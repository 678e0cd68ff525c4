package gpu

// #include <malloc.h>
import "C"

// ReleaseCompilerMemory returns the free pages of the C heap, of which compilation leaves many, to the kernel.
func ReleaseCompilerMemory() { C.malloc_trim(0) }
