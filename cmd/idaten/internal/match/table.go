package match

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// table has a run of each engine, and plays one game at a time.
type table struct {
	config  *Config
	players [2]*player // in the order of Config.Engines
}

// newTable starts nothing yet. Only one table warns, as all would say the same.
func newTable(config *Config, warns bool) *table {
	t := &table{config: config}
	for i, engine := range config.Engines {
		t.players[i] = &player{config: config, engine: engine, label: fmt.Sprint("ENGINE", i+1), warns: warns}
	}
	return t
}

// prepare makes both engines ready for a game.
func (t *table) prepare(ctx context.Context) error {
	for _, p := range t.players {
		if err := p.prepare(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) close() {
	var both sync.WaitGroup
	for _, p := range t.players {
		both.Go(p.close)
	}
	both.Wait()
}

// play plays a game on from pos. The first engine is Black in the odd ones.
func (t *table) play(ctx context.Context, number int, pos *position.Position) (Game, error) {
	if err := t.prepare(ctx); err != nil {
		return Game{}, err
	}
	g := Game{Game: game.New(pos), Number: number, Color: shogi.Color(1 - number%2)}
	byColor := [2]*player{t.players[g.Color], t.players[g.Color.Opponent()]}
	g.Headers = []game.Header{
		// The names do not tell two settings of one engine apart.
		{Key: game.HeaderEvent, Value: fmt.Sprintf("Game %d: %s - %s", number, byColor[0].label, byColor[1].label)},
		{Key: game.HeaderStartTime, Value: time.Now().Format("2006/01/02 15:04:05")},
	}
	if limit := t.config.Rules.MaxMoves; limit > 0 {
		g.Headers = append(g.Headers, game.Header{Key: game.HeaderMaxMoves, Value: strconv.Itoa(limit)})
	}
	for color, p := range byColor {
		g.Players[color].Name = p.client.Name()
		p.newGame(ctx)
	}
	outcome, cause := t.referee(ctx, pos, byColor, g.Last())
	if cause != nil && ctx.Err() != nil { // the fault is the interrupt's
		return Game{}, context.Cause(ctx)
	}
	if end := g.Last().End(outcome); cause != nil {
		g.Cause = cause.Error()
		end.Comments = []string{g.Cause}
	}
	for color, p := range byColor {
		p.gameOver(ctx, outcome, shogi.Color(color))
	}
	return g, nil
}

// referee has the players move in turn, and adds their moves after node. The cause
// is that of a loss by a foul or on time.
func (t *table) referee(ctx context.Context, pos *position.Position, players [2]*player, node *game.Node) (_ game.Outcome, cause error) {
	referee, limits := game.Referee{Rules: t.config.Rules}, usi.Limits{Nodes: t.config.Nodes}
	if t.config.Clock != nil {
		limits.Clock = new(*t.config.Clock)
	}
	for {
		if outcome := referee.Outcome(pos); outcome.IsOver() {
			return outcome, nil
		}
		us := pos.Turn()
		p := players[us]
		loss := func(how game.Ending) game.Outcome {
			return game.Outcome{Ending: how, Winner: game.WonBy(us.Opponent())}
		}
		best, took, err := p.move(ctx, pos, limits)
		if clock := limits.Clock; clock != nil {
			if had := clock.Available(us); !clock.Spend(us, took) {
				const shown = 100 * time.Microsecond
				return loss(game.Timeout), fmt.Errorf("%s took %v, and had %v", p.label, took.Round(shown), had.Round(shown))
			}
		}
		switch {
		case err != nil:
			return loss(game.Foul), fmt.Errorf("%s: %w", p.label, err)
		case best.Move == shogi.ResignMove:
			return loss(game.Resignation), nil
		case best.Move == shogi.WinMove && !pos.CanDeclare(referee.Rules.Declaration):
			return loss(game.Foul), fmt.Errorf("%s declared a win that the %v rule does not give it", p.label, referee.Rules.Declaration)
		case best.Move == shogi.WinMove:
			return referee.Declare(pos), nil
		}
		node = node.Add(best.Move)
		node.Time, node.HasTime = took.Round(time.Millisecond), true
		node.Score, node.HasScore = p.score.GameScore(us)
		if err := pos.Play(best.Move); err != nil {
			node.Foul = true
			return loss(game.Foul), fmt.Errorf("%s: %w", p.label, err)
		}
		if t.config.Ponder {
			p.ponder(ctx, pos, best.Ponder, limits)
		}
	}
}
