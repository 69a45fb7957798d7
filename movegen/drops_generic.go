package movegen

import (
	"encoding/binary"
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

// drops adds the drops on target, and reports whether the last is a pawn's check.
func (g *generator) drops(target board.Set) bool {
	if !target.Any() {
		return false
	}
	hand := g.b.Hands[g.us&1]
	if types := uint32(hand+board.HandCarry) & board.HandTypes; types != 0 {
		if g.checkSquares != nil {
			g.checkingDrops(types, target)
		} else {
			g.pieceDrops(types, target)
		}
	}
	if hand&board.PawnsInHand == 0 {
		return false
	}
	target = target.And(g.b.PawnFiles(g.us))
	front := g.b.View(g.us ^ 1).Front
	if g.checkSquares == nil {
		g.pawnDrops(target.AndNot(front))
	}
	if !target.And(front).Any() {
		return false
	}
	g.one(board.T.PawnDrop[front.Walk().Square()][0])
	return true
}

// lowestType is the first type among bits of [board.HandTypes].
func lowestType(types uint32) int { return bits.TrailingZeros32(types) / 4 & 7 }

func (g *generator) checkingDrops(types uint32, target board.Set) {
	for ; types != 0; types &= types - 1 {
		t := lowestType(types)
		for w := g.checkSquares[t].And(target).Walk(); w.More(); w = w.Next() {
			g.one(board.T.DropBase[t][0] | uint16(w.Square()))
		}
	}
}

// pieceDrops lists the squares once, with the last two ranks last so that a
// knight's and a lance's are prefixes, and copies that list for each type.
func (g *generator) pieceDrops(types uint32, target board.Set) {
	var (
		squares [2 * 96]byte
		n       uint
	)
	add := func(r *row, base uint64) {
		dst := squares[2*n:][:16]
		binary.NativeEndian.PutUint64(dst, r.front+base)
		binary.NativeEndian.PutUint64(dst[8:], r.back+base)
		n += r.len
	}
	us := g.us & 1
	if g.bytes != nil {
		inland := target.AndNot(farRanks[us][2])
		word := inland.Lo
		for file := range uint64(9) {
			if file == 7 {
				word = inland.Hi >> board.HiShared
			}
			add(&rows[board.File][word&511], 9*file*inLanes)
			word >>= 9
		}
	} else {
		n = uint(target.AndNot(farRanks[us][2]).Count())
	}
	var lens [8]uint
	for t := shogi.Knight; t >= shogi.Lance; t-- {
		lens[t] = n
		rank := uint64(board.DeadRanks[t] - 1)
		if us == shogi.White {
			rank = 8 - rank
		}
		// A row has eight lanes; with nine squares the last is this one.
		binary.NativeEndian.PutUint16(squares[2*n+16:], uint16(72+rank))
		add(&rows[board.Rank][board.T.Lines[0][board.RankLine][rank].Across(target)&511], rank*inLanes)
	}
	for t := shogi.Silver; t <= shogi.Gold; t++ {
		lens[t] = n
	}

	for ; types != 0; types &= types - 1 {
		t := lowestType(types)
		if g.bytes != nil {
			base, out := uint64(board.T.DropBase[t][0])*inLanes, (*[len(squares)]byte)(g.bytes[g.n&1023*2:])
			for i := uint(0); i < 2*lens[t] && i <= uint(len(squares))-32; i += 32 {
				dst, src := (*[32]byte)(out[i:]), (*[32]byte)(squares[i:])
				binary.NativeEndian.PutUint64(dst[0:], binary.NativeEndian.Uint64(src[0:])|base)
				binary.NativeEndian.PutUint64(dst[8:], binary.NativeEndian.Uint64(src[8:])|base)
				binary.NativeEndian.PutUint64(dst[16:], binary.NativeEndian.Uint64(src[16:])|base)
				binary.NativeEndian.PutUint64(dst[24:], binary.NativeEndian.Uint64(src[24:])|base)
			}
		}
		g.n += lens[t]
	}
}

// pawnDrops takes the squares in runs of eight from the lowest, which is
// nearly always a file at a time.
func (g *generator) pawnDrops(target board.Set) {
	word, start := target.Lo&board.LoOwn, uint(0)
	for range 2 {
		for word != 0 {
			bit := uint(bits.TrailingZeros64(word)) & 63
			g.row(&rows[board.File][word>>bit&255], lanes(&board.T.PawnDrop[start+bit]))
			word &^= 255 << bit
		}
		word, start = target.Hi&board.HiOwn, board.HiStart
	}
}
