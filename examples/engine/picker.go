package main

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

type stage uint8

const (
	tryHint stage = iota
	listNoisy
	pickNoisy
	listQuiets
	pickQuiets
	pickLosing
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
	nextLosing int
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
		p.stage, f.losing = pickNoisy, f.losing[:0]
		w.queueNoisy(f)
		fallthrough
	case pickNoisy:
		final := p.onlyNoisy || f.inCheck
		for f.queue.Len() > 0 {
			switch m, score := f.queue.Pop(); {
			case m.Move() == p.hint:
			case final || w.wins(m, -score/goodCaptureDivisor):
				return m
			default:
				f.losing = append(f.losing, m)
			}
		}
		if final {
			return 0
		}
		p.stage = listQuiets
		if k := f.killer; k != shogi.NoMove && k != p.hint && !p.skipQuiets && !p.onlyChecks && w.pos.IsPseudoLegal(k) {
			if m := w.pos.Move32(k); w.victim(m) == shogi.NoPieceType && !promotesPawn(m) {
				p.killer = k
				return m
			}
		}
		fallthrough
	case listQuiets:
		if p.stage = pickQuiets; !p.skipQuiets {
			w.queueQuiets(f, p.onlyChecks)
		}
		fallthrough
	case pickQuiets:
		for !p.skipQuiets && f.queue.Len() > 0 {
			if m, _ := f.queue.Pop(); m.Move() != p.hint && m.Move() != p.killer {
				return m
			}
		}
		p.stage = pickLosing
	}
	if p.nextLosing++; p.nextLosing <= len(f.losing) {
		return f.losing[p.nextLosing-1]
	}
	return 0
}

func promotesPawn(m shogi.Move32) bool { return m.IsPromotion() && m.Piece().Type() == shogi.ProPawn }

// queueNoisy scores captures by victim and history. Quiet evasions come after them all.
func (w *worker) queueNoisy(f *frame) {
	mode := movegen.CapturePlusPro
	if f.inCheck {
		mode = movegen.Evasions
	}
	movegen.Generate32With(&f.info, mode, &w.list)
	f.queue.Reset()
	for _, m := range w.list.Moves() {
		if victim := w.victim(m); victim != shogi.NoPieceType {
			f.queue.Push(m, victimWeight*int(exchangeValues[victim&15])+int(*w.captureStat(m, victim)))
		} else {
			f.queue.Push(m, w.quietScore(f, m)/4-when(f.inCheck, 4*statLimit))
		}
	}
}

// queueQuiets scores the other moves by history.
func (w *worker) queueQuiets(f *frame, onlyChecks bool) {
	movegen.Generate32With(&f.info, movegen.QuietChecks, &w.checks)
	f.queue.Reset()
	if onlyChecks {
		for _, m := range w.checks.Moves() {
			if !promotesPawn(m) {
				f.queue.Push(m, w.quietScore(f, m))
			}
		}
		return
	}
	// Checks that lose nothing come early. They are few, so they are marked by slot.
	for _, m := range w.checks.Moves() {
		w.marks[slot(m)] = stat(when(w.wins(m, 0), checkBonus))
	}
	movegen.Generate32With(&f.info, movegen.QuietsProMinus, &w.list)
	quiet := &w.history.quiet[w.pos.Turn()&1]
	one, two, four := w.after(f.back[1]), w.after(f.back[2]), w.after(f.back[4])
	for _, m := range w.list.Moves() {
		s := slot(m)
		f.queue.Push(m, int(quiet[m.Move()])+int(one[s])+int(two[s])+int(four[s])+int(w.marks[s]))
	}
	for _, m := range w.checks.Moves() {
		w.marks[slot(m)] = 0
	}
}
