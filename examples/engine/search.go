package main

import (
	"fmt"
	"log"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

const (
	maxPly = 64

	// Scores are in hundredths of a pawn, from the mover's view.
	mate      = 100_000           // less the plies that it takes
	mateBound = mate - maxPly - 1 // the most distant mate
	cycleWin  = 50_000            // the same board again, with more in hand

	rule            = position.Points27
	repetitionPlies = 16 // how far back to look for a repetition
	nullReduction   = 3
	capturePlies    = 4 // after these, quiescence only recaptures
)

// frame is the memory of one ply, reused by every node there.
type frame struct {
	picker
	eval int32        // from Black's view
	line []shogi.Move // the best line found from here
}

type searcher struct {
	pos     *position.Position
	table   table
	limit   *limit
	history history
	frames  [maxPly + 1]frame
	best    shogi.Move // at the root, so far
}

func newSearcher(pos *position.Position, t table, l *limit) *searcher {
	s := &searcher{pos: pos, table: t, limit: l}
	for i := range s.frames {
		f := &s.frames[i]
		f.pos, f.history, f.line = pos, &s.history, make([]shogi.Move, 0, maxPly)
	}
	s.frames[0].eval = evaluate(pos)
	return s
}

// deepen searches one ply deeper at a time and returns the move to play.
func (s *searcher) deepen(o order, out *log.Logger) shogi.Move {
	if s.pos.CanDeclare(rule) {
		return shogi.WinMove
	}
	s.best = shogi.ResignMove
	for m := range movegen.Moves(s.pos, movegen.Legal) {
		s.best = m // in case the time runs out at once
		break
	}
	if s.best == shogi.ResignMove {
		return s.best
	}
	for depth := 1; depth <= maxPly; depth++ {
		score := s.search(0, depth, -mate, mate)
		if s.limit.reached {
			break
		}
		out.Printf("info depth %d score %s nodes %d time %d pv %s", depth, formatScore(score),
			s.limit.nodes, time.Since(s.limit.start).Milliseconds(), formatLine(s.frames[0].line))
		if depth == o.depth || s.limit.past(o.soft) || int(mate-max(score, -score)) <= depth {
			break
		}
	}
	return s.best
}

func formatScore(score int32) string {
	switch {
	case score >= mateBound:
		return fmt.Sprint("mate ", mate-score)
	case score <= -mateBound:
		return fmt.Sprint("mate ", -mate-score)
	}
	return fmt.Sprint("cp ", score)
}

// search is a principal variation search. Its result means nothing once the limit is reached.
func (s *searcher) search(ply, depth int, alpha, beta int32) int32 {
	if depth <= 0 {
		return s.quiesce(ply, 0, alpha, beta)
	}
	if score, over := s.enter(ply); over {
		return score
	}
	f, key, narrow := &s.frames[ply], s.pos.Key(), beta-alpha == 1
	known := s.table.probe(key, ply)
	if narrow && known.settles(depth, alpha, beta) {
		return known.score
	}
	if m, ok := movegen.MateInOne(s.pos); ok {
		s.setLine(ply, m, nil)
		return mate - int32(ply) - 1
	}
	f.info, f.hint = s.pos.CheckInfo(), known.move
	if ply == 0 {
		f.hint = s.best
	}
	if narrow && s.canPass(ply, depth, beta) {
		return beta
	}

	result := entry{key: key, score: int32(ply) - mate, move: known.move, depth: int8(depth), bound: upper}
	tried := 0
	for m := range f.all {
		next := depth - 1
		if f.info.GivesCheck(m.Move()) && f.holds(m) {
			next++
		}
		quiet := s.pos.Piece(m.To()) == shogi.NoPiece
		s.do(ply, m.Move())
		var score int32
		if tried++; tried > 1 {
			score = -s.search(ply+1, next, -alpha-1, -alpha)
		}
		if tried == 1 || alpha < score && score < beta {
			score = -s.search(ply+1, next, -beta, -alpha)
		}
		s.pos.Undo()
		if s.limit.reached {
			return 0
		}
		result.score = max(result.score, score)
		if score > alpha {
			alpha, result.move, result.bound = score, m.Move(), exact
			s.setLine(ply, m.Move(), s.frames[ply+1].line)
		}
		if score >= beta {
			if result.bound = lower; quiet {
				*s.history.of(m) += int64(depth * depth)
			}
			break
		}
	}
	s.table.store(result, ply)
	return result.score
}

// canPass reports whether the mover stays at beta or above even after a null move.
func (s *searcher) canPass(ply, depth int, beta int32) bool {
	if depth < 2 || s.frames[ply].info.InCheck() || s.pos.LastMove().Move() == shogi.NullMove ||
		s.eval(ply) < beta || beta <= -cycleWin {
		return false
	}
	s.do(ply, shogi.NullMove)
	defer s.pos.Undo()
	return -s.search(ply+1, depth-nullReduction, -beta, 1-beta) >= beta
}

// quiesce plays captures out, so that no position is judged in the middle of an
// exchange. It has made the given number of moves already.
func (s *searcher) quiesce(ply, made int, alpha, beta int32) int32 {
	if score, over := s.enter(ply); over {
		return score
	}
	f := &s.frames[ply]
	best := int32(ply) - mate
	if f.info = s.pos.CheckInfo(); !f.info.InCheck() {
		if best = s.eval(ply); best >= beta {
			return best
		}
	}
	mode := movegen.CapturePlusPro
	if made >= capturePlies {
		mode = movegen.Recaptures
	}
	for _, m := range f.forcing(mode) {
		s.do(ply, m.Move())
		best = max(best, -s.quiesce(ply+1, made+1, -beta, -max(alpha, best)))
		s.pos.Undo()
		if best >= beta {
			break
		}
	}
	return best
}

// enter begins a node, and returns its score if it needs no search.
func (s *searcher) enter(ply int) (score int32, over bool) {
	s.frames[ply].line = s.frames[ply].line[:0]
	if !s.limit.visit() {
		return 0, true
	}
	if ply == 0 {
		return 0, false // the root must give a move
	}
	switch s.pos.RepetitionWithin(repetitionPlies) {
	case shogi.RepetitionDraw:
		return 0, true
	case shogi.RepetitionWin: // perpetual check is a foul, and no better than being mated
		return mate - int32(ply), true
	case shogi.RepetitionLose:
		return int32(ply) - mate, true
	case shogi.RepetitionSuperior:
		return cycleWin, true
	case shogi.RepetitionInferior:
		return -cycleWin, true
	}
	if s.pos.CanDeclare(rule) {
		return mate - int32(ply) - 1, true
	}
	return s.eval(ply), ply == maxPly
}

// do makes m and brings the evaluation up to date. Undo alone takes both back.
func (s *searcher) do(ply int, m shogi.Move) {
	s.pos.Do(m)
	s.frames[ply+1].eval = s.frames[ply].eval + evalChange(s.pos)
}

func (s *searcher) eval(ply int) int32 { return sign(s.pos.Turn()) * s.frames[ply].eval }

func (s *searcher) setLine(ply int, m shogi.Move, rest []shogi.Move) {
	f := &s.frames[ply]
	f.line = append(append(f.line[:0], m), rest...)
	if ply == 0 {
		s.best = m
	}
}
