package queries

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// allAttackers has no branch: the aimers of both sides, on the squares in sight.
func allAttackers(q query) {
	sight := q.sight(q.Arg("sq"))
	occupied := q.LowWords(q.SplatWord(q.Arg("low"), q.MaxLanes()), q.SplatWord(q.Arg("high"), q.MaxLanes()))
	visible := q.visible(sight, occupied)
	aimers := q.OrWords(q.aimers(sight, isa.Imm(0)), q.aimers(sight, isa.Imm(sideSize)))
	low, high := q.SplitPair(q.AndWords(aimers, visible))
	out := isa.At(q.Arg("out"), 0)
	q.Store(out, low)
	q.Store(out.Plus(8), q.Or(high, q.Shr(low, isa.Imm(board.HiStart))))
}

func unsafeSquare(q query) {
	if isa.BytesOf(q.Machine) != nil {
		unsafeOnRays(q, q.Arg("sq"))
		return
	}
	unsafe := q.Label("unsafe")
	q.jumpIfUnsafe(q.Arg("sq"), unsafe)
	q.Return(isa.Imm(0))
	q.Mark(unsafe)
	q.Return(isa.Imm(1))
}

// unsafeOnRays has no branch. A missing king's square comes out as 127, which is in no ray vector.
func unsafeOnRays(q query, sq isa.Reg) {
	s, us := q.raysOf(sq), q.And(isa.At(q.board, turn).Sized(1), isa.Imm(1))
	s.gather(sq)
	king := q.And(q.Sub(isa.At(q.board, kings).Indexed(us, 1).Sized(1), isa.Imm(1)), isa.Imm(127))
	theirs := s.aimers(q.Mul(q.Xor(us, isa.Imm(1)), raySideSize))
	q.Return(q.Min(s.attackers(theirs, q.Or(s.empty(), s.bit(king))), isa.Imm(1)))
}

// jumpIfUnsafe looks between the square and each aimer. Mostly there is none, or
// one, so that is quicker than working out all the lines.
func (q query) jumpIfUnsafe(sq isa.Reg, unsafe isa.Label) {
	us, safe, next := q.side(), q.Label("safe"), q.Label("next")
	low, high := q.bitboard(q.aimers(q.sight(sq), q.Xor(us, isa.Imm(sideSize))))
	q.JumpIfZero(q.Or(low, high), safe)
	lines, occupied := q.lines(sq), q.occupied(isa.At(q.board, sets+int(shogi.King)*setSize).Indexed(us, 1))
	q.Mark(next)
	q.JumpIfZero(q.shield(lines, q.pop(low, high), occupied), unsafe)
	q.JumpIfNotZero(q.Or(low, high), next)
	q.Mark(safe)
}
