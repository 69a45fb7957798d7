//go:build !unix

package guard

import "testing"

func allocate[T any](_ testing.TB, n int, _ bool) []T { return make([]T, n) }

// Inaccessible skips the test, since this system is given no inaccessible pages.
func Inaccessible[T any](t testing.TB) []T {
	t.Skip("no inaccessible pages on this system")
	return nil
}
