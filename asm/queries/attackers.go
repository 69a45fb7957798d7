package queries

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/bitboards"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// allAttackers has no branch: the aimers of both sides, on the squares in sight.
func allAttackers(q query) {
	sight := q.sight(q.Arg("sq"))
	occupied := q.LowWords(q.SplatWord(q.Arg("low"), q.MaxLanes()), q.SplatWord(q.Arg("high"), q.MaxLanes()))
	visible := q.visible(sight, func(lanes int) isa.Vec {
		if lanes == setLanes {
			return q.FirstPair(occupied)
		}
		return occupied
	})
	aimers := q.OrWords(q.aimers(sight, isa.Imm(0)), q.aimers(sight, isa.Imm(sideSize)))
	low, high := q.SplitPair(q.AndWords(aimers, visible))
	out := isa.At(q.Arg("out"), 0)
	q.Store(out, low)
	q.Store(out.Plus(8), q.Or(high, q.Shr(low, isa.Imm(board.HiStart))))
}

// unsafeSquare looks between the square and each aimer. Mostly there is none, or
// one, so that is quicker than working out all the lines.
func unsafeSquare(q query) {
	sq, us := q.Arg("sq"), q.side()
	safe, unsafe, next := q.Label("safe"), q.Label("unsafe"), q.Label("next")
	king := isa.At(q.board, sets+int(shogi.King)*setSize).Indexed(us, 1)
	sight := q.sight(sq)
	aimers := q.aimers(sight, q.Xor(us, isa.Imm(sideSize)))
	low, high := q.bitboard(aimers)
	q.JumpIfZero(q.Or(low, high), safe)
	lines, occupied := q.lines(sq), q.occupied(king)
	q.Mark(next)
	q.JumpIfZero(q.shield(lines, bitboards.PopLowest(q, low, high), occupied), unsafe)
	q.JumpIfNotZero(q.Or(low, high), next)
	q.Mark(safe)
	q.Return(isa.Imm(0))
	q.Mark(unsafe)
	q.Return(isa.Imm(1))
}
