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

// Verdict is a solver's answer.
type Verdict uint8

// The verdicts.
const (
	// Unknown means that time, nodes or memory ran out first.
	Unknown Verdict = iota
	Mate
	NoMate
)

// String is "unknown", "mate" or "no-mate".
func (v Verdict) String() string {
	if v > NoMate {
		return fmt.Sprintf("Verdict(%d)", uint8(v))
	}
	return [...]string{"unknown", "mate", "no-mate"}[v]
}

// Options say what to look for, and how long. The zero value looks for any mate
// until the context ends.
type Options struct {
	// Nodes is the most nodes to search, or 0 for no limit.
	Nodes uint64
	// Plies, unless it is 0, asks for the shortest mate of at most that length.
	// NoMate then means that there is none so short.
	Plies int
	// Shortest asks for the shortest mate against the longest defence.
	Shortest bool
	// Tsume asks for the shortest mate as a problem book counts it. The defender
	// gets every piece that is not in the position, as by [Problem], and futile
	// interpositions are left out, so the line may end with some still possible.
	//
	// An interposition is futile if the checking piece can take it and, with the
	// piece put in the defender's hand, then mates in no more plies than it takes
	// against the longest defence that is not futile.
	Tsume bool
	// Progress, if it is not nil, is told the nodes so far, some tens of times a
	// second, on the goroutine that called Solve.
	Progress func(nodes uint64)
}

// Result is what a search found.
type Result struct {
	Verdict Verdict
	// Moves is a line that ends in mate if the verdict is Mate, and otherwise
	// empty. It belongs to the caller.
	Moves []shogi.Move
	// Nodes is the number of times that a position's moves were looked at.
	Nodes uint64
}

// ErrNoKing is the error for a position whose defender has no king.
var ErrNoKing = errors.New("there is no king to mate: the side that is not to move has none")

// Solver is a df-pn search with its table. It solves any number of positions,
// one at a time, and no answer depends on an earlier one. Give each goroutine
// its own, and do not copy it. The zero value has a table of 16 MiB.
type Solver struct {
	// scratch is at the present node.
	scratch position.Position
	list    movegen.List
	table   table
	path    path
	memos   memos
	root    node
	frames  []*frame // by depth
	// deepest is maxDepth, but for tests.
	deepest int
	spare   []node
	budget

	// futility is whether futile interpositions are being left out.
	futility bool
	// cutPoorer is whether a return to a board with a poorer hand counts as a repetition.
	cutPoorer bool
	// insist is whether bounds give way until the search reaches something new.
	insist bool
	// metGame is whether some line failed by repeating a position of the game,
	// and tooDeep whether one was given up at maxDepth.
	metGame, tooDeep bool
	// winning is the move that settled a node last.
	winning shogi.Move
	// fetched is where loads go that are only made for the cache's sake.
	fetched uint32
	// detours is how many more defences may be tried for a line that uses up the hand.
	detours int
}

const (
	defaultMegabytes = 16
	// maxMegabytes keeps an entry's index within 32 bits.
	maxMegabytes = min(1<<17, math.MaxInt>>20)
	maxDetours   = 1000
)

// NewSolver returns a solver with a table of the given number of MiB. The memory
// is taken as it is used, and given back once the solver is unreachable.
func NewSolver(megabytes int) (*Solver, error) {
	s := new(Solver)
	if err := s.allocate(megabytes); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Solver) allocate(megabytes int) error {
	if megabytes < 1 || megabytes > maxMegabytes {
		return fmt.Errorf("a table of %d MB is out of range: want 1 to %d", megabytes, maxMegabytes)
	}
	if err := s.table.allocate(megabytes); err != nil {
		return fmt.Errorf("a table of %d MB: %w", megabytes, err)
	}
	s.table.stopped, s.deepest = s.expired, maxDepth
	return nil
}

func (s *Solver) board() *board.Board { return board.Of(&s.scratch) }

