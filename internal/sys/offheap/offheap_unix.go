//go:build unix

package offheap

import (
	"runtime"
	"syscall"
	"unsafe"
)

// Make returns n zero values, which last as long as owner is reachable. T holds
// no pointers, and n is positive.
func Make[T, Owner any](owner *Owner, n int) ([]T, error) {
	memory, err := syscall.Mmap(-1, 0, n*int(unsafe.Sizeof(*new(T))),
		syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil, err
	}
	preferHugePages(memory)
	runtime.AddCleanup(owner, func(memory []byte) { _ = syscall.Munmap(memory) }, memory)
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n), nil
}
