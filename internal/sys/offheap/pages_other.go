//go:build !linux

package offheap

// PreferHugePages does nothing: only Linux takes such advice.
func PreferHugePages[T any]([]T) {}
