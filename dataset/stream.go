package dataset

import (
	"math/bits"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/policy"
)

// stream gathers the planes of several rows as sets, until they fill whole cache lines.
type stream struct {
	features1 [planes.StreamGroup * policy.Features1Planes]bitboard.Bitboard
	features2 []bitboard.Bitboard
	rows      int
}

func (s *stream) add(b *board.Board, features2Planes int) {
	first := (*planes.Features1)(s.features1[s.rows*policy.Features1Planes:])
	second := s.features2[s.rows*features2Planes:][:features2Planes]
	s.rows++
	setPlanes(second, planes.BasicBits(b, first.Fill(b)))
	if added := second[policy.Features2Planes:]; len(added) > 0 {
		setPlanes(added, planes.EnteringBits(b))
	}
}

// reset empties the sets in one go, which is quicker than row by row.
func (s *stream) reset() {
	clear(s.features1[:])
	clear(s.features2)
	s.rows = 0
}

func setPlanes(sets []bitboard.Bitboard, which uint64) {
	for ; which != 0; which &= which - 1 {
		sets[bits.TrailingZeros64(which)] = bitboard.All()
	}
}
