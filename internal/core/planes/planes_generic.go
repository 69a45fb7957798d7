package planes

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// The bits of each byte as eight values.
var (
	byteBits  = buildBits[uint8]()
	floatBits = buildBits[float32]()
)

func buildBits[T uint8 | float32]() (table [256][8]T) {
	for b := range table {
		for bit := range 8 {
			table[b][bit] = T(b >> bit & 1)
		}
	}
	return table
}

// Inlined into another package, a call of a generic function makes its arguments escape.
//
//go:noinline
func bytesGeneric(dst []uint8, sets []bitboard.Bitboard) { expand(dst, sets, &byteBits) }

//go:noinline
func floatsGeneric(dst []float32, sets []bitboard.Bitboard) { expand(dst, sets, &floatBits) }

func expand[T uint8 | float32](dst []T, sets []bitboard.Bitboard, table *[256][8]T) {
	for i, set := range sets {
		plane := (*[shogi.NumSquares]T)(dst[i*shogi.NumSquares:])
		low, high := set.Packed()
		for at := 0; at < 64; at += 8 {
			row := table[uint8(low)] // a copy, which spares a check for overlap
			*(*[8]T)(plane[at : at+8]) = row
			low >>= 8
		}
		first, second := table[uint8(high)], table[uint8(high>>8)]
		*(*[8]T)(plane[64:]), *(*[8]T)(plane[72:]) = first, second
		plane[80] = table[uint8(high>>16)][0]
	}
}
