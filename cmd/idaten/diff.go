package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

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
		RunE: flags.run,
	}
	flags.input.register(cmd)
	cmd.Flags().StringVar(&flags.engine, "engine", "", "run the engine with `CMD`")
	cmd.Flags().StringArrayVar(&flags.options, "option", nil, "set an option of the engine, as `NAME=VALUE`; may be repeated")
	cmd.Flags().DurationVar(&flags.timeout, "timeout", usi.DefaultTimeout,
		"wait this `DURATION` for each answer, and 1s more for every 100,000 nodes")
	return cmd
}

type diffFlags struct {
	input   inputFlags
	engine  string
	options []string
	timeout time.Duration
}

func (f *diffFlags) run(cmd *cobra.Command, args []string) error {
	config, err := f.config()
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return usagef("the depth is missing")
	}
	depth, err := parseDepth(args[0])
	if err != nil || depth == 0 {
		return usagef("the depth must be a number from 1 to %d, not %.40q", maxDepth, strings.TrimSpace(args[0]))
	}
	var engine *usi.Client // started for the first good position, and kept for the rest
	defer func() {
		if engine != nil {
			engine.Close()
		}
	}()
	return f.input.answerPositions(cmd, args[1:], func(pos *position.Position) (_ answer, err error) {
		if engine == nil {
			if engine, err = usi.Start(cmd.Context(), config); err != nil {
				return nil, finalError{err}
			}
		}
		report, err := diff.Find(cmd.Context(), engine, pos, depth, f.timeout)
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

// config checks the flags. Its error is a usage error.
func (f *diffFlags) config() (usi.Config, error) {
	config := usi.Config{Command: f.engine, Timeout: f.timeout}
	if f.engine == "" {
		return config, usagef("name the engine's command with --engine")
	}
	if _, err := process.SplitCommand(f.engine); err != nil {
		return config, usagef("--engine: %w", err)
	}
	if f.timeout <= 0 {
		return config, usagef("--timeout must be more than 0, such as 30s or 5m")
	}
	for _, text := range f.options {
		option, err := usi.ParseSetting(text)
		if err != nil {
			return config, usagef("--option: %w", err)
		}
		config.Settings = append(config.Settings, option)
	}
	return config, nil
}

type diffAnswer struct {
	Differs     bool        `json:"differs"`
	SFEN        string      `json:"sfen"`
	Path        []string    `json:"path"`
	Depth       int         `json:"depth"`
	Nodes       uint64      `json:"nodes"`
	EngineNodes uint64      `json:"engine_nodes"`
	Missing     []string    `json:"missing"`
	Extra       []extraMove `json:"extra"`
	Repeated    []string    `json:"repeated"`
	Unsteady    []string    `json:"unsteady"`

	oneLine bool
}

type extraMove struct {
	Move string `json:"move"`
	Rule string `json:"rule"`
}

func (e extraMove) String() string { return e.Move + " (" + e.Rule + ")" }

func newDiffAnswer(r diff.Report, oneLine bool) diffAnswer {
	a := diffAnswer{
		Differs: r.Differs, SFEN: r.SFEN, Path: names(r.Path),
		Depth: r.Depth, Nodes: r.Nodes, EngineNodes: r.EngineNodes,
		Missing: names(r.Missing), Extra: []extraMove{},
		Repeated: append([]string{}, r.Repeated...), Unsteady: names(r.Unsteady),
		oneLine: oneLine,
	}
	for _, extra := range r.Extra {
		a.Extra = append(a.Extra, extraMove(extra))
	}
	return a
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
		facts = append(facts, "extra: "+extra.String())
	}
	if len(a.Repeated) > 0 {
		facts = append(facts, "repeated: "+listOrDash(a.Repeated))
	}
	if len(a.Unsteady) > 0 {
		facts = append(facts, "unsteady: "+listOrDash(a.Unsteady)+
			" (miscounted from here but not when played first: suspect unmaking, or a hash table)")
	}
	if a.oneLine {
		return strings.Join(facts, "\t")
	}
	return strings.Join(facts, "\n")
}
