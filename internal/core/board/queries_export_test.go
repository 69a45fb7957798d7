package board

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// Kernels is one back end's queries, with the tables as an argument.
type Kernels struct {
	AllAttackers func(b *Board, t *Tables, sq uint, low, high uint64, out *Set)
	Unsafe       func(b *Board, t *Tables, sq uint) bool
	Exchange     func(b *Board, t *Tables, m uint64, threshold int64, values *Values) bool
	Survey       func(b *Board, t *Tables, s *Survey)
	AdjacentMate func(b *Board, t *Tables, risky uint64) uint64
}

// kernels gains the assembly in the file for the architecture.
var kernels = map[bitboard.Backend]Kernels{bitboard.Generic: {
	func(b *Board, _ *Tables, sq uint, low, high uint64, out *Set) {
		*out = allAttackersGeneric(b, sq, Set{low, high})
	},
	func(b *Board, _ *Tables, sq uint) bool { return unsafeGeneric(b, sq) },
	func(b *Board, _ *Tables, m uint64, threshold int64, values *Values) bool {
		return exchangeGeneric(b, shogi.Move(m), threshold, values)
	},
	func(b *Board, _ *Tables, s *Survey) { surveyGeneric(b, s) },
	func(b *Board, _ *Tables, risky uint64) uint64 { return uint64(adjacentMateGeneric(b, risky)) },
}}

func CurrentKernels() Kernels { return kernels[bitboard.CurrentBackend()] }

var (
	SurveyInGo = surveyGeneric
	Filter     = (*Board).filter
)
