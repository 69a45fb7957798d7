// Package bitboard provides sets of squares, the attacks of every piece, and
// the choice of back end for the whole library.
//
// A [Bitboard] is two words, and its methods are Go that the compiler inlines:
// a call into assembly would cost more than the operation. Assembly serves the
// routines over slices, where one call does much work.
//
// An invalid square or piece never causes a panic. It stands for the empty set.
//
// # Back ends
//
// The library starts on the fastest [Backend] that the processor runs well. The
// environment variable IDATEN_BACKEND or [SetBackend] picks another, and the
// build tag purego leaves out all assembly. Every back end gives the same results.
package bitboard
