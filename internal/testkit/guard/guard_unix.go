//go:build unix

package guard

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func allocate[T any](t testing.TB, n int, atEnd bool) []T {
	t.Helper()
	var element T
	size, page := n*int(unsafe.Sizeof(element)), os.Getpagesize()
	usable := (size + page - 1) / page * page
	memory := mapBetweenGuards(t, usable, page)
	start := page
	if atEnd {
		start += usable - size
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[start])), n)
}

// mapBetweenGuards returns an inaccessible page, usable bytes and another
// inaccessible page.
func mapBetweenGuards(t testing.TB, usable, page int) []byte {
	t.Helper()
	memory, err := unix.Mmap(-1, 0, page+usable+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatalf("mapping guarded memory: %v", err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(memory); err != nil {
			t.Errorf("unmapping guarded memory: %v", err)
		}
	})
	for _, guard := range [][]byte{memory[:page], memory[page+usable:]} {
		if err := unix.Mprotect(guard, unix.PROT_NONE); err != nil {
			t.Fatalf("protecting a guard page: %v", err)
		}
	}
	return memory
}

// Inaccessible returns a slice of one element that faults when it is touched.
func Inaccessible[T any](t testing.TB) []T {
	t.Helper()
	return unsafe.Slice((*T)(unsafe.Pointer(&mapBetweenGuards(t, 0, os.Getpagesize())[0])), 1)
}