// Solve looks for a mate by the side to move. It only reads pos. The end of ctx
// is no error: like the node limit, it gives the verdict Unknown.
func (s *Solver) Solve(ctx context.Context, pos *position.Position, opts Options) (Result, error) {
	switch {
	case s == nil || ctx == nil || pos == nil:
		return Result{}, errors.New("solving needs a solver, a context and a position, and one is nil")
	case pos.King(pos.Turn().Opponent()) == shogi.NoSquare:
		return Result{}, ErrNoKing
	case illegal(pos):
		return Result{}, errors.New("the side that is not to move is in check")
	case opts.Plies < 0:
		return Result{}, fmt.Errorf("a limit of %d plies is negative", opts.Plies)
	}
	if s.table.entries == nil {
		if err := s.allocate(defaultMegabytes); err != nil {
			return Result{}, err
		}
	}
	s.budget = newBudget(ctx, opts)
	verdict, line := s.solve(pos, opts, true)
	if s.metGame && (verdict == NoMate || verdict == Mate && opts.exact()) {
		// A poorer hand may get past a position of the game where a richer one repeats it.
		verdict, line = s.solve(pos, opts, false)
	}
	s.ctx, s.progress = nil, nil
	s.table.keepAlive()
	return Result{verdict, line, s.nodes}, nil
}

// illegal reports whether the last move has left its player's king in check.
func illegal(pos *position.Position) bool {
	return pos.Ply() > 0 && board.Of(pos).Checkers(pos.Turn().Opponent()).Any()
}

// exact reports whether the length of the mate matters.
func (o Options) exact() bool { return o.Shortest || o.Tsume || o.Plies > 0 }

// start makes pos the root, and forgets every earlier search.
func (s *Solver) start(pos *position.Position, opts Options, cutPoorer bool) {
	s.scratch.CopyFrom(pos)
	if s.path.start(&s.scratch); s.path.root > 0 {
		s.scratch.CopyFrom(pos)
	}
	b := s.board()
	if opts.Tsume {
		b.Hands[b.Turn&1^1] += outOfPlay(b)
	}
	s.table.reset()
	s.cutPoorer, s.insist, s.metGame, s.tooDeep, s.detours = cutPoorer, false, false, false, maxDetours
	s.root, s.memos = node{key: pos.BoardKey(), holds: b.Hands[b.Turn&1]}, memos{}
}

func (s *Solver) solve(pos *position.Position, opts Options, cutPoorer bool) (Verdict, []shogi.Move) {
	s.start(pos, opts, cutPoorer)
	root, limit := &s.root, int16(unlimited)
	if opts.Plies > 0 && opts.Plies < maxDepth {
		limit = int16(opts.Plies-1) | 1 // a mate has an odd length
	}
	// Futility changes the length of a mate, but not whether there is one.
	s.futility = opts.Tsume && limit != unlimited
	if !s.decide(root, attacker, limit) {
		if s.stopped || s.tooDeep {
			return Unknown, nil
		}
		return NoMate, nil
	}
	var line []shogi.Move
	if opts.exact() {
		s.futility, s.tooDeep = opts.Tsume, false
		if plies := s.shortest(root, limit); plies <= limit {
			line, _ = s.bestLine(root, plies)
		}
	} else {
		line = s.anyLine(*root)
	}
	if s.stopped || opts.exact() && s.tooDeep {
		return Unknown, nil
	}
	if line == nil {
		return NoMate, nil
	}
	return Mate, line
}

// Problem returns pos as a problem book means it: the defender also holds every
// piece, kings aside, that is neither on the board nor in a hand. The result has
// no history.
func Problem(pos *position.Position) (*position.Position, error) {
	if pos == nil {
		return nil, errors.New("the position is nil")
	}
	setup := pos.Setup()
	setup.Hands[pos.Turn().Opponent()] += outOfPlay(board.Of(pos))
	return position.New(&setup)
}

// outOfPlay is the pieces of a set that b has nowhere.
func outOfPlay(b *board.Board) (rest shogi.Hand) {
	for t := shogi.Pawn; t <= shogi.Gold; t++ {
		rest += shogi.Hand(board.InASet[t]) * board.HandUnit[t]
	}
	for _, piece := range b.Squares[:shogi.NumSquares] {
		rest -= board.HandUnit[piece&15]
	}
	return rest - b.Hands[0] - b.Hands[1]
}
