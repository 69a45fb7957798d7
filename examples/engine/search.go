package main

import (
	"context"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

const (
	maxPly = 64

	// Scores are in hundredths of a pawn, from the mover's view.
	mateScore = 100_000                // less the plies that it takes
	mateBound = mateScore - maxPly - 1 // the most distant mate
	cycleWin  = 30_000                 // the same board again, with more in hand or by the opponent's checks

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
	ctx     context.Context
	request *usi.Request
	pos     *position.Position
	table   table
	referee game.Referee
	history history
	frames  [maxPly + 1]frame
	nodes   uint64
	stopped bool // from then on, scores mean nothing
}

func newSearcher(ctx context.Context, pos *position.Position, r *usi.Request, t table, rules game.Rules) *searcher {
	s := &searcher{ctx: ctx, request: r, pos: pos, table: t, referee: game.Referee{Rules: rules}}
	for i := range s.frames {
		f := &s.frames[i]
		f.pos, f.history, f.line = pos, &s.history, make([]shogi.Move, 0, maxPly)
	}
	s.frames[0].eval = evaluate(pos)
	return s
}

// search is a principal variation search.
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
	f.info, f.hint = s.pos.CheckInfo(), known.move
	if m, ok := movegen.MateInOneWith(&f.info); ok {
		s.setLine(ply, m, nil)
		return mateScore - int32(ply) - 1
	}
	if narrow && s.canPass(ply, depth, beta) {
		return beta
	}

	result := entry{key: key, score: int32(ply) - mateScore, move: known.move, depth: int8(depth), bound: upper}
	first := true
	for m := range f.all {
		next := depth - 1
		if f.info.GivesCheck(m.Move()) && f.holds(m) {
			next++
		}
		quiet := s.pos.Piece(m.To()) == shogi.NoPiece
		score := s.try(ply, m.Move(), next, alpha, beta, first)
		if first = false; s.stopped {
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

// try scores a move. Any but the first is expected to fail, which a window of no
// width shows more cheaply.
func (s *searcher) try(ply int, m shogi.Move, depth int, alpha, beta int32, first bool) (score int32) {
	s.do(ply, m)
	if !first {
		score = -s.search(ply+1, depth, -alpha-1, -alpha)
	}
	if first || alpha < score && score < beta {
		score = -s.search(ply+1, depth, -beta, -alpha)
	}
	s.pos.Undo()
	return score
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
	best := int32(ply) - mateScore
	if !s.pos.InCheck() { // most nodes end here, and need no CheckInfo
		if best = s.eval(ply); best >= beta {
			return best
		}
	}
	f.info = s.pos.CheckInfo()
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
	const pollEvery = 256 // asking the context at every node would cost too much
	if s.stopped = s.stopped || s.nodes%pollEvery == 0 && s.ctx.Err() != nil; s.stopped {
		return 0, true
	}
	s.nodes++
	s.stopped = s.nodes == s.request.Nodes

	rule, window := s.referee.Rules.Declaration, repetitionPlies
	if ply == 1 { // the move that will be played must mind the whole game
		window = s.pos.Ply()
	}
	repetition := s.pos.RepetitionWithin(window)
	// The referee knows the exact rules, but is too slow to ask at every node.
	if ply == 1 || repetition == shogi.RepetitionLose || rule == position.TryRule && mayBeTry(s.pos.LastMove()) {
		switch outcome := s.referee.Outcome(s.pos); {
		case outcome.Winner == game.Draw:
			return 0, true
		case outcome.Winner == game.WonBy(s.pos.Turn()):
			return mateScore - int32(ply), true
		case outcome.IsOver():
			return int32(ply) - mateScore, true
		}
	}
	// Short of the fourth occurrence, a perpetual check is no mate. The check that
	// repeats a position is all but lost, and so the checker does something else.
	switch repetition {
	case shogi.RepetitionDraw:
		return 0, true
	case shogi.RepetitionWin, shogi.RepetitionSuperior:
		return cycleWin, true
	case shogi.RepetitionInferior:
		return -cycleWin, true
	}
	if s.pos.CanDeclare(rule) {
		return mateScore - int32(ply) - 1, true
	}
	return s.eval(ply), ply == maxPly
}

// mayBeTry reports whether m took a king to 5a or 5i.
func mayBeTry(m shogi.Move32) bool {
	return m.Piece().Type() == shogi.King && m.To().File() == 4 && m.To().Rank()%8 == 0
}

// do makes m and brings the evaluation up to date. Undo alone takes both back.
func (s *searcher) do(ply int, m shogi.Move) {
	s.pos.Do(m)
	s.frames[ply+1].eval = s.frames[ply].eval + evalChange(s.pos.ChangeAt(s.pos.Ply()-1))
}

func (s *searcher) eval(ply int) int32 { return sign(s.pos.Turn()) * s.frames[ply].eval }

func (s *searcher) setLine(ply int, m shogi.Move, rest []shogi.Move) {
	f := &s.frames[ply]
	f.line = append(append(f.line[:0], m), rest...)
}
