package main

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

// A ranked move has its score above its 32 bits, so the greatest is the best.
type ranked int64

func rank(m shogi.Move32, score int) ranked { return ranked(score)<<32 | ranked(m) }
func (r ranked) move() shogi.Move32         { return shogi.Move32(r) }
func (r ranked) score() int                 { return int(r >> 32) }

type stage uint8

const (
	hintStage stage = iota
	listCaptures
	goodCaptures
	listQuiets
	quiets
	badCaptures
)

// picker hands out a node's candidates, likeliest first. A stage is generated only
// when the search asks for more, which after a cut-off it does not.
type picker struct {
	hint       shogi.Move // from the table, to try first
	stage      stage
	onlyNoisy  bool // captures and pawn promotions, good or bad, or else evasions
	skipQuiets bool // the search may set it at any time
	at, end    int  // the stage's remaining moves in frame.ranked
	bad        int  // frame.ranked starts with so many losing captures, put off until last
}

// next returns the next candidate, or 0 after the last.
func (w *worker) next(f *frame, p *picker) shogi.Move32 {
	for {
		switch p.stage {
		case hintStage:
			p.stage++
			if p.hint != shogi.NoMove && w.pos.IsPseudoLegal(p.hint) {
				return w.pos.Move32(p.hint)
			}
		case listCaptures:
			p.stage++
			p.end = w.rankNoisy(f)
		case listQuiets:
			p.stage++
			if !p.skipQuiets {
				p.end += w.rankQuiets(f, f.ranked[p.end:])
			}
		case goodCaptures, quiets:
			if p.at == p.end || p.stage == quiets && p.skipQuiets {
				if p.onlyNoisy || f.inCheck {
					return 0
				}
				if p.stage++; p.stage == badCaptures {
					p.at = 0
				}
				continue
			}
			best := takeBest(f.ranked[p.at:p.end])
			p.at++
			switch m := best.move(); {
			case m.Move() == p.hint:
			case p.stage == quiets || p.onlyNoisy || f.inCheck || w.wins(m, -best.score()/goodCaptureDivisor):
				return m
			default:
				f.ranked[p.bad] = best
				p.bad++
			}
		default:
			if p.at == p.bad {
				return 0
			}
			p.at++
			return f.ranked[p.at-1].move()
		}
	}
}

// takeBest returns the greatest of moves, and leaves the others in moves[1:]. Few
// are ever asked for, so this beats sorting, and it has no branch to mispredict.
func takeBest(moves []ranked) ranked {
	best := moves[0]
	for i := 1; i < len(moves); i++ {
		best, moves[i] = max(best, moves[i]), min(best, moves[i])
	}
	return best
}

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
		f.ranked[i] = rank(m, score)
	}
	return w.list.Len()
}

// rankQuiets lists the other moves into out, by history. It returns their number.
func (w *worker) rankQuiets(f *frame, out []ranked) int {
	// Checks that lose nothing come early. They are few, so they are marked by slot.
	movegen.Generate32With(&f.info, movegen.QuietChecks, &w.checks)
	for _, m := range w.checks.Moves() {
		w.marks[slot(m)] = stat(when(w.wins(m, 0), checkBonus))
	}
	movegen.Generate32With(&f.info, movegen.QuietsProMinus, &w.list)
	quiet, pawns := &w.history.quiet[w.pos.Turn()&1], w.pawnRow()
	one, two, four, six := w.after(f.back[1]), w.after(f.back[2]), w.after(f.back[4]), w.after(f.back[6])
	for i, m := range w.list.Moves() {
		s := slot(m)
		score := int(quiet[m.Move()]) + int(pawns[s]) + int(one[s]) + int(two[s]) + int(four[s]) + int(six[s]) + int(w.marks[s])
		out[i] = rank(m, score+when(m.Move() == f.killer, killerBonus))
	}
	for _, m := range w.checks.Moves() {
		w.marks[slot(m)] = 0
	}
	return w.list.Len()
}
