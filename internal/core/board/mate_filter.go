package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// prospects rules out nearly every mate in one, without looking at a move. It
// returns the enemy king's free squares, and where a drop and a board move might
// still mate. In moves, Centre stands for a discovered check.
//
// It credits the attacker with too much, and so misses no mate: its sliders see
// through its own pieces, any of which may be the one that moves, and the piece
// that moves keeps the attacks that it had. A square that is free even so must be
// taken away by the piece that moves, and if that lands next to the king, some
// other piece must attack it there.
func (b *Board) prospects() (free uint64, drops, moves Fields) {
	us, them := b.Turn&1, b.Turn&1^1
	king := uint(b.Kings[them])
	if king-1 >= shogi.NumSquares {
		return 0, 0, 0
	}
	s, mates := b.ByType(us), &T.Search.Mates
	approach := &mates.Approaches[us][king]
	var once, twice Fields
	squares := b.Squares[approach.First&63:][:64]
	for w := approach.word(s[Side])&approach.Near | approach.word(s[shogi.Knight])&approach.Knights; w != 0; w &= w - 1 {
		bit := uint(bits.TrailingZeros64(w))
		reached := mates.Steps[(bit+uint(approach.Centre))&63][squares[bit&63]&31]
		twice |= once & reached
		once |= reached
	}

	view, theirs := &T.Kings[them][king], b.Of(them, Side)
	walls := view.Window(theirs)
	sliders := s[shogi.Lance].And(view.Lances).
		Or(s[shogi.Bishop].Or(s[shogi.Horse]).And(view.Bishops)).
		Or(s[shogi.Rook].Or(s[shogi.Dragon]).And(view.Rooks))
	for w := sliders.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		piece := b.Squares[sq&127] &^ Promoted // its steps are counted already
		threat := view.Threat(piece, sq)
		reached := Fields(threat.Steps | T.RayAttacks[uint64(threat.Rays)+walls])
		if threat.Outside(sq).And(theirs).Any() {
			reached = 0
		}
		reached *= mates.Landings[piece&31]
		twice |= once & reached
		once |= reached
	}

	onBoard, own := uint64(approach.OnBoard), view.Window(s[Side])
	free = onBoard &^ walls &^ uint64(once)
	empty, closers := Fields(onBoard&^walls&^own), &mates.Closers[us][free&WholeWindow]
	drops = mates.Held[HeldTypes(b.Hands[us])] & (once&empty*PieceFields | KnightBit)
	if b.Hands[them]&Interposers == 0 {
		drops |= empty * DistantField
	}
	moves = twice&Fields(onBoard&^own)*PieceFields | KnightBit
	return free, drops & closers.Drops, once & (moves&closers.Moves | Centre)
}
