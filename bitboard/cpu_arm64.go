//go:build !purego

package bitboard

const builtWithAssembly = true
