package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

func newPerftCommand() *cobra.Command {
	var input inputFlags
	var opts perft.Options
	var leaves string
	cmd := &cobra.Command{
		Use:   "perft DEPTH [POSITION]",
		Short: "Count the legal move sequences of a length",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			depth, err := parseDepth(args[0])
			if err != nil {
				return err
			}
			if opts.Leaves, err = perft.ParseLeaves(leaves); err != nil {
				return usagef("--leaves: %w", err)
			}
			return input.answerPositions(cmd, args[1:], func(pos *position.Position) (answer, error) {
				if bar := newProgress(cmd.ErrOrStderr(), "perft"); bar != nil {
					defer bar.clear()
					opts.Progress = func(done, total int) { bar.set(int64(done), int64(total)) }
				}
				start := time.Now()
				result, err := perft.Run(cmd.Context(), pos, depth, opts)
				if err != nil {
					return nil, err
				}
				a := perftAnswer{Nodes: result.Nodes, Seconds: time.Since(start).Seconds(), Backend: bitboard.CurrentBackend().String()}
				if opts.Stats {
					a.perftStats = &perftStats{result.Captures, result.Promotions, result.Checks, result.Mates}
				}
				for _, b := range result.Divide {
					a.Divide = append(a.Divide, perftBranch{b.Move.String(), b.Nodes})
				}
				return a, nil
			})
		},
	}
	input.register(cmd)
	cmd.Flags().BoolVar(&opts.Divide, "divide", false, "also count by first move")
	cmd.Flags().BoolVar(&opts.Stats, "stats", false, "count the captures, promotions, checks and mates among the last moves")
	cmd.Flags().StringVar(&leaves, "leaves", "count", "`HOW` to treat the last moves: count, list or play")
	cmd.Flags().IntVar(&opts.Threads, "threads", 0, "use `N` threads (default: all cores)")
	return cmd
}

type perftStats struct {
	Captures   uint64 `json:"captures"`
	Promotions uint64 `json:"promotions"`
	Checks     uint64 `json:"checks"`
	Mates      uint64 `json:"mates"`
}

type perftBranch struct {
	Move  string `json:"move"`
	Nodes uint64 `json:"nodes"`
}

type perftAnswer struct {
	Nodes uint64 `json:"nodes"`
	*perftStats
	Divide  []perftBranch `json:"divide,omitempty"`
	Seconds float64       `json:"seconds"`
	Backend string        `json:"backend"`
}

func (a perftAnswer) text() string {
	var b strings.Builder
	for _, d := range a.Divide {
		fmt.Fprintf(&b, "%s: %d\n", d.Move, d.Nodes)
	}
	if s := a.perftStats; s != nil {
		fmt.Fprintf(&b, "Captures: %d\nPromotions: %d\nChecks: %d\nMates: %d\n", s.Captures, s.Promotions, s.Checks, s.Mates)
	}
	fmt.Fprintf(&b, "Nodes searched: %d", a.Nodes)
	return b.String()
}
