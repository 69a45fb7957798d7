// Package perft counts the legal move sequences of a given length: on all
// cores, with a hash table, resumably, or in shards on many machines.
package perft

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// MaxDepth is the greatest depth that [Run] accepts.
const MaxDepth = 32

// MaxThreads is the most threads that [Run] accepts.
const MaxThreads = 4096

// Options says how to count. The zero value counts nodes on all cores.
type Options struct {
	// Leaves says what happens at the last ply.
	Leaves Leaves
	// Threads is the number of goroutines. Zero means GOMAXPROCS.
	Threads int
	// Divide asks for [Result.Divide].
	Divide bool
	// Stats asks for the captures, promotions, checks and mates in [Counts].
	Stats bool
	// Table, if set, saves counting a position twice.
	Table *Table
	// Shard, if set, limits the run to one share of the work. See [Merge].
	Shard Shard
	// Checkpoint, if set, names a file that keeps the state of the run: at
	// the start, every two seconds and at the end, also if ctx ends it. If
	// the file exists the run resumes from it. One that is damaged, or whose
	// position, depth, Divide, Stats or Shard differ, is an error and is left
	// as it is.
	Checkpoint string
	// Warn, if set, hears on the caller's goroutine when the checkpoint stops
	// being writable. The run goes on and keeps trying. Only the first write
	// and the write after ctx has ended are errors if they fail.
	Warn func(error)
	// Progress, if set, hears how many parts of the work are done: at the
	// start, several times a second and at the end, on the caller's goroutine.
	Progress func(done, total int)
}

// Result is the outcome of a finished run.
type Result struct {
	Counts
	// Divide has every legal move, sorted by USI text, if [Options.Divide]
	// is set and the depth is not 0.
	Divide []Branch
	// Shard is set if [Options.Shard] was. The counts are then that shard's alone.
	Shard *ShardLabel
}

// Branch is the part of a count that starts with one move.
type Branch struct {
	Move shogi.Move
	Counts
}

// Run counts the sequences of depth legal moves from pos, which it does not
// change. Repetition ends no sequence. If ctx ends first, Run returns its
// error; with any error the result is zero, never a partial count. A position
// that [position.New] would refuse, as after an illegal move, is an error.
func Run(ctx context.Context, pos *position.Position, depth int, opts Options) (Result, error) {
	if err := opts.check(depth); err != nil {
		return Result{}, err
	}
	if pos == nil {
		return Result{}, errors.New("the position is nil")
	}
	// Every thread copies the root, so it goes without the game's history.
	setup := pos.Setup()
	root, err := position.New(&setup)
	if err != nil {
		return Result{}, fmt.Errorf("invalid position: %w", err)
	}
	return runChecked(ctx, root, depth, opts)
}

func runChecked(ctx context.Context, pos *position.Position, depth int, opts Options) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if opts.Threads == 0 {
		opts.Threads = runtime.GOMAXPROCS(0)
	}
	if (depth <= tailDepth || opts.Threads == 1) && !opts.Divide && opts.Progress == nil && !opts.stored() {
		w := newWalker(ctx, pos, &opts)
		defer w.release()
		counts, err := w.count(depth)
		return Result{Counts: counts}, err
	}
	return runSplit(ctx, pos, depth, opts)
}

func (o *Options) check(depth int) error {
	switch {
	case depth < 0 || depth > MaxDepth:
		return fmt.Errorf("depth %d is out of range: want 0 to %d", depth, MaxDepth)
	case o.Threads < 0 || o.Threads > MaxThreads:
		return fmt.Errorf("%d threads is out of range: want 1 to %d, or 0 for all cores", o.Threads, MaxThreads)
	case o.Leaves > Play:
		return fmt.Errorf("invalid leaves %d", o.Leaves)
	case o.Table != nil && len(o.Table.buckets) == 0:
		return errors.New("the table was not made by NewTable")
	case o.Shard != Shard{}:
		return o.Shard.check()
	}
	return nil
}

// stored reports whether the run's parts must mean the same to another process.
func (o *Options) stored() bool { return o.Checkpoint != "" || o.Shard != Shard{} }

func sortBranches(branches []Branch) {
	slices.SortFunc(branches, func(a, b Branch) int { return strings.Compare(a.Move.String(), b.Move.String()) })
}
