package perft

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// replies counts the replies to all the moves of one position without making
// most of them.
//
// It counts once as if the mover passed. A quiet move then changes that number
// in three ways that add up: the square it leaves takes drops and lets sliders
// through, the square it fills does the opposite, and the piece guards other
// squares around the enemy king. Any move that could do more (a capture, a
// check, a change of pins, a bearing on pawn-drop mate) is made and counted.
type replies struct {
	b        *board.Board
	occupied board.Set
	// king is the enemy king's view. exits is the part of its window that its
	// own side leaves free, and once and twice what we attack that often.
	king               *board.KingView
	exits, once, twice uint64
	// pawnSquares is where the enemy could drop a pawn if the square were empty.
	pawnSquares board.Set
	squares
}

// squares is what is known of each square; 128 entries spare bounds checks.
type squares struct {
	// weight is the replies lost by filling an empty square, or gained by
	// emptying an occupied one.
	weight [128]uint8
	// guards is what our piece on the square attacks in the king's window.
	guards [128]uint16
	// rays has a bit for each enemy ray that reaches the square, or would
	// without one piece of ours, and the bit delicate.
	rays [128]uint32
}

// delicate marks a square whose change may do more than its weight says.
const delicate = 1 << 31

// count is the number of legal replies to moves, which are the legal moves of pos.
func (r *replies) count(pos *position.Position, moves []shogi.Move) uint64 {
	r.b = board.Of(pos)
	n := 0
	if !r.prepare() {
		for _, m := range moves {
			n += countAfter(pos, m)
		}
		return uint64(n)
	}
	b, king := r.b, r.king
	threats := board.T.Threats[king.Origin:]
	base := countAfter(pos, shogi.NullMove) - r.kingMoves(r.once)
	for _, m := range moves {
		to, piece := uint(m&127), b.Moved(m)
		from, count, danger := uint(board.Nowhere), base-int(r.weight[to]), r.once
		rays := r.rays[to]
		if m&board.DropFlag == 0 {
			from = uint(m >> board.FromShift & 127)
			count += int(r.weight[from])
			danger = danger&^uint64(r.guards[from]) | r.twice
			// Two changes to one ray do not add up.
			if rays&r.rays[from] != 0 || r.rays[from] >= delicate || b.Squares[to] != shogi.NoPiece ||
				piece.Type() == shogi.King && board.T.Kings[b.Turn&1][to+1].Front.And(r.pawnSquares).Any() {
				rays = delicate
			}
		}
		threat := &threats[board.T.Coord[to]+uint64(piece)]
		if danger |= uint64(threat.Steps); threat.Shade != 0 {
			danger |= r.slide(threat, from, to)
		}
		if rays >= delicate || danger&board.Centre != 0 {
			n += countAfter(pos, m)
		} else {
			n += count + r.kingMoves(danger)
		}
	}
	return uint64(n)
}

func countAfter(pos *position.Position, m shogi.Move) int {
	pos.Do(m)
	n := movegen.Count(pos, movegen.LegalAll)
	pos.Undo()
	return n
}

func (r *replies) kingMoves(danger uint64) int {
	return int(board.T.Advance[0][r.exits&^danger&511])
}

// slide is what a slider that has just moved attacks in the king's window. A
// pin is reported as a check, since both have to be counted in full.
func (r *replies) slide(threat *board.Threat, from, to uint) uint64 {
	b, occupied := r.b, r.occupied.AndNot(board.T.Square[from&127])
	if threat.Aligned != 0 {
		shield := board.Between(uint(b.King(b.Turn^1)), to).And(occupied)
		if !shield.Several() && !shield.And(b.Of(b.Turn, board.Side)).Any() {
			return board.Centre
		}
	}
	if threat.Outside(to).And(occupied).Any() {
		return 0
	}
	return uint64(board.T.Shade[uint64(threat.Shade)+r.king.Window(occupied)])
}

// prepare fills r, or reports that every move has to be made.
func (r *replies) prepare() bool {
	b := r.b
	us, them := b.Turn&1, b.Turn&1^1
	r.occupied, r.king, r.pawnSquares = b.Occupied(), b.View(them), board.Set{}
	if b.Kings[them] == 0 || b.Checkers(us).Any() {
		return false
	}
	if b.Hands[them]&board.PawnsInHand != 0 {
		r.pawnSquares = b.PawnFiles(them)
	}
	clear(r.guards[:shogi.NumSquares])
	clear(r.rays[:shogi.NumSquares])
	r.weighDrops(them)
	pinned := r.weighGuards(them)
	unblocking := r.weighRays(them, pinned)

	front := b.View(us).Front
	return !front.And(r.pawnSquares).AndNot(b.Of(them, board.Side)).Any() || r.ruleOutPawnMate(front, unblocking)
}

func (r *replies) markDelicate(s board.Set) {
	for w := s.Walk(); w.More(); w = w.Next() {
		r.rays[w.Square()&127] |= delicate
	}
}

// weighGuards finds what our pieces do to the enemy king's window, marks the
// squares on which our sliders' part in that depends, and returns the enemy's
// pinned pieces.
func (r *replies) weighGuards(them shogi.Color) (pinned board.Set) {
	b, king := r.b, uint(r.b.King(them))
	window := r.king.Window(r.occupied)
	r.exits, r.once, r.twice = r.king.Window(b.Of(them, board.Side).Not()), 0, 0
	var marked board.Set
	for w := b.Near(them).Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		threat := r.king.Threat(b.Squares[sq&127], sq)
		if threat.Aligned != 0 {
			between := board.Between(king, sq)
			shield := between.And(r.occupied)
			if theirs := shield.And(b.Of(them, board.Side)); !shield.Several() {
				pinned = pinned.Or(theirs)
				marked = marked.Or(between).Or(board.T.Square[sq&127])
			} else if shield.Count() == 2 {
				marked = marked.Or(shield)
			}
		}
		outside := threat.Outside(sq)
		if blockers := outside.And(r.occupied); blockers.Any() {
			if !blockers.Several() {
				marked = marked.Or(blockers)
			}
			continue
		}
		if threat.Shade != 0 {
			reach := board.Attacks(b.Squares[sq&127], sq, r.occupied)
			marked = marked.Or(outside).Or(reach.And(board.T.StepAttacks[king+1][shogi.King]))
		}
		guards := threat.Steps | board.T.Shade[uint64(threat.Shade)+window]
		r.guards[sq&127] = guards
		r.twice |= r.once & uint64(guards)
		r.once |= uint64(guards)
	}
	r.markDelicate(marked)
	return pinned
}

// ruleOutPawnMate reports whether our king could get away from a pawn dropped
// on front, and marks the squares whose change could put that in doubt. Other
// moves give the enemy no new attack and leave our king a way out.
func (r *replies) ruleOutPawnMate(front, unblocking board.Set) bool {
	b, view := r.b, r.b.View(r.b.Turn)
	var safety board.Safety
	b.KingSafety(b.Turn, r.occupied.Or(front), &safety)
	exits := view.Window(b.Of(b.Turn, board.Side).Not().Or(front)) &^ safety.Danger
	if exits == 0 {
		return false
	}
	r.markDelicate(unblocking)
	if exits&(exits-1) == 0 {
		bit := uint(bits.TrailingZeros64(exits))
		r.rays[(uint(b.King(b.Turn))+bit/3*9+bit%3-10)&127] |= delicate
	}
	return true
}
