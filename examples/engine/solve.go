package main

import (
	"context"
	"errors"

	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// solve answers go mate. The solver proves a mate, and spends a little more on shortening it.
func (e *engine) solve(ctx context.Context, pos *position.Position, r *usi.Request) usi.Checkmate {
	var proof mate.Result
	var err error
	if e.solver == nil {
		e.solver, err = mate.NewSolver(e.hashMiB)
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
		score := usi.Score{Kind: usi.Mating, Value: proof.Plies}
		if len(proof.Moves)%2 == 0 { // the problem starts with the defender
			score.Kind = usi.Mated
		}
		r.Report(usi.Info{Score: score, Nodes: proof.Nodes, PV: proof.Moves})
		return usi.Checkmate{Result: usi.MateFound, Moves: proof.Moves}
	}
	return usi.Checkmate{Result: usi.MateUnknown}
}
