package match

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/sys/process"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

const (
	// answerLimit is the wait for an answer to usi, before which some engines load
	// their files, and to stop.
	answerLimit = 30 * time.Second
	// lateLimit is the wait for the move of an engine that has lost on time. One
	// that gives it is kept for the next game, and need not load again.
	lateLimit = time.Second
)

// player is a run of an engine, which lasts from game to game.
type player struct {
	config *Config
	engine Engine
	label  string // ENGINE1 or ENGINE2
	warns  bool   // of settings that the engine does not list

	client *usi.Client // nil until it is started
	isSet  bool        // it has said readyok since its last game
	spare  func() bool // keeps the end of the match's context from closing the client

	pondering *usi.Search // or nil
	expected  shogi.Move  // the move that it ponders on
	score     usi.Score   // of its last search, once that has ended
}

// prepare waits until the engine is ready for a game. One that has crashed or hung
// is started anew, so that it loses only one game.
func (p *player) prepare(ctx context.Context) error {
	if p.isSet {
		return nil
	}
	defer p.config.noteWait(10*time.Second, p.label+" to get ready")()
	if p.client == nil || p.client.Ready(ctx) != nil {
		p.close()
		if err := p.start(ctx); err != nil {
			return fmt.Errorf("%s: %w", p.label, err)
		}
	}
	p.isSet = true
	return nil
}

func (p *player) start(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	words, err := process.SplitCommand(p.engine.Command)
	if err != nil {
		return err
	}
	ponder := strconv.FormatBool(p.config.Ponder)
	config := usi.Config{Command: p.engine.Command, Dir: process.Folder(words), Timeout: answerLimit}
	config.Settings = append([]usi.Setting{{Name: "USI_Ponder", Value: ponder}}, p.engine.Settings...)
	if p.client, err = usi.Start(ctx, config); err != nil {
		if config.Dir != "" && config.Dir != "." && slices.ContainsFunc(p.engine.Settings, namesAFileHere) {
			err = fmt.Errorf("%w; it runs in %s, and looks for its files from there", err, config.Dir)
		}
		return err
	}
	p.spare = context.AfterFunc(ctx, p.client.Close)
	for _, s := range p.engine.Settings {
		isStandard := s.Name == "USI_Hash" || s.Name == "USI_Ponder" // engines take these without listing them
		if p.warns && !p.lists(s.Name) && !isStandard {
			p.config.Note(fmt.Sprintf("%s lists no option %s, and may have ignored it", p.label, s.Name))
		}
	}
	if p.warns = false; p.config.Ponder && p.lists("Ponder") { // its name in engines that come from chess
		return p.client.SetOptions(ctx, usi.Setting{Name: "Ponder", Value: ponder})
	}
	return nil
}

func namesAFileHere(s usi.Setting) bool { return process.LeadsFromHere(s.Value) }

func (p *player) lists(name string) bool {
	return slices.ContainsFunc(p.client.Options(), func(o usi.Option) bool { return strings.EqualFold(o.Name, name) })
}

func (p *player) close() {
	if p.client != nil {
		p.spare()
		p.client.Close()
		p.client, p.pondering = nil, nil
	}
}

// move returns the engine's move and the time that it took, which runs from before
// the first word that it is sent. So the time to end a search on a wrong guess counts.
func (p *player) move(ctx context.Context, pos *position.Position, limits usi.Limits) (best usi.BestMove, took time.Duration, err error) {
	start := time.Now()
	if limits.Clock != nil {
		defer time.AfterFunc(limits.Clock.Available(pos.Turn())+lateLimit, p.client.Close).Stop()
	} else {
		defer p.config.noteWait(time.Minute, p.label+" to move; it may not know go nodes")()
	}
	if p.expected != pos.LastMove().Move() {
		p.stopPondering()
	}
	search := p.pondering
	if p.pondering = nil; search != nil {
		search.PonderHit()
	} else if search, err = p.search(ctx, pos, limits); err != nil {
		return best, time.Since(start), err
	}
	if limits.Clock != nil {
		left := limits.Clock.Available(pos.Turn()) - time.Since(start)
		defer time.AfterFunc(left, search.Stop).Stop() // by then it has lost
	}
	best, err = search.Wait()
	return best, time.Since(start), err
}

func (p *player) search(ctx context.Context, pos *position.Position, limits usi.Limits) (*usi.Search, error) {
	p.score = usi.Score{}
	return p.client.Go(ctx, pos, limits, func(info usi.Info) {
		if info.Score.Kind != usi.NoScore && info.MultiPV <= 1 {
			p.score = info.Score
		}
	})
}

// The rest drop errors: an engine that has failed fails again at its next move, or
// is started anew for the next game.

// newGame sends no isready: prepare has, and YaneuraOu clears its table at each.
func (p *player) newGame(ctx context.Context) {
	p.isSet = false
	_ = p.client.Ask(ctx, answerLimit, []string{"usinewgame"}, nil)
}

func (p *player) ponder(ctx context.Context, pos *position.Position, expected shogi.Move, limits usi.Limits) {
	if limits.Ponder = true; pos.Play(expected) == nil {
		p.pondering, _ = p.search(ctx, pos, limits)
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
	_ = p.client.GameOver(ctx, result[outcome.Winner])
}
