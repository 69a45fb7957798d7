//go:build purego || !(amd64 || arm64)

package scan

// Greatest is the greatest of one or more whole groups of keys, none of them negative.
func Greatest(keys []int32) int32 { return greatestGeneric(keys) }
