package policy

import (
	"encoding/binary"
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/position"
)

// The numbers of bytes in the packed form of the planes.
const (
	PackedFeatures1Size    = (Features1Planes*shogi.NumSquares + 7) / 8
	PackedFeatures2Size    = (Features2Planes + 7) / 8
	PackedEnteringKingSize = (EnteringKingPlanes + 7) / 8
)

// PackedPlanes is [FloatPlanes] in dlshogi's packed form: one bit for each cell of
// features1 and for each plane of features2, the lowest bit of a byte first, and
// zeros in the bits left over. features1 must have [PackedFeatures1Size] bytes,
// and features2 [PackedFeatures2Size] or [PackedEnteringKingSize].
func PackedPlanes(features1, features2 []byte, pos *position.Position) error {
	if len(features1) != PackedFeatures1Size || len(features2) != PackedFeatures2Size && len(features2) != PackedEnteringKingSize {
		return fmt.Errorf("packed features of %d and %d bytes: want %d and %d, or %d for the entering-king layout",
			len(features1), len(features2), PackedFeatures1Size, PackedFeatures2Size, PackedEnteringKingSize)
	}
	var sets planes.Features1
	b := board.Of(pos)
	basic := planes.BasicBits(b, sets.Fill(b))
	pack((*[PackedFeatures1Size]byte)(features1), &sets)

	var added uint64
	if len(features2) == PackedEnteringKingSize {
		added = planes.EnteringBits(b)
	}
	var both [16]byte
	binary.LittleEndian.PutUint64(both[:], basic|added<<Features2Planes)
	binary.LittleEndian.PutUint64(both[8:], added>>(64-Features2Planes))
	copy(features2, both[:])
	return nil
}

// pack joins the sets' bits. A plane is ten bytes and a bit, so each starts one
// bit further into its first byte than the one before.
func pack(dst *[PackedFeatures1Size]byte, s *planes.Features1) {
	var shared uint64 // what the planes so far have put in the next one's first byte
	for i := range uint(len(s)) {
		low, high := s[i].Packed()
		shift, at := i%8, i*shogi.NumSquares/8
		rest := high<<shift | low>>1>>(63-shift)
		binary.LittleEndian.PutUint64(dst[at:], low<<shift|shared)
		binary.LittleEndian.PutUint16(dst[at+8:], uint16(rest))
		shared = rest >> 16
		if dst[at+10] = byte(shared); shift == 7 {
			shared = 0 // that byte is full
		}
	}
}
