package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

const (
	defaultMateHash = 1024
	maxMateThreads  = 1024
)

// mateNotations is the values of --as.
var mateNotations = []kifu.Format{kifu.USI, kifu.KI2, kifu.KIF, kifu.CSA}

// mateCommand is the flags of one mate command.
type mateCommand struct {
	cmd           *cobra.Command
	input         inputFlags
	opts          mate.Options
	time          time.Duration
	hash, threads int
	as            string
	notation      kifu.Format
}

func newMateCommand() *cobra.Command {
	m := &mateCommand{hash: defaultMateHash}
	m.cmd = &cobra.Command{
		Use:   "mate [POSITION]",
		Short: "Solve a mating problem",
		Long: `Look for a mate with a check on each of the attacker's moves. The attacker is the
side to move, unless that is in check and has the only king.

The answer is "mate" with the length and the moves of a line, "no-mate", or
"unknown" if a limit came first. The line is the shortest mate against the longest
defence. If a limit, Ctrl-C or the effort spent by default ends the search for
that, the answer is "mate at most", with the best line so far.`,
		Example: `  idaten mate 7nl/5B1k1/6Ppp/5+R3/9/9/9/9/9 b Srb4g3s3n3l15p 1
  idaten mate --game problem.kif --tsume --as ki2
  idaten mate --file problems.sfen --time 10s --json`,
		RunE: func(_ *cobra.Command, args []string) error { return m.run(args) },
	}
	m.input.game.fromStart = true
	m.input.register(m.cmd)
	flags := m.cmd.Flags()
	flags.DurationVar(&m.time, "time", 0, "give each problem at most `DURATION`, such as 10s or 500ms (default: no limit)")
	numberFlag(m.cmd, &m.opts.Nodes, "nodes", "give each problem at most `N` nodes (default: no limit)")
	numberFlag(m.cmd, &m.hash, "hash", "use `N` MiB for tables, shared out among the threads")
	numberFlag(m.cmd, &m.threads, "threads", "solve `N` problems of --file at a time (default: all cores)")
	numberFlag(m.cmd, &m.opts.Plies, "plies", "find the shortest mate of at most `N` plies, or show that there is none")
	flags.BoolVar(&m.opts.Shortest, "shortest", false, "go on until the mate is proved shortest, whatever that costs")
	flags.BoolVar(&m.opts.Any, "any", false, "give the first mate that is proved, which need not be the shortest")
	flags.BoolVar(&m.opts.DefenderFirst, "defender-first", false, "the side to move is the one to be mated, though its opponent has a king too")
	flags.BoolVar(&m.opts.Tsume, "tsume", false,
		"answer as a problem book does: the defender has the remaining pieces, and futile interpositions are left out")
	flags.StringVar(&m.as, "as", kifu.USI.String(), "write the moves in `NOTATION`: usi, csa, or in Japanese ki2 or kif")
	completeFlag(m.cmd, "as", names(mateNotations)...)
	completeFlag(m.cmd, "time")
	return m.cmd
}

func (m *mateCommand) readFlags() error {
	given, notation := m.cmd.Flags().Changed, slices.Index(names(mateNotations), strings.ToLower(m.as))
	switch {
	case given("time") && m.time <= 0:
		return usagef("--time must be more than 0, not %v", m.time)
	case given("plies") && m.opts.Plies == 0:
		return usagef("--plies must be at least 1")
	case m.opts.Any && (m.opts.Shortest || m.opts.Tsume):
		return usagef("--any cannot go with --shortest or --tsume")
	case m.threads > maxMateThreads:
		return usagef("--threads must be from 1 to %d, or 0 for all cores, not %d", maxMateThreads, m.threads)
	case notation < 0:
		return usagef("--as must be one of %s, not %.40q", joinNames(mateNotations, ", "), m.as)
	}
	m.notation = mateNotations[notation]
	if m.threads == 0 {
		m.threads = runtime.GOMAXPROCS(0)
	}
	return nil
}

// solvers shares out --hash among n solvers, or fewer if each would get under 1 MiB.
func (m *mateCommand) solvers(n int) ([]*mate.Solver, error) {
	solvers := make([]*mate.Solver, max(min(n, m.hash), 1))
	for i := range solvers {
		var err error
		if solvers[i], err = mate.NewSolver(m.hash / len(solvers)); err != nil {
			return nil, usagef("--hash: %w", err)
		}
	}
	return solvers, nil
}

