//go:build purego || !(amd64 || arm64)

package bitboard

const builtWithAssembly = false
