package main

import (
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

// A ranked move is a score, the move's place in its list, and the 21 bits of a
// Move32. So the greatest is the best, and says where it is.
type ranked int64

const (
	taken = ranked(math.MinInt64) // in the place of a move that has been handed out
	late  = -1 << 24              // added to the score of a losing capture
)

func rank(m shogi.Move32, place, score int) ranked {
	return ranked(score)<<32 | ranked(place)<<21 | ranked(m)
}

func (r ranked) move() shogi.Move32 { return shogi.Move32(r & (1<<21 - 1)) }
func (r ranked) place() int         { return int(uint32(r) >> 21) }
func (r ranked) score() int         { return int(r >> 32) }

// greatest finds the best of the moves, four at a time. Few
// are ever asked for, so this beats sorting.
//
// Inlined, its calls of max would become branches, which are mispredicted.
//
//go:noinline
func greatest(moves []ranked) ranked {
	a, b, c, d := taken, taken, taken, taken
	for ; len(moves) >= 4; moves = moves[4:] {
		a, b, c, d = max(a, moves[0]), max(b, moves[1]), max(c, moves[2]), max(d, moves[3])
	}
	for _, m := range moves {
		a = max(a, m)
	}
	return max(a, b, c, d)
}

type stage uint8

const (
	tryHint stage = iota
	listNoisy
	pickNoisy
	listQuiets
	pickRest
)

// picker hands out a node's candidates, likeliest first. A stage is generated only
// when the search asks for more, which after a cut-off it does not.
//
// Noisy moves are captures and pawn promotions, or in check all evasions.
type picker struct {
	hint       shogi.Move // from the table, to try first
	killer     shogi.Move // once it has been handed out
	stage      stage
	onlyNoisy  bool // good or bad
	onlyChecks bool // of the quiet moves
	skipQuiets bool // the search may set it at any time
	noisy, all int  // how many moves frame.ranked has
}

// next returns the next candidate, or 0 after the last.
func (w *worker) next(f *frame, p *picker) shogi.Move32 {
	switch p.stage {
	case tryHint:
		p.stage = listNoisy
		if p.hint != shogi.NoMove && w.pos.IsPseudoLegal(p.hint) {
			return w.pos.Move32(p.hint)
		}
		fallthrough
	case listNoisy:
		p.stage, p.noisy = pickNoisy, w.rankNoisy(f)
		fallthrough
	case pickNoisy:
		final := p.onlyNoisy || f.inCheck
		for best := greatest(f.ranked[:p.noisy]); best.score() > late/2; best = greatest(f.ranked[:p.noisy]) {
			f.ranked[best.place()] = taken
			if m := best.move(); m.Move() != p.hint {
				if final || w.wins(m, -best.score()/goodCaptureDivisor) {
					return m
				}
				f.ranked[best.place()] = best + late<<32
			}
		}
		if final {
			return 0
		}
		p.stage = listQuiets
		if k := f.killer; k != shogi.NoMove && k != p.hint && !p.skipQuiets && !p.onlyChecks && w.pos.Piece(k.To()) == shogi.NoPiece && w.pos.IsPseudoLegal(k) {
			if m := w.pos.Move32(k); !promotesPawn(m) {
				p.killer = k
				return m
			}
		}
		fallthrough
	case listQuiets:
		if p.stage, p.all = pickRest, p.noisy; !p.skipQuiets {
			p.all += w.rankQuiets(f, p)
		}
	}
	if p.skipQuiets {
		p.all = p.noisy
	}
	for best := greatest(f.ranked[:p.all]); best != taken; best = greatest(f.ranked[:p.all]) {
		f.ranked[best.place()] = taken
		if m := best.move(); m.Move() != p.hint && m.Move() != p.killer {
			return m
		}
	}
	return 0
}

func promotesPawn(m shogi.Move32) bool { return m.IsPromotion() && m.Piece().Type() == shogi.ProPawn }

// rankNoisy lists the captures and pawn promotions, by victim and history, or in
// check the evasions. It returns their number.
func (w *worker) rankNoisy(f *frame) int {
	mode := movegen.CapturePlusPro
	if f.inCheck {
		mode = movegen.Evasions
	}
	movegen.Generate32With(&f.info, mode, &w.list)
	for i, m := range w.list.Moves() {
		victim := w.victim(m)
		score := victimWeight*int(exchangeValues[victim&15]) + int(*w.captureStat(m, victim))
		if victim == shogi.NoPieceType {
			score = w.quietScore(f, m)/4 + when(f.inCheck, -4*statLimit)
		}
		f.ranked[i] = rank(m, i, score)
	}
	return w.list.Len()
}

// rankQuiets lists the other moves after those, by history. It returns their number.
func (w *worker) rankQuiets(f *frame, p *picker) int {
	movegen.Generate32With(&f.info, movegen.QuietChecks, &w.checks)
	if p.onlyChecks {
		n := 0
		for _, m := range w.checks.Moves() {
			f.ranked[p.noisy+n] = rank(m, p.noisy+n, w.quietScore(f, m))
			n += when(!promotesPawn(m), 1)
		}
		return n
	}
	// Checks that lose nothing come early. They are few, so they are marked by slot.
	for _, m := range w.checks.Moves() {
		w.marks[slot(m)] = stat(when(w.wins(m, 0), checkBonus))
	}
	movegen.Generate32With(&f.info, movegen.QuietsProMinus, &w.list)
	quiet := &w.history.quiet[w.pos.Turn()&1]
	one, two, four := w.after(f.back[1]), w.after(f.back[2]), w.after(f.back[4])
	out := f.ranked[p.noisy:][:w.list.Len()]
	for i, m := range w.list.Moves() {
		s := slot(m)
		score := int(quiet[m.Move()]) + int(one[s]) + int(two[s]) + int(four[s]) + int(w.marks[s])
		out[i] = rank(m, p.noisy+i, score)
	}
	for _, m := range w.checks.Moves() {
		w.marks[slot(m)] = 0
	}
	return len(out)
}
