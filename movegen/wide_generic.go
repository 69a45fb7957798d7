package movegen

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// widen adds the pieces to n board moves that stand narrow at the front of out.
// It goes by fours from the last, so that none is overwritten before it is read.
func widen(b *board.Board, out *buffer32, n uint) {
	const flagToPiece = 4 // takes the promotion flag to the piece's own
	narrow := (*buffer)(unsafe.Pointer(out))
	withPiece := func(m uint32) shogi.Move32 {
		return shogi.Move32(m | uint32(b.Squares[m>>board.FromShift&127])<<16 | m&board.PromoteFlag<<flagToPiece)
	}
	for i := int(n&1023+3)&^3 - 4; i >= 0; i -= 4 {
		from, to := (*[4]shogi.Move)(narrow[i:]), (*[4]shogi.Move32)(out[i:])
		to[0], to[1], to[2], to[3] = withPiece(uint32(from[0])), withPiece(uint32(from[1])), withPiece(uint32(from[2])), withPiece(uint32(from[3]))
	}
}

// wideDrops is drops for a list of Move32 that has n moves.
func (g *generator) wideDrops(out *buffer32, n uint, target board.Set) uint64 {
	hand := g.b.Hands[g.us&1]
	types := uint32(hand+board.HandCarry) & board.HandTypes
	if g.checks != nil {
		for ; types != 0; types &= types - 1 {
			n = wideDropsOn(out, n, g.wideBase(lowestType(types)), g.checks.squares[lowestType(types)].And(target))
		}
	} else if types != 0 {
		n = g.widePieceDrops(out, n, types, target)
	}
	if hand&board.PawnsInHand == 0 {
		return uint64(n)
	}
	target = target.And(g.b.PawnFiles(g.us))
	base, check := g.wideBase(int(shogi.Pawn)), target.And(g.b.View(g.us^1).Front)
	if g.checks == nil {
		n = wideDropsOn(out, n, base, target.Xor(check))
	}
	if !check.Any() {
		return uint64(n)
	}
	return uint64(wideDropsOn(out, n, base, check)) | board.LastIsPawnCheck
}

// wideBase is the drop of a type on square 0.
func (g *generator) wideBase(t int) shogi.Move32 {
	return shogi.Move32(board.DropFlag | t<<board.FromShift | (int(g.us)<<4|t)<<16)
}

// wideDropsOn takes the squares in runs of eight, as pawnDrops does.
func wideDropsOn(out *buffer32, n uint, base shogi.Move32, squares board.Set) uint {
	word, start := squares.Lo&board.LoOwn, base
	for range 2 {
		for word != 0 {
			bit := uint(bits.TrailingZeros64(word)) & 63
			run, first, to := word>>bit&255, start+shogi.Move32(bit), (*[8]shogi.Move32)(out[n&1023:])
			offsets := &board.T.Rows[board.File][run]
			drop := func(i int) shogi.Move32 { return first + shogi.Move32(offsets[i]) }
			to[0], to[1], to[2], to[3] = first, drop(1), drop(2), drop(3)
			to[4], to[5], to[6], to[7] = drop(4), drop(5), drop(6), drop(7)
			n += uint(board.T.Advance[0][run])
			word &^= 255 << bit
		}
		word, start = squares.Hi&board.HiOwn, base+board.HiStart
	}
	return n
}

func (g *generator) widePieceDrops(out *buffer32, n uint, types uint32, target board.Set) uint {
	var squares dropSquares
	var lens dropLengths
	squares.fill(&lens, g.us, target)
	// Out of check, one length serves nearly all games, and so is predicted.
	length := lens[shogi.Silver]
	if length > 8 {
		length = max(length, 56)
	}
	for ; types != 0; types &= types - 1 {
		t := lowestType(types)
		base, dst := g.wideBase(t), (*[96]shogi.Move32)(out[n&1023:])
		for i := uint(0); i < length && i <= 80; i += 8 {
			from, to := (*[16]byte)(squares[2*i:]), (*[8]shogi.Move32)(dst[i:])
			drop := func(j int) shogi.Move32 { return base | shogi.Move32(binary.NativeEndian.Uint16(from[2*j:])) }
			to[0], to[1], to[2], to[3] = drop(0), drop(1), drop(2), drop(3)
			to[4], to[5], to[6], to[7] = drop(4), drop(5), drop(6), drop(7)
		}
		n += lens.of(t)
	}
	return n
}
