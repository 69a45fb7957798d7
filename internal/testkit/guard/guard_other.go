//go:build !unix

package guard

import "testing"

func allocate[T any](_ testing.TB, n int, _ bool) []T { return make([]T, n) }
