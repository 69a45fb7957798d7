package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// interposers is the types that can be dropped on any empty square.
var interposers = HandMask[shogi.Silver] | HandMask[shogi.Bishop] | HandMask[shogi.Rook] | HandMask[shogi.Gold]

// prospects rules out nearly every mate in one, without looking at a move. It
// returns the enemy king's free squares, and where a drop and a board move might
// still mate. In moves, Centre stands for a discovered check.
//
// It credits the attacker with too much, and so misses no mate: its sliders see
// through its own pieces, any of which may be the one that moves, and the piece
// that moves keeps the attacks that it had. A square that is free even so must be
// taken away by the piece that moves, and if that lands next to the king, some
// other piece must attack it there.
func (b *Board) prospects() (free uint64, drops, moves fields) {
	us, them := b.Turn&1, b.Turn&1^1
	king := uint(b.Kings[them])
	if king-1 >= shogi.NumSquares {
		return 0, 0, 0
	}
	s, approach, steps := b.sets(us), &mateTables.kings[us][king], &mateTables.steps[us]
	var once, twice fields
	squares := b.Squares[approach.first&63:][:64]
	for w := s[Side].word(approach.first)&approach.near | s[shogi.Knight].word(approach.first)&approach.knights; w != 0; w &= w - 1 {
		bit := uint(bits.TrailingZeros64(w))
		reached := steps[(bit+approach.centre)&63][squares[bit&63]&15]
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
		reached := fields(threat.Steps | T.Shade[uint64(threat.Shade)+walls])
		if threat.Outside(sq).And(theirs).Any() {
			reached = 0
		}
		reached *= mateTables.landings[piece&15]
		twice |= once & reached
		once |= reached
	}

	onBoard, own := view.Window(Set{LoAll, HiAll}), view.Window(s[Side])
	free = onBoard &^ walls &^ uint64(once)
	empty, closers := fields(onBoard&^walls&^own), &mateTables.closers[us][free&wholeWindow]
	drops = mateTables.held[heldTypes(b.Hands[us])] & (once&empty*pieceFields | knightBit)
	if b.Hands[them]&interposers == 0 {
		drops |= empty * distantField
	}
	moves = twice&fields(onBoard&^own)*pieceFields | knightBit
	return free, drops & closers.drops, once & (moves&closers.moves | Centre)
}

// MayMate reports false only if no move of the mover's mates.
func (b *Board) MayMate() bool {
	_, drops, moves := b.prospects()
	return drops|moves != 0
}
