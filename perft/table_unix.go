//go:build unix

package perft

import (
	"runtime"
	"syscall"
	"unsafe"
)

// allocate keeps the buckets off the Go heap, where they would let garbage grow
// to their own size, and where a lack of memory is fatal and not an error.
func (t *Table) allocate(buckets int) error {
	memory, err := syscall.Mmap(-1, 0, buckets*int(unsafe.Sizeof(bucket{})),
		syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return err
	}
	preferHugePages(memory)
	t.buckets = unsafe.Slice((*bucket)(unsafe.Pointer(&memory[0])), buckets)
	runtime.AddCleanup(t, func(memory []byte) { _ = syscall.Munmap(memory) }, memory)
	return nil
}
