// Package diff finds the first position in which another engine's moves differ
// from the legal ones, by following the perft counts that disagree.
package diff

import (
	"context"
	"fmt"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// Engine is what Find needs of a [usi.Client].
type Engine interface {
	Perft(ctx context.Context, pos *position.Position, depth int, limit time.Duration) (usi.Perft, error)
}

// Report is the comparison of one position at one depth.
type Report struct {
	Differs bool
	SFEN    string
	Path    []shogi.Move // from the root

	Depth              int
	Nodes, EngineNodes uint64

	// If the position differs and these are empty, only the counts do.
	Missing  []shogi.Move
	Extra    []Extra
	Repeated []string // listed more than once

	// Unsteady is the moves whose count here is wrong, although the engine
	// counts the position after them correctly when it starts there.
	Unsteady []shogi.Move
}

// timePerNode lets an engine count as slowly as 100,000 nodes a second.
const timePerNode = 10 * time.Microsecond

// Find compares the engine's counts with ours at each depth from 1. It reports
// on the position nearest to root that differs, or else on root at maxDepth.
// For each count the engine has the timeout and timePerNode.
func Find(ctx context.Context, engine Engine, root *position.Position, maxDepth int, timeout time.Duration) (Report, error) {
	setup := root.Setup()
	pos, err := position.New(&setup) // without the history, so that the path is all of it
	if err != nil {
		return Report{}, err
	}
	s := search{engine: engine, timeout: timeout, pos: pos}
	var report Report
	for depth := 1; depth <= maxDepth && !report.Differs; depth++ {
		if report, err = s.descend(ctx, nil, depth); err != nil {
			return Report{}, err
		}
	}
	return report, nil
}

type search struct {
	engine  Engine
	timeout time.Duration
	pos     *position.Position
}

// descend compares s.pos, to which path leads, and follows the counts that differ.
func (s *search) descend(ctx context.Context, path []shogi.Move, depth int) (Report, error) {
	ours, err := perft.Run(ctx, s.pos, depth, perft.Options{Divide: true})
	if err != nil {
		return Report{}, err
	}
	theirs, err := s.ask(ctx, depth, ours.Nodes)
	if err != nil {
		return Report{}, err
	}
	report := Report{SFEN: s.pos.SFEN(), Path: path, Depth: depth, Nodes: ours.Nodes, EngineNodes: theirs.Nodes}
	report.Differs = ours.Nodes != theirs.Nodes
	divided := len(theirs.Divide) > 0 || depth == 1 && theirs.Nodes == 0
	if divided && report.compareMoves(s.pos, ours.Divide, theirs.Divide) {
		report.Differs = true
		return report, nil
	}
	if depth == 1 || !divided && !report.Differs && len(path) > 0 {
		return report, nil
	}
	// Two faults can cancel in the total, so each move's count is looked at.
	// If the engine gives none, every move is a suspect.
	for _, m := range suspects(ours.Divide, theirs.Divide) {
		s.pos.Do(m)
		below, err := s.descend(ctx, append(path[:len(path):len(path)], m), depth-1)
		s.pos.Undo()
		if err != nil || below.Differs {
			return below, err
		}
		if divided {
			report.Differs, report.Unsteady = true, append(report.Unsteady, m)
		}
	}
	return report, nil
}

// ask has the engine play the path itself, so that a fault in making a move
// shows in the moves that follow it.
func (s *search) ask(ctx context.Context, depth int, nodes uint64) (usi.Perft, error) {
	const mostNodes = 1e14 // many more would overflow a Duration
	result, err := s.engine.Perft(ctx, s.pos, depth, s.timeout+time.Duration(min(nodes, mostNodes))*timePerNode)
	if err != nil {
		return result, fmt.Errorf("%s: %w", usi.PositionCommand(s.pos), err)
	}
	return result, nil
}
