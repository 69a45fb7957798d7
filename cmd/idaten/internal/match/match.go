// Package match plays two USI engines against each other, and says which is the
// stronger. Everything in it that is counted or scored is the first engine's.
package match

import (
	"context"
	"sync"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// Config says what to play.
type Config struct {
	Engines     [2]Engine
	Games       int        // the most to play
	Concurrency int        // how many at once, from 1
	Clock       *usi.Clock // nil for none
	Nodes       uint64     // for each move, or 0 for no limit
	Ponder      bool
	Rules       game.Rules
	// Openings start the pairs of games in turn. With none, the start position does.
	Openings []*position.Position
	// SPRT, if set, ends the match with the pairs that are under way once it decides.
	SPRT *SPRT
	// Note tells the user something. It may be called from several goroutines at once.
	Note func(text string)
}

// Engine says how to run one of the two.
type Engine struct {
	Command  string
	Settings []usi.Setting
}

// Game is a game that has ended.
type Game struct {
	*game.Game
	Number int         // from 1. Games 1 and 2 are a pair, and so on
	Color  shogi.Color // the first engine's
	Cause  string      // of a loss by a foul or on time
}

// Run plays the match, and hands each game to ended with the tally so far. Games
// end in any order. After an error, or when the context ends, the games under way
// are given up, and the tally is that of the others. No engine is left running.
func Run(ctx context.Context, config Config, ended func(Game, *Tally) error) (*Tally, error) {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	tally := newTally(config.SPRT)
	tables := make([]*table, min(config.Concurrency, config.Games))
	var all sync.WaitGroup
	// Every engine loads before any clock runs, and a bad setting shows before any game.
	for i := range tables {
		tables[i] = newTable(&config, i == 0)
		all.Go(func() {
			if err := tables[i].prepare(ctx); err != nil {
				giveUp(err)
			}
		})
	}
	all.Wait()

	type result struct {
		table *table
		game  Game
		err   error
	}
	results, openings := make(chan result), newOpenings(config.Openings)
	var opening *position.Position
	begun, running := 0, 0
	begin := func(t *table) {
		isNewPair := begun%2 == 0
		if ctx.Err() != nil || begun == config.Games || isNewPair && tally.Verdict != Undecided {
			all.Go(t.close)
			return
		}
		if isNewPair {
			// Engines that count nodes play the same game from the same start, and so
			// may others. Each copy would pass for evidence.
			opening = openings.next(config.Nodes > 0 || tally.Repeats > 0)
		}
		begun, running = begun+1, running+1
		go func(number int, pos *position.Position) {
			g, err := t.play(ctx, number, pos)
			results <- result{t, g, err}
		}(begun, opening.Clone())
	}
	for _, t := range tables {
		begin(t)
	}
	for ; running > 0; running-- {
		r := <-results
		if r.err == nil {
			tally.add(r.game)
			r.err = ended(r.game, tally)
		}
		if r.err != nil {
			giveUp(r.err)
		}
		begin(r.table)
	}
	err := context.Cause(ctx)
	all.Wait()
	return tally, err
}

// noteWait says what is being waited for, if that has not come after the delay.
func (c *Config) noteWait(delay time.Duration, what string) (came func() bool) {
	return time.AfterFunc(delay, func() { c.Note("still waiting for " + what) }).Stop
}
