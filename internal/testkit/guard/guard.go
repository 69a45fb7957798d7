// Package guard gives tests memory that touches an inaccessible page, so that
// assembly which reads or writes outside its buffer faults at once.
//
// The memory is zeroed and lasts until the test ends. The garbage collector does
// not scan it: whatever a pointer in it refers to must be kept alive by other
// means. Systems other than Unix get ordinary memory, without the guard.
package guard

import "testing"

// AtEnd returns a T whose last byte is the last before an inaccessible page.
func AtEnd[T any](t testing.TB) *T {
	t.Helper()
	return &SliceAtEnd[T](t, 1)[0]
}

// AtStart returns a T whose first byte is the first after an inaccessible page.
func AtStart[T any](t testing.TB) *T {
	t.Helper()
	return &SliceAtStart[T](t, 1)[0]
}

// SliceAtEnd returns n elements that end where an inaccessible page begins.
func SliceAtEnd[T any](t testing.TB, n int) []T {
	t.Helper()
	return allocate[T](t, n, true)
}

// SliceAtStart returns n elements that begin where an inaccessible page ends.
func SliceAtStart[T any](t testing.TB, n int) []T {
	t.Helper()
	return allocate[T](t, n, false)
}
