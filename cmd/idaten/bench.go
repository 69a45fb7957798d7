package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/bench"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/textio"
	"github.com/idaten-go/shogi/perft"
	"github.com/idaten-go/shogi/position"
)

type benchFlags struct {
	bench.Options
	processor, positions, net, shape string
	list, json, benchstat            bool
}

func newBenchCommand() *cobra.Command {
	f := benchFlags{Options: bench.Options{Match: regexp.MustCompile("")}}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Time every back end, and other programs beside them",
		Long: `Time fixed workloads on every back end, on one thread, in short interleaved
rounds, and check each result against a known value.

A peer is another program to time in the same rounds:

  --peer NAME=PROTOCOL:LEAVES:COMMAND

PROTOCOL is usi for an engine that has "go perft", or file for a command that is
given DEPTH FILE and prints NODES SECONDS. LEAVES is list if it writes out the
moves of the last ply, or count if it only counts them. A file peer with walk
for LEAVES does the search walk of docs/bench.md, and one with eval the evaluated
walk with the network of --net. COMMAND runs without a shell.

The evaluated walks, eval/, use networks drawn from a seed. The large ones run
only if --run selects them, and generic only if it is named or is all there is.`,
		Example: `  idaten bench
  idaten bench --run ^list/ --backends generic --rounds 10 --benchstat
  idaten bench --run walk --positions mine.sfen
  idaten bench --net nn.bin
  idaten bench --peer engine=usi:list:./engine --peer "other=file:count:./perft --bulk"
  idaten bench --run walk --peer other=file:walk:./walk`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	flags := cmd.Flags()
	parsedFlag(cmd, &f.Match, "run", "run the workloads whose names match `REGEXP` (default: all but the large networks)", regexp.Compile, bench.Workloads()...)
	flags.BoolVar(&f.list, "list", false, "print the names of the workloads and run nothing")
	flags.StringVar(&f.positions, "positions", "", "run the corpus workloads on the positions in `FILE`, one a line (- is standard input)")
	flags.StringVar(&f.net, "net", "", "time the evaluated walk with the network in `FILE`")
	shapeFlag(cmd, &f.shape)
	listFlag(cmd, &f.Backends, "backends", "time the back ends in `LIST`, such as avx2,generic (default: all, or the one that --backend picks)",
		bitboard.ParseBackend, names(bitboard.Backends())...)
	numberFlag(cmd, &f.Rounds, "rounds", "run `N` rounds (default: as many as fit in 50 seconds, from 3 to 9)")
	repeatedFlag(cmd, &f.Peers, "peer", "time the program `NAME=PROTOCOL:LEAVES:COMMAND` too; repeatable", bench.ParsePeer)
	flags.DurationVar(&f.PeerTimeout, "peer-timeout", time.Minute, "wait `DURATION` for each answer of a peer")
	flags.StringVar(&f.processor, "processor", "", "record the processor as `NAME` (default: its own name, on amd64)")
	flags.BoolVar(&f.json, "json", false, "print a report for bench compare")
	flags.BoolVar(&f.benchstat, "benchstat", false, "print Go's benchmark format")
	cmd.MarkFlagsMutuallyExclusive("list", "json", "benchstat")
	cmd.AddCommand(newBenchCompareCommand())
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, _ []string) (err error) {
	given := cmd.Flags().Changed
	switch {
	case given("rounds") && (f.Rounds < 1 || f.Rounds > bench.MaxRounds):
		return usagef("--rounds must be from 1 to %d, not %d", bench.MaxRounds, f.Rounds)
	case f.shape != "" && f.net == "":
		return usagef("--shape needs --net")
	case f.PeerTimeout <= 0:
		return usagef("--peer-timeout must be positive, not %v", f.PeerTimeout)
	case given("backend") && f.Backends != nil:
		return usagef("give either --backend or --backends, not both")
	case f.Backends == nil && (given("backend") || backendVariableIsSet()):
		f.Backends = []bitboard.Backend{bitboard.CurrentBackend()}
	}
	if given("positions") {
		if f.Positions, err = readCorpus(cmd, f.positions); err != nil {
			return err
		}
		f.PositionsName = filepath.Base(f.positions)
	}
	if given("net") {
		if f.Network, err = bench.OpenNetwork(f.net, f.shape); err != nil {
			return err
		}
	} else if f.list && f.Match.String() == "" {
		f.Match = regexp.MustCompile(".") // the large ones too
	}
	selected := f.Workloads()
	if len(selected) == 0 {
		return usagef("--run: no workload matches %#q; --list prints their names", f.Match)
	}
	if err := f.Check(); err != nil {
		return usageError{err}
	}
	if f.list {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(selected, "\n"))
		return err
	}
	f.Progress = func(round int) { fmt.Fprintf(cmd.ErrOrStderr(), "round %d\n", round) }
	report, err := bench.Run(cmd.Context(), f.Options)
	if err != nil {
		return err
	}
	if f.processor != "" {
		report.Processor = f.processor
	}
	switch {
	case f.json:
		return report.WriteJSON(cmd.OutOrStdout())
	case f.benchstat:
		return report.WriteBenchmarks(cmd.OutOrStdout())
	}
	return report.WriteTable(cmd.OutOrStdout())
}

// readCorpus reads a position from each line. One bad line refuses the file,
// since a corpus without it would be another corpus.
func readCorpus(cmd *cobra.Command, path string) (positions []*position.Position, err error) {
	r, err := openInput(cmd, path)
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	for line, err := range textio.Items(r) {
		var pos *position.Position
		if err == nil {
			pos, _, err = perft.ParseSuiteLine(line.Text)
		}
		if err == nil {
			pos, err = position.New(new(pos.Setup())) // without its history, which would only take memory
		}
		switch {
		case err != nil && line.Number > 0:
			return nil, fmt.Errorf("%s: line %d: %w", path, line.Number, err)
		case err != nil:
			return nil, fmt.Errorf("%s: %w", path, err)
		case len(positions) == bench.MaxPositions:
			return nil, fmt.Errorf("%s has over %d positions", path, bench.MaxPositions)
		}
		positions = append(positions, pos)
	}
	if positions == nil {
		return nil, fmt.Errorf("%s has no positions", path)
	}
	return positions, nil
}
