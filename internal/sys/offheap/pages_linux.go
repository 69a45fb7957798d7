package offheap

import (
	"syscall"
	"unsafe"
)

// PreferHugePages spares nearly every probe of a large table, which starts on a
// page, a walk of the page tables. Call it before the table is first written.
func PreferHugePages[T any](table []T) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), len(table)*int(unsafe.Sizeof(table[0])))
	_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) // without them the table is only slower
}
