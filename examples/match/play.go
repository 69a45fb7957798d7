package main

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// play plays one game on from pos. The engines are started anew, so that one
// that has crashed loses only one game.
func (m *match) play(ctx context.Context, pos *position.Position, first shogi.Color) (*game.Game, error) {
	g := game.New(pos)
	g.Headers = []game.Header{{Key: game.HeaderStartTime, Value: time.Now().Format("2006/01/02 15:04:05")}}
	var players [2]player
	for i, config := range m.engines {
		engine, err := usi.Start(ctx, config)
		if err != nil {
			return nil, err
		}
		defer engine.Close()
		for _, option := range engine.Options() {
			if option.Name == "USI_Ponder" || option.Name == "Ponder" {
				err = engine.SetOptions(ctx, usi.Setting{Name: option.Name, Value: strconv.FormatBool(m.ponder)})
			}
		}
		if err = errors.Join(err, engine.NewGame(ctx)); err != nil {
			return nil, err
		}
		color := first ^ shogi.Color(i)
		players[color].engine, g.Players[color].Name = engine, engine.Name()
	}

	outcome := m.referee(ctx, pos, &players, g.Last())
	g.Last().End(outcome)
	for color := range players {
		players[color].gameOver(ctx, outcome, shogi.Color(color))
	}
	return g, ctx.Err()
}

// referee has the players move in turn, and adds their moves after node.
func (m *match) referee(ctx context.Context, pos *position.Position, players *[2]player, node *game.Node) game.Outcome {
	referee, clock := game.Referee{Rules: m.rules}, m.clock
	for {
		if outcome := referee.Outcome(pos); outcome.IsOver() {
			return outcome
		}
		us := pos.Turn()
		loss := func(how game.Ending) game.Outcome {
			return game.Outcome{Ending: how, Winner: game.WonBy(us.Opponent())}
		}
		best, took, err := players[us].move(ctx, pos, clock)
		switch {
		case !clock.Spend(us, took):
			return loss(game.Timeout)
		case err != nil:
			node.Comments = append(node.Comments, err.Error())
			return loss(game.Foul)
		case best.Move == shogi.ResignMove:
			return loss(game.Resignation)
		case best.Move == shogi.WinMove:
			return referee.Declare(pos)
		}
		node = node.Add(best.Move)
		node.Time, node.HasTime = took.Round(time.Millisecond), true
		node.Score, node.HasScore = blacksScore(players[us].score, us)
		if node.Foul = pos.Play(best.Move) != nil; node.Foul {
			return loss(game.Foul)
		}
		if m.ponder {
			players[us].ponder(ctx, pos, best.Ponder, clock)
		}
	}
}

// blacksScore turns a mover's score into a record's.
func blacksScore(s usi.Score, mover shogi.Color) (score int, known bool) {
	switch score = s.Value; s.Kind {
	case usi.Mating:
		score = game.MateScore - s.Value
	case usi.Mated:
		score = s.Value - game.MateScore
	}
	if mover == shogi.White {
		score = -score
	}
	return score, s.Kind != usi.NoScore
}

// player is an engine in a game.
type player struct {
	engine    *usi.Client
	pondering *usi.Search // or nil
	expected  shogi.Move  // the move that it ponders on
	score     usi.Score   // of its last search, once that has ended
}

// move returns the engine's move and the time that it took.
func (p *player) move(ctx context.Context, pos *position.Position, clock usi.Clock) (best usi.BestMove, took time.Duration, err error) {
	if p.expected != pos.LastMove().Move() {
		p.stopPondering()
	}
	start, search := time.Now(), p.pondering
	if p.pondering = nil; search != nil {
		search.PonderHit()
	} else if search, err = p.start(ctx, pos, usi.Limits{Clock: &clock}); err != nil {
		return best, 0, err
	}
	defer time.AfterFunc(clock.Available(pos.Turn()), search.Stop).Stop() // by then it has lost
	best, err = search.Wait()
	return best, time.Since(start), err
}

func (p *player) start(ctx context.Context, pos *position.Position, limits usi.Limits) (*usi.Search, error) {
	p.score = usi.Score{}
	return p.engine.Go(ctx, pos, limits, func(info usi.Info) {
		if info.Score.Kind != usi.NoScore && info.MultiPV <= 1 {
			p.score = info.Score
		}
	})
}

// The next three drop errors: an engine that has failed fails again at its next move.

func (p *player) ponder(ctx context.Context, pos *position.Position, expected shogi.Move, clock usi.Clock) {
	if pos.Play(expected) == nil {
		p.pondering, _ = p.start(ctx, pos, usi.Limits{Clock: &clock, Ponder: true})
		p.expected = expected
		pos.Undo()
	}
}

func (p *player) stopPondering() {
	if p.pondering != nil {
		p.pondering.Stop()
		_, _ = p.pondering.Wait()
		p.pondering = nil
	}
}

func (p *player) gameOver(ctx context.Context, outcome game.Outcome, us shogi.Color) {
	p.stopPondering()
	result := map[game.Winner]usi.Outcome{game.WonBy(us): usi.Win, game.WonBy(us.Opponent()): usi.Lose, game.Draw: usi.Draw}
	_ = p.engine.GameOver(ctx, result[outcome.Winner])
}
