// Match plays two USI engines against each other on the clock, and prints the
// games as CSA. docs/engines.md describes it.
//
//	match -games 20 -time 10s -increment 100ms -ponder ./one ./other > games.csa
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// match is what the flags say.
type match struct {
	engines  [2]usi.Config
	games    int
	clock    usi.Clock
	ponder   bool
	rules    game.Rules
	openings []*position.Position
}

func main() {
	ctx, stop := untilSignalled()
	m, err := parseFlags(os.Args[1:])
	if err == nil {
		err = m.run(ctx, os.Stdout, os.Stderr)
	}
	if stop(); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "match:", err)
		os.Exit(1)
	}
}

// untilSignalled turns the signals that would end the program into the end of a
// context, so that the engines are closed first.
func untilSignalled() (context.Context, context.CancelFunc) {
	const hangUp = syscall.Signal(1) // SIGHUP, which has no name on some systems
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(hangUp) { // listening would undo nohup(1)
		signals = append(signals, hangUp)
	}
	return signal.NotifyContext(context.Background(), signals...)
}

func parseFlags(args []string) (*match, error) {
	m := &match{openings: []*position.Position{position.Start()}}
	flags := flag.NewFlagSet("match [flags] ENGINE1 ENGINE2", flag.ContinueOnError)
	flags.IntVar(&m.games, "games", 2, "play this many games; the engines take turns as Black")
	mainTime := flags.Duration("time", 10*time.Second, "each player's main time")
	increment := flags.Duration("increment", 0, "the time gained with each move")
	flags.DurationVar(&m.clock.Byoyomi, "byoyomi", 0, "the time for each move once the main time is gone")
	flags.BoolVar(&m.ponder, "ponder", false, "let the engines think on each other's time")
	flags.IntVar(&m.rules.MaxMoves, "max-moves", 512, "draw a game after this many moves")
	openings := flags.String("openings", "", "start each pair of games from the next game of this `file`")
	plies := flags.Int("plies", 8, "take this many moves of each opening")
	for i := range m.engines {
		flags.Func(fmt.Sprint("option", i+1), fmt.Sprintf("set an option of ENGINE%d, as `NAME=VALUE`", i+1), func(text string) error {
			setting, err := usi.ParseSetting(text)
			m.engines[i].Settings = append(m.engines[i].Settings, setting)
			return err
		})
	}
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	m.engines[0].Command, m.engines[1].Command = flags.Arg(0), flags.Arg(1)
	m.clock.Time, m.clock.Increment = [2]time.Duration{*mainTime, *mainTime}, [2]time.Duration{*increment, *increment}
	var err error
	switch {
	case flags.NArg() != 2:
		err = errors.New("name two engines, after the flags; -h lists those")
	case min(*mainTime, *increment, m.clock.Byoyomi) < 0 || m.clock.Available(shogi.Black) == 0:
		err = errors.New("no time may be negative, and one must be more than 0")
	case *increment > 0 && m.clock.Byoyomi > 0:
		err = errors.New("USI allows an increment or a byoyomi, not both")
	case *openings != "":
		m.openings, err = readOpenings(*openings, *plies)
	}
	return m, err
}

func readOpenings(path string, plies int) (openings []*position.Position, err error) {
	format, known := kifu.FormatOf(path)
	if !known {
		return nil, fmt.Errorf("%s: want a name that ends as one of %v", path, kifu.Formats())
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	for g, err := range kifu.NewReader(file, format).All() {
		var pos *position.Position
		if err == nil {
			pos, err = g.Position(min(plies, g.Len()))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		openings = append(openings, pos)
	}
	if len(openings) == 0 {
		return nil, fmt.Errorf("%s has no games", path)
	}
	return openings, nil
}

// run writes each game to records as soon as it ends, and a line about it to log.
func (m *match) run(ctx context.Context, records, log io.Writer) error {
	writer := kifu.NewWriter(records, kifu.CSA)
	var won, drawn, lost int // by the first engine
	for i := range m.games {
		first := shogi.Color(i % 2)
		g, err := m.play(ctx, m.openings[i/2%len(m.openings)].Clone(), first)
		if err == nil {
			err = writer.Write(g)
		}
		if err != nil {
			return err
		}
		switch g.Outcome().Winner {
		case game.Draw:
			drawn++
		case game.WonBy(first):
			won++
		default:
			lost++
		}
		fmt.Fprintf(log, "game %d, ENGINE1 as %v: %v after %d moves, winner %v; ENGINE1 won %d, drew %d, lost %d\n",
			i+1, first, g.Outcome().Ending, g.Len(), g.Outcome().Winner, won, drawn, lost)
	}
	return nil
}
