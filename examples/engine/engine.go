package main

import (
	"context"
	"errors"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/book"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// engine is what lasts from one search to the next.
type engine struct {
	// The options.
	ownBook                    bool
	hashMB, bookMargin         int
	bookFile, bookChoice, rule string

	// What ready makes of them.
	table  table
	solver *mate.Solver
	book   *book.Book
	rules  game.Rules
}

func newEngine() *usi.Engine {
	e := &engine{ownBook: true, hashMB: 16, bookMargin: 30, bookChoice: "score", rule: "27"}
	return &usi.Engine{
		Name:   "Idaten example",
		Author: "Idaten",
		Options: []usi.Option{
			usi.SpinOption("USI_Hash", &e.hashMB, 1, 1024), // the most that fits a 32-bit address space
			usi.CheckOption("USI_OwnBook", &e.ownBook),
			usi.FilenameOption("BookFile", &e.bookFile),
			usi.ComboOption("BookChoice", &e.bookChoice, "score", "count"),
			usi.SpinOption("BookMargin", &e.bookMargin, 0, 10_000),
			usi.ComboOption("DeclarationRule", &e.rule, "27", "24", "27-handicap", "24-handicap", "try"),
		},
		MaxMultiPV: 600,
		Ready:      e.ready,
		NewGame:    func() { clear(e.table) },
		Search:     e.search,
		Mate:       e.solve,
	}
}

func (e *engine) ready() (err error) {
	e.table, e.solver = newTable(e.hashMB), nil
	if e.rules.Declaration, err = position.ParseDeclarationRule(e.rule); err != nil {
		return err
	}
	_ = e.book.Close() // it was only read
	if e.book = nil; e.ownBook && e.bookFile != "" {
		e.book, err = book.Open(context.Background(), e.bookFile)
	}
	return err
}

func (e *engine) search(ctx context.Context, pos *position.Position, r *usi.Request) usi.BestMove {
	if pos.CanDeclare(e.rules.Declaration) {
		return usi.BestMove{Move: shogi.WinMove}
	}
	if m, ok := e.bookMove(pos, r); ok && !r.Infinite { // an analysis wants the search
		r.Report(usi.Info{Text: "book " + m.String()})
		return usi.BestMove{Move: m.Move, Ponder: m.Ponder}
	}
	return newSearcher(ctx, pos, r, e.table, e.rules).deepen()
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

// solve proves a mate, and then spends a little more on finding the shortest.
func (e *engine) solve(ctx context.Context, pos *position.Position, r *usi.Request) usi.Checkmate {
	var proof mate.Result
	var err error
	if e.solver == nil {
		e.solver, err = mate.NewSolver(e.hashMB)
	}
	if err == nil {
		proof, err = e.solver.Solve(ctx, pos, mate.Options{Nodes: r.Nodes})
	}
	switch {
	case errors.Is(err, mate.ErrNoKing), proof.Verdict == mate.NoMate:
		return usi.Checkmate{Result: usi.NoMate}
	case err != nil:
		r.Report(usi.Info{Text: err.Error()})
	case proof.Verdict == mate.Mate:
		r.Report(usi.Info{Score: usi.Score{Kind: usi.Mating, Value: len(proof.Moves)}, Nodes: proof.Nodes, PV: proof.Moves})
		shortest, _ := e.solver.Solve(ctx, pos, mate.Options{Shortest: true, Nodes: 100_000 + 4*proof.Nodes})
		if shortest.Verdict == mate.Mate {
			proof = shortest
		}
		return usi.Checkmate{Result: usi.MateFound, Moves: proof.Moves}
	}
	return usi.Checkmate{Result: usi.MateUnknown}
}
