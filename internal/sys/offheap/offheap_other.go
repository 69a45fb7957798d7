//go:build !unix

package offheap

// Make returns n zero values. Without mmap they are on the heap after all.
func Make[T, Owner any](_ *Owner, n int) ([]T, error) { return make([]T, n), nil }
