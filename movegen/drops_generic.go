package movegen

import (
	"encoding/binary"
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// drops adds the drops on target, and returns the kernel's result.
func (g *generator) drops(o output, target board.Set) uint64 {
	hand := g.b.Hands[g.us&1]
	if types := uint32(hand+board.HandCarry) & board.HandTypes; types != 0 {
		switch {
		case g.checks != nil:
			o = g.checkingDrops(o, types, target)
		case o.bytes == nil:
			o.n += g.countPieceDrops(types, target)
		default:
			o = g.pieceDrops(o, types, target)
		}
	}
	if hand&board.PawnsInHand == 0 {
		return uint64(o.n)
	}
	target = target.And(g.b.PawnFiles(g.us))
	front := g.b.View(g.us ^ 1).Front
	if g.checks == nil {
		o = pawnDrops(o, target.AndNot(front))
	}
	if !target.And(front).Any() {
		return uint64(o.n)
	}
	return pawnCheck(o, front)
}

// pawnCheck adds the drop of a pawn in front of their king, and leaves it to the
// caller to take it off if it mates.
func pawnCheck(o output, front board.Set) uint64 {
	return uint64(o.one(board.T.PawnDrop[front.Lowest()][0]).n) | board.LastIsPawnCheck
}

// lowestType is the first type among bits of [board.HandTypes].
func lowestType(types uint32) int { return bits.TrailingZeros32(types) / 4 & 7 }

// countPieceDrops counts every type on every square, less the squares from which
// a lance or a knight could never move.
func (g *generator) countPieceDrops(types uint32, target board.Set) uint {
	n := target.Count() * bits.OnesCount32(types)
	for t := shogi.Lance; t <= shogi.Knight; t++ {
		if types>>(4*t+3)&1 != 0 {
			n -= target.And(g.far(board.DeadRanks[t])).Count()
		}
	}
	return uint(n)
}

// dropSquares is a list of squares, with room for a row's wide store after any
// length that fits seven bits.
type dropSquares [2 * (128 + 16)]byte

// add puts the squares of a row after the first n, and returns the new length.
func (s *dropSquares) add(n uint, r *row, base uint64) uint {
	dst, front, back, length := s[n&127*2:], r.front+base, r.back+base, r.len
	binary.NativeEndian.PutUint64(dst, front)
	binary.NativeEndian.PutUint64(dst[8:], back)
	return n + length
}

// dropLengths is how many of the squares a lance, a knight and any other type may use.
type dropLengths [shogi.Silver + 1]uint

func (l *dropLengths) of(t int) uint { return l[min(t, int(shogi.Silver))] }

// fill lists target with the last two ranks last, so that a knight's squares
// and a lance's are prefixes. Each line below adds a file: its nine bits of a half,
// and its first square.
func (s *dropSquares) fill(lens *dropLengths, us shogi.Color, target board.Set) {
	files, inland := &rows[board.File], target.AndNot(board.T.Forward[us&1].Far[2])
	n := s.add(0, &files[inland.Lo&511], 0)
	n = s.add(n, &files[inland.Lo>>9&511], 9*inLanes)
	n = s.add(n, &files[inland.Lo>>18&511], 18*inLanes)
	n = s.add(n, &files[inland.Lo>>27&511], 27*inLanes)
	n = s.add(n, &files[inland.Lo>>36&511], 36*inLanes)
	n = s.add(n, &files[inland.Hi&511], 45*inLanes)
	n = s.add(n, &files[inland.Hi>>9&511], 54*inLanes)
	n = s.add(n, &files[inland.Hi>>18&511], 63*inLanes)
	n = s.add(n, &files[inland.Hi>>27&511], 72*inLanes)

	// The last rank but one, and the step from there to the last.
	rank, outwards := uint64(1), ^uint64(0)
	if us == shogi.White {
		rank, outwards = 7, 1
	}
	for t := shogi.Knight; t >= shogi.Lance; t, rank = t-1, rank+outwards {
		lens[t] = n
		// A row has eight lanes, so a rank's ninth square, on file 9, goes in beforehand.
		binary.NativeEndian.PutUint16(s[n&127*2+16:], uint16(72+rank))
		n = s.add(n, &rows[board.Rank][board.T.Lines[0][board.RankLine][rank&15].Across(target)&511], rank*inLanes)
	}
	lens[shogi.Silver] = n
}

// pieceDrops lists the squares once, and copies that list for each type. It copies
// sixteen at a time, two bytes each, and what is too many is overwritten.
func (g *generator) pieceDrops(o output, types uint32, target board.Set) output {
	var squares dropSquares
	var lens dropLengths
	squares.fill(&lens, g.us, target)
	n := lens[shogi.Silver]
	for ; types != 0; types &= types - 1 {
		t := lowestType(types)
		base, out := lanes(&board.T.DropBase[t]), (*[2 * 96]byte)(o.bytes[o.n&1023*2:])
		copyDrops(out[:32], squares[:32], base)
		if n > 16 {
			copyDrops(out[32:64], squares[32:64], base)
			copyDrops(out[64:96], squares[64:96], base)
			if n > 48 {
				copyDrops(out[96:128], squares[96:128], base)
			}
			if n > 64 {
				copyDrops(out[128:160], squares[128:160], base)
				copyDrops(out[160:], squares[160:192], base)
			}
		}
		o.n += lens.of(t)
	}
	return o
}

// copyDrops makes sixteen squares into drops.
func copyDrops(dst, squares []byte, base uint64) {
	binary.NativeEndian.PutUint64(dst, binary.NativeEndian.Uint64(squares)|base)
	binary.NativeEndian.PutUint64(dst[8:], binary.NativeEndian.Uint64(squares[8:])|base)
	binary.NativeEndian.PutUint64(dst[16:], binary.NativeEndian.Uint64(squares[16:])|base)
	binary.NativeEndian.PutUint64(dst[24:], binary.NativeEndian.Uint64(squares[24:])|base)
}

// pawnDrops takes the squares in runs of eight from the lowest, which is
// nearly always a file at a time.
func pawnDrops(o output, target board.Set) output {
	word, start := target.Lo&board.LoOwn, uint64(0)
	for range 2 {
		for word != 0 {
			bit := uint64(bits.TrailingZeros64(word)) & 63
			o = o.row(&rows[board.File][word>>bit&255], (board.DropFlag|uint64(shogi.Pawn)<<board.FromShift+start+bit)*inLanes)
			word &^= 255 << bit
		}
		word, start = target.Hi&board.HiOwn, board.HiStart
	}
	return o
}
