package movegen_test

import (
	"testing"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func gamePositions(b *testing.B) (positions []*position.Position) {
	for _, line := range cases.Lines("game.sfen") {
		positions = append(positions, parse(b, line))
	}
	return positions
}

// eachPosition times f, one position an operation.
func eachPosition(b *testing.B, name string, positions []*position.Position, f func(*position.Position)) {
	b.Run(name, func(b *testing.B) {
		backendtest.EachB(b, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i == len(positions) {
					i = 0
				}
				f(positions[i])
			}
		})
	})
}

func BenchmarkGenerate(b *testing.B) {
	positions := gamePositions(b)
	var list movegen.List
	var wide movegen.List32
	for _, mode := range movegen.Modes() {
		if mode&^1 == movegen.Recaptures {
			mode = mode.To(shogi.NewSquare(4, 4))
		}
		eachPosition(b, mode.String()+"/move", positions, func(p *position.Position) { movegen.Generate(p, mode, &list) })
		eachPosition(b, mode.String()+"/move32", positions, func(p *position.Position) { movegen.Generate32(p, mode, &wide) })
		eachPosition(b, mode.String()+"/count", positions, func(p *position.Position) { movegen.Count(p, mode) })
	}
}

func BenchmarkQueries(b *testing.B) {
	positions := gamePositions(b)
	eachPosition(b, "mate-in-one", positions, func(p *position.Position) { movegen.MateInOne(p) })
	eachPosition(b, "is-mated", positions, func(p *position.Position) { movegen.IsMated(p) })
}

func BenchmarkIterator(b *testing.B) {
	eachPosition(b, "whole", gamePositions(b), func(p *position.Position) {
		for m := range movegen.Moves(p, movegen.LegalAll) {
			last = m
		}
	})
}

var last shogi.Move

func BenchmarkSink(b *testing.B) {
	positions := gamePositions(b)
	for _, c := range []struct {
		name   string
		stopAt int
	}{{"whole", -1}, {"stopped", 1}} {
		sink := collector[shogi.Move]{stopAt: c.stopAt, moves: make([]shogi.Move, 0, 600)}
		eachPosition(b, c.name, positions, func(p *position.Position) {
			sink.moves = sink.moves[:0]
			movegen.Stream(p, movegen.LegalAll, &sink)
		})
	}
}

// eachMove times f over every legal move of a position, and reports the time a move.
func eachMove(b *testing.B, f func(*position.Position, []shogi.Move)) {
	positions := gamePositions(b)
	moves, total := make([][]shogi.Move, len(positions)), 0
	for i, pos := range positions {
		moves[i] = generate(pos, movegen.LegalAll)
		total += len(moves[i])
		f(pos, moves[i]) // grows the history
	}
	b.ReportAllocs()
	for b.Loop() {
		for i, pos := range positions {
			f(pos, moves[i])
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*total), "ns/move")
}

func BenchmarkDoUndo(b *testing.B) {
	eachMove(b, func(pos *position.Position, moves []shogi.Move) {
		for _, m := range moves {
			pos.Do(m)
			pos.Undo()
		}
	})
}

var checks int

func BenchmarkGivesCheck(b *testing.B) {
	eachMove(b, func(pos *position.Position, moves []shogi.Move) {
		info := pos.CheckInfo()
		for _, m := range moves {
			if info.GivesCheck(m) {
				checks++
			}
		}
	})
}
