package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/diff"
	"github.com/idaten-go/shogi/internal/sys/process"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

func newDiffCommand() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff --engine CMD DEPTH [POSITION]",
		Short: "Find the first position where another engine's moves differ",
		Long: `Compare the perft counts of a USI engine that has "go perft" with Idaten's, up
to DEPTH, and follow a difference down to the position that causes it.

CMD is run without a shell. It is cut into words at spaces, except inside single
or double quotes.`,
		Example: `  idaten diff --engine ./my-engine 4
  idaten diff --engine "python3 'my engine.py'" 3 startpos moves 7g7f 3c3d
  idaten diff --engine fairy-stockfish --option UCI_Variant=shogi 1 8k/9/7+R1/9/9/9/9/9/K8 b P 1`,
		Args: needsArgument("the depth is missing"),
		RunE: flags.run,
	}
	flags.input.register(cmd)
	cmd.Flags().StringVar(&flags.Command, "engine", "", "run the engine with `CMD`")
	repeatedFlag(cmd, &flags.Settings, "option", "set an option of the engine, as `NAME=VALUE`; may be repeated", usi.ParseSetting)
	cmd.Flags().DurationVar(&flags.Timeout, "timeout", usi.DefaultTimeout,
		"wait this `DURATION` for each answer, and 1s more for every 100,000 nodes")
	return cmd
}

type diffFlags struct {
	usi.Config
	input inputFlags
}

func (f *diffFlags) run(cmd *cobra.Command, args []string) error {
	switch _, err := process.SplitCommand(f.Command); {
	case f.Command == "":
		return usagef("name the engine's command with --engine")
	case err != nil:
		return usagef("--engine: %w", err)
	case f.Timeout <= 0:
		return usagef("--timeout must be more than 0, such as 30s or 5m")
	}
	depth, err := parseDepth(args[0])
	if err != nil || depth == 0 {
		return usagef("the depth must be a number from 1 to %d, not %.40q", maxDepth, strings.TrimSpace(args[0]))
	}
	var engine *usi.Client // started for the first good position, and kept for the rest
	defer func() { engine.Close() }()
	return f.input.answerPositions(cmd, args[1:], func(pos *position.Position) (_ answer, err error) {
		if engine == nil {
			if engine, err = usi.Start(cmd.Context(), f.Config); err != nil {
				return nil, finalError{err}
			}
		}
		report, err := diff.Find(cmd.Context(), engine, pos, depth, f.Timeout)
		if err != nil {
			return nil, finalError{err}
		}
		a := newDiffAnswer(report, f.input.file != "")
		if report.Differs {
			return a, errors.New("the engine differs")
		}
		return a, nil
	})
}

type diffAnswer struct {
	Differs     bool         `json:"differs"`
	SFEN        string       `json:"sfen"`
	Path        []string     `json:"path"`
	Depth       int          `json:"depth"`
	Nodes       uint64       `json:"nodes"`
	EngineNodes uint64       `json:"engine_nodes"`
	Missing     []string     `json:"missing"`
	Extra       []diff.Extra `json:"extra"`
	Repeated    []string     `json:"repeated"`
	Unsteady    []string     `json:"unsteady"`

	oneLine bool
}

func newDiffAnswer(r diff.Report, oneLine bool) diffAnswer {
	return diffAnswer{
		Differs: r.Differs, SFEN: r.SFEN, Path: names(r.Path),
		Depth: r.Depth, Nodes: r.Nodes, EngineNodes: r.EngineNodes,
		Missing: names(r.Missing), Extra: append([]diff.Extra{}, r.Extra...),
		Repeated: append([]string{}, r.Repeated...), Unsteady: names(r.Unsteady),
		oneLine: oneLine,
	}
}

func (a diffAnswer) text() string {
	if !a.Differs {
		return fmt.Sprintf("no difference to depth %d: %d nodes", a.Depth, a.Nodes)
	}
	facts := []string{
		"sfen: " + a.SFEN,
		"path: " + listOrDash(a.Path),
		fmt.Sprintf("nodes: %d at depth %d, and the engine counts %d", a.Nodes, a.Depth, a.EngineNodes),
	}
	if len(a.Missing) > 0 {
		facts = append(facts, "missing: "+listOrDash(a.Missing))
	}
	for _, extra := range a.Extra {
		facts = append(facts, fmt.Sprintf("extra: %s (%s)", extra.Move, extra.Rule))
	}
	if len(a.Repeated) > 0 {
		facts = append(facts, "repeated: "+listOrDash(a.Repeated))
	}
	if len(a.Unsteady) > 0 {
		facts = append(facts, "unsteady: "+listOrDash(a.Unsteady)+
			" (miscounted from here but not when played first: suspect unmaking, or a hash table)")
	}
	return joinFacts(facts, a.oneLine)
}
