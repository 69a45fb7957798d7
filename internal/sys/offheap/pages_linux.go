package offheap

import "syscall"

// preferHugePages spares nearly every probe a walk of the page tables.
func preferHugePages(memory []byte) {
	_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) // without them the table is only slower
}
