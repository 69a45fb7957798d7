package main

import (
	"context"
	"fmt"
	"math/bits"
	"runtime/debug"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/book"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// maxHashMiB is 1 GiB in a 32-bit address space, and otherwise 64 GiB.
const maxHashMiB = 1024 << (6 * (bits.UintSize / 64))

// engine is what lasts from one search to the next.
type engine struct {
	// The options.
	ownBook                              bool
	hashMiB, threads, scale, bookMargin  int
	evalFile, bookFile, bookChoice, rule string
	rules                                game.Rules

	// What ready makes of them.
	team   team
	solver *mate.Solver
	book   *book.Book
}

func newEngine() *usi.Engine {
	e := &engine{ownBook: true, hashMiB: 64, threads: 1, scale: nnue.DefaultScale, bookMargin: 30, bookChoice: "score", rule: "27"}
	return &usi.Engine{
		Name:   "Idaten example",
		Author: "Idaten",
		Options: []usi.Option{
			usi.FilenameOption("EvalFile", &e.evalFile),
			usi.SpinOption("FV_SCALE", &e.scale, 1, nnue.MaxScale),
			usi.SpinOption("Threads", &e.threads, 1, 256),
			usi.SpinOption("USI_Hash", &e.hashMiB, 1, maxHashMiB),
			usi.CheckOption("USI_OwnBook", &e.ownBook),
			usi.FilenameOption("BookFile", &e.bookFile),
			usi.ComboOption("BookChoice", &e.bookChoice, "score", "count"),
			usi.SpinOption("BookMargin", &e.bookMargin, 0, 10_000),
			usi.ComboOption("DeclarationRule", &e.rule, "27", "24", "27-handicap", "24-handicap", "try"),
			usi.SpinOption("MaxMovesToDraw", &e.rules.MaxMoves, 0, 100_000),
		},
		MaxMultiPV: 600,
		HardShares: 8,
		Ready:      e.ready,
		NewGame:    func() { e.team.forget() },
		Search:     e.search,
		Mate:       e.solve,
		Commands:   map[string]usi.Command{"bench": e.bench},
	}
}

// ready loads what the options name. Its error reaches the interface, and ends the engine.
func (e *engine) ready() (err error) {
	if e.rules.Declaration, err = position.ParseDeclarationRule(e.rule); err != nil {
		return err
	}
	newEvaluator := func() evaluator { return builtIn{} }
	if e.evalFile != "" {
		network, err := nnue.Open(e.evalFile, nnue.Options{Scale: e.scale})
		if err != nil {
			return fmt.Errorf("EvalFile: %w", err)
		}
		newEvaluator = func() evaluator { return network.NewEvaluator() }
	}
	e.team, e.solver = nil, nil
	debug.FreeOSMemory() // the old table goes before the new one comes
	table := newTable(e.hashMiB)
	for range e.threads {
		e.team = append(e.team, newWorker(table, e.rules, newEvaluator()))
	}
	e.team.forget() // takes the memory now, and not on the clock

	_ = e.book.Close() // it was only read
	if e.book = nil; e.ownBook && e.bookFile != "" {
		e.book, err = book.Open(context.Background(), e.bookFile)
	}
	return err
}

func (e *engine) search(ctx context.Context, pos *position.Position, r *usi.Request) usi.BestMove {
	if best, ok := usi.Declare(pos, e.rules.Declaration); ok {
		return best
	}
	if r.Moves = slices.DeleteFunc(slices.Clone(r.Moves), func(m shogi.Move) bool { return fouls(pos, m) }); len(r.Moves) == 0 {
		return usi.BestMove{Move: shogi.ResignMove}
	}
	r.MultiPV = min(r.MultiPV, len(r.Moves))
	if m, ok := e.bookMove(pos, r); ok && !r.Infinite { // an analysis wants the search
		r.Report(usi.Info{Text: "book " + m.String()})
		return usi.BestMove{Move: m.Move, Ponder: m.Ponder}
	}
	return e.team.think(ctx, pos, r)
}

func (e *engine) bookMove(pos *position.Position, r *usi.Request) (book.Move, bool) {
	moves, err := e.book.Lookup(pos)
	if err != nil {
		r.Report(usi.Info{Text: err.Error()})
	}
	moves = slices.DeleteFunc(moves, func(m book.Move) bool { return !slices.Contains(r.Moves, m.Move) })
	if e.bookChoice == "count" {
		return book.ByCount(moves, nil)
	}
	return book.ByScore(moves, e.bookMargin, nil)
}
