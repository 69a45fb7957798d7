// Package scan finds the greatest of some keys, for movegen.Queue.
package scan

// Group is how many keys are scanned at a time.
const Group = 16

// greatestGeneric is Greatest in Go.
//
// Inlined, its calls of max would become branches, which are mispredicted.
//
//go:noinline
func greatestGeneric(keys []int32) int32 {
	var a, b, c, d int32
	for ; len(keys) >= 4; keys = keys[4:] {
		a, b, c, d = max(a, keys[0]), max(b, keys[1]), max(c, keys[2]), max(d, keys[3])
	}
	return max(a, b, c, d)
}
