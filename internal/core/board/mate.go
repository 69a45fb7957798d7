package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// MateResult is what the first part of [Board.MateInOne], the kernel, gives. It is 0
// if there is no mate, and a move if that mates from next to the king. A greater
// number has the rarer checks that are still to be tried, and the king's escapes.
type MateResult uint64

// The parts of a [MateResult].
const (
	// MateMove is the bits of the move.
	MateMove MateResult = 1<<16 - 1
	// MayDiscover says that a discovered check is to be tried.
	MayDiscover MateResult = Centre << 16
	// FarChecks is the knight's and the distant checks to try, as in a [Windows].
	FarChecks = MateResult(KnightChecks | DistantChecks)
	// EscapesShift is where the nine bits of the escapes start.
	EscapesShift = 32
)

// adjacentMateGeneric is the kernel in Go. Every back end tries the checks in this
// order, and so finds the same mate.
func adjacentMateGeneric(b *Board, risky uint64) MateResult {
	escapes, drops, moves := b.filter()
	if drops|moves == 0 {
		return 0
	}
	s := b.mateSearch(escapes, risky)
	m := s.tryDrops(drops)
	if m == shogi.NoMove {
		m = s.tryMoves(moves)
	}
	rest := MateResult(drops|moves)&FarChecks | MateResult(moves&Centre)*(MayDiscover/Centre)
	if m != shogi.NoMove || rest == 0 {
		return MateResult(m)
	}
	return rest | MateResult(escapes)<<EscapesShift
}

// mateSearch tries the checks that [Board.filter] has left.
type mateSearch struct {
	b        *Board
	us       shogi.Color
	king     uint   // the defender's square
	escapes  uint64 // the squares of the window that the piece moved has to cover
	risky    uint64 // as in a [Survey]
	occupied Set
}

func (b *Board) mateSearch(escapes, risky uint64) mateSearch {
	return mateSearch{b, b.Turn & 1, uint(b.King(b.Turn ^ 1)), escapes, risky, b.Occupied()}
}

// lowest is the square of the lowest bit of a window.
func (s *mateSearch) lowest(window uint64) uint {
	return s.king - WindowCorner + uint(T.Search.Mates.Offsets[bits.TrailingZeros64(window)&63])
}

// tryDrops is the first of some drops next to the king that mates. A pawn is never
// among them, since it may not be dropped to mate.
func (s *mateSearch) tryDrops(drops Windows) shogi.Move {
	for window := drops.squares(); window != 0; window &= window - 1 {
		to := shogi.Move(s.lowest(window))
		for kinds := uint64(drops & (Windows(window&-window) * ByAdjacent)); kinds != 0; kinds &= kinds - 1 {
			if m := T.Search.Mates.Drops[bits.TrailingZeros64(kinds)&63] | to; s.b.Mates(m) && s.isLegal(m) {
				return m
			}
		}
	}
	return shogi.NoMove
}

// tryMoves is the first of some moves to a square next to the king that mates.
func (s *mateSearch) tryMoves(moves Windows) shogi.Move {
	for window := moves.squares(); window != 0; window &= window - 1 {
		to := s.lowest(window)
		if s.isGuarded(to, Set{}) {
			continue
		}
		if m := s.tryPieces(s.b.Attackers(s.us, to, s.occupied), to); m != shogi.NoMove {
			return m
		}
	}
	return shogi.NoMove
}

// isGuarded reports whether a defender, but the king and those ignored, can surely
// move to sq after a single check that neither captures it nor blocks its way.
func (s *mateSearch) isGuarded(sq uint, ignored Set) bool {
	b, them := s.b, s.us^1
	guards := b.Attackers(them, sq, s.occupied).AndNot(T.Square[s.king&127]).AndNot(ignored)
	// Any piece of ours may be the one to move, so none of them breaks a pin.
	return guards.Any() && guards.AndNot(b.Blockers(them, b.Of(them, Side))).Any()
}

// tryPieces tries the direct checks of some pieces that can move to a square.
func (s *mateSearch) tryPieces(pieces Set, to uint) shogi.Move {
	for w := pieces.Walk(); w.More(); w = w.Next() {
		if m := s.tryMove(w.Square(), to, Centre); m != shogi.NoMove {
			return m
		}
	}
	return shogi.NoMove
}

// tryMove tries a move with promotion, and then without. check is Centre if the piece
// itself has to give check, and 0 if the move uncovers one. A piece that could
// not move again needs no test: if it mates so, it has already done so promoted.
func (s *mateSearch) tryMove(from, to uint, check uint64) shogi.Move {
	piece, m := s.b.Squares[from&127], shogi.Move(from<<FromShift|to)
	if zone := &T.Search.Mates.Zone[s.us&1]; T.Search.Mates.Promotion[piece&31]&(zone[from&127]|zone[to&127]) != 0 {
		if m := m | PromoteFlag; s.covers(piece|Promoted, to, check) && s.b.Mates(m) && s.isLegal(m) {
			return m
		}
	}
	if s.covers(piece, to, check) && s.b.Mates(m) && s.isLegal(m) {
		return m
	}
	return shogi.NoMove
}

// covers reports whether a piece on to could attack every escape, and the bits of check.
// It never mates on an escape: nothing can move there, and nothing protects a drop.
func (s *mateSearch) covers(piece shogi.Piece, to uint, check uint64) bool {
	return (s.escapes|check)&^s.b.View(s.us^1).Threat(piece, to).Uncovered() == 0
}

// isLegal reports whether m leaves our own king unattacked.
func (s *mateSearch) isLegal(m shogi.Move) bool {
	return s.risky>>(m>>FromShift&63)&1 == 0 || !s.b.Exposes(m)
}

func drop(t shogi.PieceType, to uint) shogi.Move {
	return DropFlag | shogi.Move(t)<<FromShift | shogi.Move(to)
}
