package bench

import (
	"slices"
	"strings"
	"sync"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// games is the positions of the corpus, which the short workloads share.
type games struct {
	all, inCheck, notInCheck []*position.Position
	moves                    [][]shogi.Move // every legal move of each of all
	moveCount                uint64
}

// newGames returns a function that loads the corpus when it is first called.
func newGames(sfens []string) func() *games {
	return sync.OnceValue(func() *games {
		g := &games{all: parseAll(sfens)}
		for _, pos := range g.all {
			if pos.InCheck() {
				g.inCheck = append(g.inCheck, pos)
			} else {
				g.notInCheck = append(g.notInCheck, pos)
			}
			moves := slices.Collect(movegen.Moves(pos, movegen.LegalAll))
			g.moves = append(g.moves, moves)
			g.moveCount += uint64(len(moves))
		}
		return g
	})
}

// positionsFor returns the positions in which an engine would ask for mode.
// Most engines cannot generate captures, quiets or checks while in check.
func (g *games) positionsFor(mode movegen.Mode) []*position.Position {
	switch strings.TrimSuffix(mode.String(), "-all") {
	case "legal":
		return g.all
	case "evasions", "legal-evasions":
		return g.inCheck
	}
	return g.notInCheck
}

// recaptureSquare, 5e, stands in for the last move, which the corpus lacks.
const recaptureSquare shogi.Square = 40

func generateWorkloads(load func() *games) []workload {
	var all []workload
	add := func(name string, prepare func() job) {
		all = append(all, workload{name: "generate/" + name, unit: "position", prepare: prepare})
	}
	for _, mode := range movegen.Modes() {
		add(mode.String(), func() job { return generateJob(load().positionsFor(mode), mode) })
	}
	add("legal-all/move32", func() job { return generate32Job(load().all) })
	add("legal-all/count", func() job { return countJob(load().all) })
	return all
}

func generateJob(positions []*position.Position, mode movegen.Mode) job {
	if mode == movegen.Recaptures || mode == movegen.RecapturesAll {
		mode = mode.To(recaptureSquare)
	}
	list := new(movegen.List)
	return job{
		items: uint64(len(positions)),
		pass: quick(func() {
			for _, pos := range positions {
				movegen.Generate(pos, mode, list)
			}
		}),
		outputs: func(emit func(uint64)) {
			for _, pos := range positions {
				movegen.Generate(pos, mode, list)
				emitAll(emit, list.Moves())
			}
		},
	}
}

func generate32Job(positions []*position.Position) job {
	list := new(movegen.List32)
	return job{
		items: uint64(len(positions)),
		pass: quick(func() {
			for _, pos := range positions {
				movegen.Generate32(pos, movegen.LegalAll, list)
			}
		}),
		outputs: func(emit func(uint64)) {
			for _, pos := range positions {
				movegen.Generate32(pos, movegen.LegalAll, list)
				emitAll(emit, list.Moves())
			}
		},
	}
}

func countJob(positions []*position.Position) job {
	counts := make([]uint16, len(positions))
	return job{
		items: uint64(len(positions)),
		pass: quick(func() {
			for i, pos := range positions {
				counts[i] = uint16(movegen.Count(pos, movegen.LegalAll))
			}
		}),
		outputs: func(emit func(uint64)) {
			emitAll(emit, counts)
			clear(counts)
		},
	}
}

func emitAll[T ~uint16 | ~uint32](emit func(uint64), values []T) {
	for _, v := range values {
		emit(uint64(v))
	}
}

func positionWorkloads(load func() *games) []workload {
	return []workload{
		{name: "position/do-undo", unit: "move", prepare: func() job { return doUndoJob(load()) }},
		{name: "position/gives-check", unit: "move", prepare: func() job { return givesCheckJob(load(), true) }},
		{name: "position/gives-check-with-info", unit: "move", prepare: func() job { return givesCheckJob(load(), false) }},
	}
}

// doUndoJob outputs what each move changes, after making it and again after
// unmaking it.
func doUndoJob(g *games) job {
	return job{
		items: g.moveCount,
		pass: quick(func() {
			for i, pos := range g.all {
				for _, m := range g.moves[i] {
					pos.Do(m)
					pos.Undo()
				}
			}
		}),
		outputs: func(emit func(uint64)) {
			for i, pos := range g.all {
				us := pos.Turn()
				for _, m := range g.moves[i] {
					pos.Do(m)
					emit(effect(pos.Piece(m.To()), pos.Occupied().Count(), pos.Hand(us)))
					pos.Undo()
					emit(effect(pos.Piece(m.To()), pos.Occupied().Count(), pos.Hand(us)))
				}
			}
		},
	}
}

// effect packs the piece on a move's destination, the number of pieces on the
// board and the mover's hand. It is odd so that squaring loses no high bit.
func effect(piece shogi.Piece, pieces int, hand shogi.Hand) uint64 {
	return 1 | uint64(piece)<<1 | uint64(pieces)<<8 | uint64(hand)<<16
}

// givesCheckJob outputs the moves that give check. Unless it is known
// beforehand, its time includes one CheckInfo a position.
func givesCheckJob(g *games, known bool) job {
	infos := make([]position.CheckInfo, len(g.all))
	for i, pos := range g.all {
		infos[i] = pos.CheckInfo()
	}
	counted, fresh := 0, new(position.CheckInfo)
	return job{
		items: g.moveCount,
		pass: quick(func() {
			counted = 0
			for i, pos := range g.all {
				if known {
					counted += countChecks(g.moves[i], &infos[i])
				} else {
					fresh.Reset(pos)
					counted += countChecks(g.moves[i], fresh)
				}
			}
		}),
		// The pass only counts, so it decides how many of the checks are output.
		outputs: func(emit func(uint64)) {
			checks := make([]shogi.Move, 0, g.moveCount)
			for i, pos := range g.all {
				info := pos.CheckInfo()
				for _, m := range g.moves[i] {
					if info.GivesCheck(m) {
						checks = append(checks, m)
					}
				}
			}
			emitAll(emit, checks[:counted])
			counted = 0
		},
	}
}

// countChecks is kept apart so that its loop has the registers to itself.
//
//go:noinline
func countChecks(moves []shogi.Move, info *position.CheckInfo) (n int) {
	for _, m := range moves {
		if info.GivesCheck(m) {
			n++
		}
	}
	return n
}