func (m *mateCommand) run(args []string) error {
	if err := m.readFlags(); err != nil {
		return err
	}
	if err := m.input.game.check(m.cmd, args); err != nil {
		return err
	}
	start, summary := time.Now(), new(mateSummary)
	var err error
	if m.cmd.Flags().Changed("file") && len(args) == 0 {
		err = m.solveFile(summary)
	} else {
		err = m.solveOne(args, summary)
	}
	if !m.input.json && !isFatal(err) && summary.problems > 0 {
		fmt.Fprintf(m.cmd.ErrOrStderr(), "%v in %.3f s\n", summary, time.Since(start).Seconds())
	}
	return err
}

func (m *mateCommand) solveOne(args []string, summary *mateSummary) error {
	solvers, err := m.solvers(1)
	if err != nil {
		return err
	}
	return m.input.answerTexts(m.cmd, args, func(text string) (answer, error) {
		bar := newProgress(m.cmd.ErrOrStderr(), "nodes")
		defer bar.clear()
		m.opts.Progress = func(nodes uint64) { bar.set(int64(nodes), -1) }
		a, err := m.solve(m.cmd.Context(), solvers[0], text)
		if err != nil {
			return nil, err
		}
		if err = m.cmd.Context().Err(); err != nil && a.verdict == mate.Unknown {
			return nil, err
		}
		summary.add(a)
		return a, err
	})
}

// solve answers one problem. It may run on several goroutines at once.
func (m *mateCommand) solve(ctx context.Context, solver *mate.Solver, text string) (*mateAnswer, error) {
	pos, _, err := perft.ParseSuiteLine(text)
	if err != nil {
		return nil, err
	}
	limited, start := ctx, time.Now()
	if m.time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, m.time)
		defer cancel()
	}
	result, err := solver.Solve(limited, pos, m.opts)
	seconds := time.Since(start).Seconds()
	if err != nil {
		return nil, err
	}
	if m.opts.Tsume {
		if pos, err = m.opts.Problem(pos); err != nil {
			return nil, err
		}
	}
	a := &mateAnswer{
		SFEN: pos.SFEN(), Result: result.Verdict.String(), Moves: names(result.Moves),
		Shortest: result.Shortest, Plies: result.Plies, Nodes: result.Nodes, Seconds: seconds,
		verdict: result.Verdict, atMost: !result.Shortest && !m.opts.Any,
	}
	if m.notation != kifu.USI {
		a.Notation, err = writeLine(pos, result.Moves, m.notation)
	}
	return a, err
}

// writeLine writes each move in a notation, and plays it on pos.
func writeLine(pos *position.Position, line []shogi.Move, notation kifu.Format) ([]string, error) {
	texts := make([]string, len(line))
	for i, move := range line {
		var err error
		if texts[i], err = kifu.FormatMove(pos, move, notation); err != nil {
			return nil, err
		}
		pos.Do(move)
	}
	return texts, nil
}

type mateAnswer struct {
	// SFEN is the position that the moves start from.
	SFEN   string   `json:"sfen"`
	Result string   `json:"result"`
	Moves  []string `json:"moves"`
	// Notation is the same moves as --as asks, unless that is USI.
	Notation []string `json:"notation,omitzero"`
	Shortest bool     `json:"shortest"`
	// Plies is the length within which the mate is proved.
	Plies   int     `json:"plies,omitzero"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`

	verdict mate.Verdict
	atMost  bool
}

func (a *mateAnswer) text() string {
	if a.verdict != mate.Mate {
		return a.Result
	}
	moves := a.Moves
	if a.Notation != nil {
		moves = a.Notation
	}
	length := strconv.Itoa(len(moves))
	if a.atMost {
		length = "at most " + strconv.Itoa(a.Plies)
	}
	return strings.Join(append([]string{a.Result, length}, moves...), " ")
}

// mateSummary adds up the answers of one command.
type mateSummary struct {
	problems int
	verdicts [3]int
	nodes    uint64
}

func (s *mateSummary) add(a *mateAnswer) {
	s.problems++
	s.verdicts[a.verdict]++
	s.nodes += a.Nodes
}

func (s *mateSummary) String() string {
	if s.problems == 1 {
		return fmt.Sprintf("%d nodes", s.nodes)
	}
	return fmt.Sprintf("%d mate, %d no-mate, %d unknown; %d nodes",
		s.verdicts[mate.Mate], s.verdicts[mate.NoMate], s.verdicts[mate.Unknown], s.nodes)
}
