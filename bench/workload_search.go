package bench

import (
	"cmp"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// searchWorkloads time, one at a time, the questions that the search walk asks.
func searchWorkloads(load func() *games) []workload {
	each := func(name string, prepare func() job) workload {
		return workload{name: "position/" + name, unit: "position", prepare: prepare}
	}
	return []workload{
		each("mate-in-one", func() job { return mateInOneJob(load().all) }),
		{name: "position/exchange", unit: "move", prepare: func() job { return exchangeJob(load()) }},
		each("in-check", func() job { return inCheckJob(load().all) }),
		each("check-info", func() job { return checkInfoJob(load().all) }),
		each("repetition", func() job { return repetitionJob(load().wandered(), (*position.Position).Repetition) }),
		each("repetition-within", func() job {
			return repetitionJob(load().wandered(), func(pos *position.Position) shogi.RepetitionState {
				return pos.RepetitionWithin(repetitionPlies)
			})
		}),
	}
}

// yesOrNoJob outputs the number, from 1, of each of n questions that ask
// answers with true.
func yesOrNoJob(n int, ask func(answers []bool)) job {
	answers := make([]bool, n)
	return job{
		items: uint64(n),
		pass:  quick(func() { ask(answers) }),
		outputs: func(emit func(uint64)) {
			for i, yes := range answers {
				if yes {
					emit(uint64(i + 1))
				}
			}
			clear(answers)
		},
	}
}

// mateInOneJob leaves out the mating move, since any of several will do.
func mateInOneJob(positions []*position.Position) job {
	return yesOrNoJob(len(positions), func(answers []bool) {
		for i, pos := range positions {
			_, answers[i] = movegen.MateInOne(pos)
		}
	})
}

func inCheckJob(positions []*position.Position) job {
	return yesOrNoJob(len(positions), func(answers []bool) {
		for i, pos := range positions {
			answers[i] = pos.InCheck()
		}
	})
}

// exchangeJob asks of each legal capture, in the order of their values, whether
// it loses nothing.
func exchangeJob(g *games) job {
	type capture struct {
		pos  *position.Position
		move shogi.Move
	}
	var captures []capture
	for i, pos := range g.all {
		for _, m := range slices.Sorted(slices.Values(g.moves[i])) {
			if pos.Piece(m.To()) != shogi.NoPiece {
				captures = append(captures, capture{pos, m})
			}
		}
	}
	return yesOrNoJob(len(captures), func(answers []bool) {
		for i, c := range captures {
			answers[i] = c.pos.ExchangeAtLeast(c.move, 0, &exchangeValues)
		}
	})
}

// checkInfoJob outputs the pinned pieces, the discoverers and each type's check
// squares, with the squares numbered on from set to set.
func checkInfoJob(positions []*position.Position) job {
	infos := make([]position.CheckInfo, len(positions))
	return job{
		items: uint64(len(positions)),
		pass: quick(func() {
			for i, pos := range positions {
				infos[i] = pos.CheckInfo()
			}
		}),
		outputs: func(emit func(uint64)) {
			var first uint64
			emitSet := func(set bitboard.Bitboard) {
				for sq := range set.Squares() {
					emit(first + uint64(sq))
				}
				first += shogi.NumSquares
			}
			for i := range infos {
				emitSet(infos[i].Pinned())
				emitSet(infos[i].Discoverers())
				for t := shogi.Pawn; t <= shogi.Dragon; t++ {
					emitSet(infos[i].CheckSquares(t))
				}
			}
			start := position.Start().CheckInfo() // unlike the zero value, it can be asked
			for i := range infos {
				infos[i] = start
			}
		},
	}
}

// repetitionJob outputs each position's number, from 1, times its state.
func repetitionJob(positions []*position.Position, judge func(*position.Position) shogi.RepetitionState) job {
	states := make([]shogi.RepetitionState, len(positions))
	return job{
		items: uint64(len(positions)),
		pass: quick(func() {
			for i, pos := range positions {
				states[i] = judge(pos)
			}
		}),
		outputs: func(emit func(uint64)) {
			for i, state := range states {
				emit(uint64(i+1) * uint64(state))
			}
			clear(states)
		},
	}
}

// wanderPlies is the length of the histories that the repetition workloads search.
const wanderPlies = 20

// wandered returns a copy of each position with up to wanderPlies moves made,
// since the corpus has no histories.
func (g *games) wandered() []*position.Position {
	positions := make([]*position.Position, len(g.all))
	var list movegen.List
	for i, start := range g.all {
		pos := start.Clone()
		for range wanderPlies {
			if movegen.Generate(pos, movegen.LegalAll, &list); list.Len() == 0 {
				break
			}
			pos.Do(wander(i, pos.History(), list.Moves()))
		}
		positions[i] = pos
	}
	return positions
}

// wander picks the next move of the i-th history, whatever the order of legal.
// In one history in four the players take back their last moves when they can,
// and so repeat positions. Otherwise the move with the least hash is played.
func wander(i int, history, legal []shogi.Move) shogi.Move {
	if n := len(history); i%4 == 0 && n >= 2 && !history[n-2].IsDrop() {
		if back := shogi.NewMove(history[n-2].To(), history[n-2].From()); slices.Contains(legal, back) {
			return back
		}
	}
	seed := path(i).then(shogi.Move(len(history)))
	return slices.MinFunc(legal, func(a, b shogi.Move) int { return cmp.Compare(seed.then(a), seed.then(b)) })
}
