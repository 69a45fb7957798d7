package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

// perftCommand is the flags of one perft command, and what it has counted so far.
type perftCommand struct {
	cmd   *cobra.Command
	input inputFlags
	opts  perft.Options
	hash  int
	seed  uint64

	counted        bool
	nodes, seconds float64
}

func newPerftCommand() *cobra.Command {
	p := new(perftCommand)
	p.cmd = &cobra.Command{
		Use:   "perft DEPTH [POSITION]",
		Short: "Count the legal move sequences of a length",
		Long: `Count the sequences of DEPTH legal moves from a position.

A line of --file may state counts, as in "startpos ;D1 30 ;D2 900". Those up to
DEPTH are then checked, and a mismatch gives status 1.`,
		Example: `  idaten perft 6
  idaten perft 3 --divide startpos moves 7g7f 3c3d
  idaten perft 9 --hash 4096 --checkpoint depth9.checkpoint
  idaten perft 8 --hash 1024 --shard 0/4 --json > 0.json`,
		Args: needsArgument("give a depth, as in 'idaten perft 5'"),
		RunE: func(_ *cobra.Command, args []string) error { return p.run(args) },
	}
	p.input.register(p.cmd)
	flags := p.cmd.Flags()
	flags.BoolVar(&p.opts.Divide, "divide", false, "also count by first move")
	flags.BoolVar(&p.opts.Stats, "stats", false, "count the captures, promotions, checks and mates among the last moves")
	parsedFlag(p.cmd, &p.opts.Leaves, "leaves", "`HOW` to treat the last moves: count, list or play (default count)", perft.ParseLeaves, "count", "list", "play")
	numberFlag(p.cmd, &p.opts.Threads, "threads", "use `N` threads (default: all cores)")
	numberFlag(p.cmd, &p.hash, "hash", "use a hash table of `N` MiB (default: none)")
	numberFlag(p.cmd, &p.seed, "seed", "draw the hash table's keys from the number `N`")
	flags.StringVar(&p.opts.Checkpoint, "checkpoint", "", "keep the state in `FILE`, and resume from it if it exists")
	parsedFlag(p.cmd, &p.opts.Shard, "shard", "count only share `I/N`, with I from 0; merge adds up their --json output", perft.ParseShard)
	return p.cmd
}

func (p *perftCommand) run(args []string) error {
	depth, err := parseDepth(args[0])
	if err != nil {
		return err
	}
	if err := p.readFlags(); err != nil {
		return err
	}
	err = p.input.answerTexts(p.cmd, args[1:], func(text string) (answer, error) {
		pos, expected, err := perft.ParseSuiteLine(text)
		if err != nil {
			return nil, err
		}
		if len(expected) > 0 {
			return p.checkSuite(pos, depth, expected)
		}
		a, err := p.count(pos, depth)
		if err != nil {
			return nil, err
		}
		return a, nil
	})
	if err == nil && !p.counted {
		return fmt.Errorf("nothing was checked: the input has no count to depth %d", depth)
	} else if err == nil && !p.input.json {
		p.printTiming()
	}
	return err
}

func (p *perftCommand) readFlags() (err error) {
	given := p.cmd.Flags().Changed
	switch {
	case p.opts.Threads > perft.MaxThreads:
		return usagef("--threads must be from 1 to %d, or 0 for all cores, not %d", perft.MaxThreads, p.opts.Threads)
	case given("checkpoint") && (p.opts.Checkpoint == "" || p.opts.Checkpoint == "-"):
		return usagef("--checkpoint needs the name of a file")
	case given("file") && (given("checkpoint") || given("shard")):
		return usagef("--checkpoint and --shard are for one position, and do not go with --file")
	}
	if p.hash > 0 {
		if p.opts.Table, err = perft.NewTable(p.hash, p.seed); err != nil {
			return usagef("--hash: %w", err)
		}
	}
	return nil
}

// stored reports whether the run leaves a file that another process takes up.
func (p *perftCommand) stored() bool { return p.opts.Checkpoint != "" || p.opts.Shard.Count > 0 }

func (p *perftCommand) count(pos *position.Position, depth int) (*perftAnswer, error) {
	opts := p.opts
	var bar *progress
	if depth > 3 { // three plies are over before it would show
		bar = newProgress(p.cmd.ErrOrStderr(), "perft")
	}
	if bar != nil {
		defer bar.clear()
		opts.Progress = func(done, total int) { bar.set(int64(done), int64(total)) }
	}
	opts.Warn = func(err error) {
		bar.clear()
		fmt.Fprintf(p.cmd.ErrOrStderr(), "idaten: warning: %v; the count goes on, and each save tries again\n", err)
	}
	start := time.Now()
	result, err := perft.Run(p.cmd.Context(), pos, depth, opts)
	seconds := time.Since(start).Seconds()
	if err != nil {
		return nil, err
	}
	p.counted = true
	p.nodes += float64(result.Nodes)
	p.seconds += seconds

	a := &perftAnswer{
		perftTotal: newPerftTotal(&result, opts.Divide, opts.Stats),
		Seconds:    seconds,
		Backend:    bitboard.CurrentBackend().String(),
		Shard:      result.Shard,
		oneLine:    p.input.file != "",
	}
	if p.hash > 0 {
		a.Hash, a.Seed = p.hash, &p.seed
	}
	return a, nil
}

func (p *perftCommand) printTiming() {
	w := p.cmd.ErrOrStderr()
	fmt.Fprintf(w, "%.3f s on %v", p.seconds, bitboard.CurrentBackend())
	// A checkpoint's total may include the work of earlier processes.
	if p.seconds > 0 && p.opts.Checkpoint == "" {
		fmt.Fprintf(w, ", %.1f million nodes/s", p.nodes/p.seconds/1e6)
		if p.hash > 0 {
			fmt.Fprint(w, ", including hash hits")
		} else if p.stored() {
			fmt.Fprint(w, ", including merged transpositions")
		}
	}
	fmt.Fprintln(w)
	if p.opts.Shard.Count > 0 {
		fmt.Fprintln(w, "This is one shard's count; merge reads the output of --json.")
	}
}
