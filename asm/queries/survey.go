package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// survey is surveyGeneric.
func survey(q query) {
	var s board.Survey
	out, us := q.Arg("s"), q.And(isa.At(q.board, turn).Sized(1), isa.Imm(1))
	field := func(offset uintptr) isa.Mem { return isa.At(out, int(offset)) }
	side, black := q.Mul(us, isa.Imm(sideSize)), isa.At(q.board, sets+int(board.Side)*setSize)
	occupied := q.OrWords(q.SplatPair(black, q.MaxLanes()), q.SplatPair(black.Plus(sideSize), q.MaxLanes()))
	ours, answers := black.Indexed(side, 1), field(unsafe.Offsetof(s.Answers))
	delicate := field(unsafe.Offsetof(s.Delicate))
	q.StoreLanes(answers, q.LoadLanes(isa.At(q.tables, squareSets+board.Anywhere*setSize), setLanes))

	// shields adds to blockers each piece of ours that alone keeps an aimer off a
	// king. It calls open for an aimer with nothing before it.
	shields := func(king, attacker isa.Reg, blockers isa.Mem, open func(line isa.Vec, from isa.Reg), found func()) {
		next, done, shielded := q.Label("aimer"), q.Label("done"), q.Label("shielded")
		from := q.eachAimer(king, attacker, next, done)
		line := q.LoadLanes(isa.At(q.lines(king), between).Indexed(q.Add(from, from), setSize/2), setLanes)
		shield := q.AndWords(line, q.FirstPair(occupied))
		// As in Set.Several, no two squares of a line are folded onto one bit.
		shieldLow, shieldHigh := q.bitboard(shield)
		folded := q.Or(shieldLow, q.Add(shieldHigh, shieldHigh))
		q.JumpIfNotZero(q.ClearLowest(folded), next)
		if open != nil {
			q.JumpIfNotZero(folded, shielded)
			open(line, from)
			q.Jump(next)
			q.Mark(shielded)
		}
		q.StoreLanes(blockers, q.OrWords(q.AndWords(shield, ours), blockers))
		found()
		q.Jump(next)
		q.Mark(done)
	}
	// withKing runs body on the square of c's king, if it has one.
	withKing := func(c isa.Reg, body func(king isa.Reg)) {
		entry, missing := q.Load(isa.At(q.board, kings).Indexed(c, 1).Sized(1)), q.Label("noKing")
		q.JumpIfZero(entry, missing)
		body(q.Sub(entry, isa.Imm(1)))
		q.Mark(missing)
	}

	q.Comment("The checks and pins on our king")
	withKing(us, func(king isa.Reg) {
		pinned := field(unsafe.Offsetof(s.Pinned))
		q.Store(delicate, q.Shl(isa.Imm(1), q.And(king, isa.Imm(63))))
		shields(king, q.Xor(us, isa.Imm(1)), pinned, func(line isa.Vec, from isa.Reg) {
			q.StoreLanes(answers, q.AndWords(q.OrWords(line, q.square(from)), answers))
			q.Store(field(unsafe.Offsetof(s.InCheck)).Sized(1), isa.Imm(1))
			q.Store(delicate, isa.Imm(board.AnyOrigin))
		}, func() {
			high := q.Load(pinned.Plus(8))
			folded := q.Or(q.Shl(high, isa.Imm(board.HiStart)), q.Shr(high, isa.Imm(64-board.HiStart)))
			q.Store(delicate, q.Or(q.Or(folded, pinned), delicate))
		})
	})

	q.Comment("The posts and the discoverers against their king")
	them := q.Xor(us, isa.Imm(1))
	withKing(them, func(king isa.Reg) {
		sight, discoverers := q.sight(king), field(unsafe.Offsetof(s.Discoverers))
		const size, perColor = len(board.T.Search.Posts[0][0]), len(board.T.Search.Posts[0])
		entry := q.Add(q.Mul(q.Add(q.Mul(them, isa.Imm(perColor)), king), isa.Imm(size)), q.tables)
		posts := isa.At(entry, int(unsafe.Offsetof(board.T.Search)+unsafe.Offsetof(board.T.Search.Posts))+size)
		visible := q.visible(sight, occupied)
		q.StoreLanes(field(unsafe.Offsetof(s.Sight)), visible)
		low, high := q.SplitPair(visible)
		sq := 0
		for _, word := range []isa.Reg{q.Or(low, q.Shl(high, isa.Imm(board.HiStart))), q.Shr(high, isa.Imm(64-board.HiStart))} {
			for mask := range q.SpreadBits(word, min(64, size-sq), 1) {
				q.StoreLanes(field(unsafe.Offsetof(s.Posts)).Plus(sq), q.AndWords(mask, posts.Plus(sq)))
				sq += 2 * mask.Lanes()
			}
		}
		shields(king, us, discoverers, nil, func() {
			q.Store(field(unsafe.Offsetof(s.Discovers)).Sized(1), q.Min(q.Or(discoverers, discoverers.Plus(8)), isa.Imm(1)))
		})
	})
}

// eachAimer starts a loop, at next, over the pieces of the colour c that aim at sq,
// and returns the square of each. It may leave out any behind two pieces or more.
func (q query) eachAimer(sq, c isa.Reg, next, done isa.Label) isa.Reg {
	if isa.BytesOf(q.Machine) == nil {
		low, high := q.bitboard(q.aimers(q.sight(sq), q.Mul(c, isa.Imm(sideSize))))
		q.Mark(next)
		q.JumpIfZero(q.Or(low, high), done)
		return q.pop(low, high)
	}
	s := q.raysOf(sq)
	s.gather(sq)
	empty := s.empty()
	left := q.And(s.inSight(q.Or(s.inSight(empty), empty)), s.aimers(q.Mul(c, raySideSize)))
	q.Mark(next)
	q.JumpIfZero(left, done)
	from := s.squareAt(q.Lowest(left))
	q.Set(left, q.ClearLowest(left))
	return from
}
