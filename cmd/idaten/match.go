package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/match"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/sys/process"
	"github.com/idaten-go/shogi/usi"
)

func newMatchCommand() *cobra.Command {
	f := matchFlags{Config: match.Config{Games: 2, Concurrency: 1, Rules: game.Rules{MaxMoves: 512}}, plies: 8}
	cmd := &cobra.Command{
		Use:   "match ENGINE1 ENGINE2",
		Short: "Play two USI engines against each other",
		Long: `Play two USI engines against each other, in pairs of games with the colours
swapped, and give ENGINE1's result in Elo with a 95% margin.

An ENGINE is a program, or a command in quotes. It is run without a shell and, as
interfaces do it, in its own folder.`,
		Example: `  idaten match ./new ./old --games 400 --time 2s --increment 50ms --openings openings.usi --out games.csa
  idaten match ./new ./old --nodes 20000 --sprt 0,10 --concurrency 4
  idaten match ./engine ./engine --option1 Threads=2 --time 0 --byoyomi 1s`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	numberFlag(cmd, &f.Games, "games", "play `N` games; with --sprt, at most N, and by default until it decides")
	numberFlag(cmd, &f.Concurrency, "concurrency", "play `N` games at once")
	flags.DurationVar(&f.time, "time", 10*time.Second, "give each player this `DURATION` of main time")
	flags.DurationVar(&f.increment, "increment", 0, "add this `DURATION` for each move")
	flags.DurationVar(&f.byoyomi, "byoyomi", 0, "allow this `DURATION` for each move once the main time is gone")
	numberFlag(cmd, &f.Nodes, "nodes", "search `N` nodes a move, with no clock unless one is given")
	flags.BoolVar(&f.Ponder, "ponder", false, "let the engines think on each other's time")
	numberFlag(cmd, &f.Rules.MaxMoves, "max-moves", "draw a game after `N` moves; 0 is no limit")
	flags.StringVar(&f.openings, "openings", "", "start each pair from the next game or position of `FILE`, which may be a folder")
	numberFlag(cmd, &f.plies, "plies", "take the first `N` moves of each opening")
	f.reading.register(cmd)
	for i := range f.Engines {
		repeatedFlag(cmd, &f.Engines[i].Settings, fmt.Sprint("option", i+1), fmt.Sprintf("set an option of ENGINE%d, as `NAME=VALUE`; may be repeated", i+1), usi.ParseSetting)
	}
	parsedFlag(cmd, &f.SPRT, "sprt", "stop once it is clear which of `ELO0,ELO1` is nearer to ENGINE1's lead", parseSPRT)
	flags.StringVar(&f.out, "out", "", "write each game to `FILE` as it ends, with its scores: CSA, or what the name says")
	flags.BoolVar(&f.json, "json", false, "print one JSON object for each game, and one for the result")
	return cmd
}

type matchFlags struct {
	match.Config
	time, increment, byoyomi time.Duration
	openings, out            string
	plies                    int
	reading                  gameFlags
	json                     bool
}

func (f *matchFlags) run(cmd *cobra.Command, args []string) error {
	err := f.complete(cmd, args)
	if err != nil {
		return err
	}
	var files []inputFile
	if f.openings != "" {
		files = listFiles([]string{f.openings}, f.reading.isGameFile)
		if err := f.readOpenings(cmd, files); err != nil {
			return giveUp(cmd, f.json, 0, err)
		}
	}
	out, err := openGameLog(cmd, f.out, files)
	if err != nil {
		return giveUp(cmd, f.json, 0, err)
	}
	report := &matchReport{cmd: cmd, json: f.json, config: &f.Config}
	f.Note = report.note
	tally, err := match.Run(cmd.Context(), f.Config, func(g match.Game, tally *match.Tally) error {
		if err := out.write(g.Game); err != nil {
			return err
		}
		return report.game(g, tally)
	})
	if err != nil && cmd.Context().Err() != nil {
		err = cmd.Context().Err()
	}
	if err = errors.Join(err, out.close()); tally.Games() == 0 {
		return giveUp(cmd, f.json, 0, err)
	}
	return errors.Join(err, report.result(tally))
}

// maxConcurrency is beyond any machine, and keeps a slip from starting a million programs.
const maxConcurrency = 1024

// complete checks the flags, and adds the engines and the clock. Its error is a usage error.
func (f *matchFlags) complete(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	switch {
	case len(args) != 2:
		return usagef("name two engines, and put quotes around a command that has arguments")
	case f.Games == 0:
		return usagef("--games must be at least 1")
	case f.Concurrency == 0 || f.Concurrency > maxConcurrency:
		return usagef("--concurrency must be from 1 to %d", maxConcurrency)
	case given("nodes") && (f.Nodes == 0 || f.Nodes > math.MaxInt64):
		return usagef("--nodes must be from 1 to %d", int64(math.MaxInt64))
	case given("out") && f.out == "", given("openings") && f.openings == "":
		return usagef("the name of a file is empty")
	}
	for _, flag := range []string{"plies", "format", "encoding"} {
		if given(flag) && f.openings == "" {
			return usagef("--%s goes with --openings", flag)
		}
	}
	for i, command := range args {
		if _, err := process.SplitCommand(command); err != nil {
			return usagef("ENGINE%d: %w", i+1, err)
		}
		f.Engines[i].Command = command
	}
	if given("sprt") && !given("games") {
		f.Games = untilDecided
	}
	if given("nodes") && !given("time") && !given("increment") && !given("byoyomi") {
		return nil
	}
	return f.setClock()
}

// untilDecided is the number of games of an SPRT that has no other limit.
const untilDecided = math.MaxInt

func (f *matchFlags) setClock() error {
	const longest = 10_000 * time.Hour // keeps sums of times within a time.Duration
	switch most := max(f.time, f.increment, f.byoyomi); {
	case min(f.time, f.increment, f.byoyomi) < 0 || most < time.Millisecond || most > longest:
		return usagef("no time may be negative or over %.0fh, and one must be at least 1ms", longest.Hours())
	case f.increment > 0 && f.byoyomi > 0:
		return usagef("USI allows --increment or --byoyomi, not both")
	}
	f.Clock = &usi.Clock{Time: [2]time.Duration{f.time, f.time}, Increment: [2]time.Duration{f.increment, f.increment}, Byoyomi: f.byoyomi}
	return nil
}

func parseSPRT(text string) (*match.SPRT, error) {
	const most = 1000
	first, second, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if inOrder := -most <= elo0 && elo0 < elo1 && elo1 <= most; err0 != nil || err1 != nil || !inOrder {
		return nil, usagef("--sprt takes two differences in Elo from -%d to %[1]d, the lower first, such as 0,10; not %.40q", most, text)
	}
	return &match.SPRT{Elo0: elo0, Elo1: elo1}, nil
}

// readOpenings refuses a file with any bad game, since the match would not be the
// one that was asked for.
func (f *matchFlags) readOpenings(cmd *cobra.Command, files []inputFile) error {
	referee := game.Referee{Rules: f.Rules}
	for g, err := range f.reading.read(cmd, files, nil) {
		if err != nil {
			return err
		}
		pos, err := g.Position(min(f.plies, g.Len()))
		if err != nil {
			return fmt.Errorf("%s: %w", g.place(), err)
		}
		if outcome := referee.Outcome(pos); outcome.IsOver() {
			return fmt.Errorf("%s: the game is over (%v) before an engine has moved", g.place(), outcome.Ending)
		}
		f.Openings = append(f.Openings, pos)
	}
	if len(f.Openings) == 0 {
		return fmt.Errorf("%s has no games", f.openings)
	}
	return nil
}
