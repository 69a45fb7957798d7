// Package cache shortens a search's waits for memory, in two ways that Go itself
// lacks: a prefetch, and large tables on huge pages. Both are hints, and change
// nothing but speed.
package cache

import "unsafe"

// Prefetch starts to bring the cache line at p into the processor's cache, and
// returns at once. p may be nil. Without assembly it does nothing.
func Prefetch[T any](p *T) { prefetch(unsafe.Pointer(p)) }

// Make is make([]T, n) for a table of some MiB that is read at random. On Linux it
// asks for huge pages, which spare nearly every access a walk of the page tables.
func Make[T any](n int) []T {
	table := make([]T, n)
	preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), uintptr(n)*unsafe.Sizeof(table[0])))
	return table
}
