package cache

import (
	"os"
	"syscall"
	"unsafe"
)

// preferHugePages advises on the whole pages within memory, which must be zero.
func preferHugePages(memory []byte) {
	page := os.Getpagesize()
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % uintptr(page))
	if len(memory) < skip+page {
		return
	}
	memory = memory[skip:][:(len(memory)-skip)/page*page]
	// Memory that Go has used before has small pages already. Giving them back
	// keeps it zero, and lets huge ones take their place. If either call fails,
	// the table is only slower.
	_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE)
	_ = syscall.Madvise(memory, syscall.MADV_DONTNEED)
}
