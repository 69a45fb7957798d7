package mate

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// Solver is a df-pn search with its table. It solves any number of positions,
// one at a time, and no answer depends on an earlier one. Give each goroutine
// its own, and do not copy it. The zero value has a table of 16 MiB.
type Solver struct {
	// scratch is the position of the node that is being searched.
	scratch     position.Position
	list        movegen.List
	table       table
	path        path
	moveHistory moveHistory
	budget

	root node
	// first is the role that moves at the root.
	first role
	// best is the best answer so far, which stands if the search is stopped.
	best Result

	// frames has the path's nodes with their children, by depth.
	frames []*frame
	// spare is the memory of [Solver.options].
	spare []node
	// deepest is maxDepth, but for tests.
	deepest int
	// tooDeep is whether some line was given up at that depth.
	tooDeep bool
	// futility is whether futile interpositions are being left out.
	futility bool
	// raising is whether thresholds are being raised until the search reaches a new node.
	raising bool
	// winning is the move that settled a node last.
	winning shogi.Move
	// fetched is where loads go that are only made for the cache's sake.
	fetched uint32
	// detours is how many more defences may be tried for a line that uses up the hand.
	detours int
}

const (
	defaultMebibytes = 16
	// maxMebibytes keeps an entry's index within 32 bits.
	maxMebibytes = min(1<<17, math.MaxInt>>20)
	maxDetours   = 1000
)

// NewSolver returns a solver with a table of the given number of MiB. The memory
// is taken as it is used, and given back once the solver is unreachable.
func NewSolver(mebibytes int) (*Solver, error) {
	s := new(Solver)
	if err := s.allocate(mebibytes); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Solver) allocate(mebibytes int) error {
	if mebibytes < 1 || mebibytes > maxMebibytes {
		return fmt.Errorf("a table of %d MiB is out of range: want 1 to %d", mebibytes, maxMebibytes)
	}
	if err := s.table.allocate(mebibytes); err != nil {
		return fmt.Errorf("a table of %d MiB: %w", mebibytes, err)
	}
	s.table.stopped, s.deepest = s.expired, maxDepth
	return nil
}

func (s *Solver) board() *board.Board { return board.Of(&s.scratch) }

// Solve looks for a mate by the side to move, or of it as [Options.DefenderFirst]
// says. It only reads pos. The end of ctx is no error: like the node limit, it
// gives the best mate so far, or else the verdict Unknown.
func (s *Solver) Solve(ctx context.Context, pos *position.Position, opts Options) (Result, error) {
	if s == nil || ctx == nil || pos == nil {
		return Result{}, errors.New("solving needs a solver, a context and a position, and one is nil")
	}
	if err := opts.check(pos); err != nil {
		return Result{}, err
	}
	if s.table.entries == nil {
		if err := s.allocate(defaultMebibytes); err != nil {
			return Result{}, err
		}
	}
	s.budget = newBudget(ctx, opts)
	s.start(pos, opts)
	result := s.solve(opts)
	s.ctx, s.progress, s.best = nil, nil, Result{}
	s.table.keepAlive()
	return result, nil
}

// start makes pos the root, and forgets every earlier search.
func (s *Solver) start(pos *position.Position, opts Options) {
	attacking, first := opts.sides(pos)
	s.scratch.CopyFrom(pos)
	if s.path.start(&s.scratch, attacking); pos.Ply() > 0 {
		s.scratch.CopyFrom(pos)
	}
	if b := s.board(); opts.Tsume {
		b.Hands[attacking.Opponent()] += outOfPlay(b)
	}
	s.table.reset()
	s.futility, s.raising, s.tooDeep, s.detours = false, false, false, maxDetours
	s.root, s.first, s.moveHistory, s.best = node{key: pos.BoardKey(), attackerHand: pos.Hand(attacking)}, first, moveHistory{}, Result{}
}

// solve proves a mate from the root, and then shortens it as far as opts ask.
func (s *Solver) solve(opts Options) Result {
	limit := opts.limit(s.first)
	switch proved := s.improve(limit); {
	case opts.Any || s.stopped:
	case opts.Tsume && (proved || limit != unlimited): // futility changes a mate's length, not whether there is one
		s.shortenAsABook(limit)
	case proved && (opts.Shortest || opts.Plies > 0):
		s.shorten()
	case proved:
		s.spendAtMost(s.nodes+shorteningNodes, s.shorten)
	}
	if s.best.Verdict != Mate && !s.stopped && !s.tooDeep {
		s.best.Verdict = NoMate
	}
	s.best.Nodes = s.nodes
	return s.best
}
