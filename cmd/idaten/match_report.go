package main

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/match"
)

// matchReport prints how a match goes.
type matchReport struct {
	cmd    *cobra.Command
	json   bool
	config *match.Config

	mu sync.Mutex // notes come from any goroutine
}

func (r *matchReport) note(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	notef(r.cmd, nil, "%s", text)
}

// matchGame is the JSON line of a game.
type matchGame struct {
	Game   int    `json:"game"`
	Color  string `json:"color"`
	Result string `json:"result"`
	Ending string `json:"ending"`
	Moves  int    `json:"moves"`
	Cause  string `json:"cause,omitempty"`
}

func (g matchGame) text() string {
	text := fmt.Sprintf("game %d, %s as %s (%s, %d moves)", g.Game, g.Result, g.Color, g.Ending, g.Moves)
	if g.Cause != "" {
		text += ": " + printable(g.Cause)
	}
	return text
}

// game shows the progress: a line for the game and the standing after it.
func (r *matchReport) game(g match.Game, tally *match.Tally) error {
	line := matchGame{g.Number, g.Color.String(), g.Result().String(), g.Outcome().Ending.String(), g.Len(), g.Cause}
	standing, count := newMatchResult(tally, r.config.SPRT), fmt.Sprint(tally.Games())
	if r.config.Games != untilDecided {
		count += fmt.Sprint("/", r.config.Games)
	}
	text := fmt.Sprintf("%s  +%d =%d -%d  Elo %s", count, tally.Wins, tally.Draws, tally.Losses, standing.eloText())
	if r.config.SPRT != nil {
		text += fmt.Sprintf("  LLR %.2f", tally.LLR)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprintf(r.cmd.ErrOrStderr(), "%s  %s\n", text, line.text())
	if r.json {
		return printAnswer(r.cmd.OutOrStdout(), line, true)
	}
	return nil
}

func (r *matchReport) result(tally *match.Tally) error {
	return printAnswer(r.cmd.OutOrStdout(), newMatchResult(tally, r.config.SPRT), r.json)
}

type matchResult struct {
	Games     int         `json:"games"`
	Wins      int         `json:"wins"`
	Draws     int         `json:"draws"`
	Losses    int         `json:"losses"`
	Score     float64     `json:"score"`
	Pairs     match.Pairs `json:"pairs"`
	Elo       *float64    `json:"elo"`
	EloMargin *float64    `json:"elo_margin"`
	Fouls     [2]int      `json:"fouls"`
	Timeouts  [2]int      `json:"timeouts"`
	Repeats   int         `json:"repeats"`
	SPRT      *sprtResult `json:"sprt,omitempty"`
}

type sprtResult struct {
	Elo0     float64        `json:"elo0"`
	Elo1     float64        `json:"elo1"`
	LLR      float64        `json:"llr"`
	Bound    float64        `json:"bound"`
	Accepted *match.Verdict `json:"accepted"`
}

func newMatchResult(t *match.Tally, sprt *match.SPRT) matchResult {
	elo, margin := t.Pairs.Elo()
	r := matchResult{
		Games: t.Games(), Wins: t.Wins, Draws: t.Draws, Losses: t.Losses,
		Score: (float64(t.Wins) + float64(t.Draws)/2) / float64(t.Games()),
		Pairs: t.Pairs, Elo: ifFinite(elo), EloMargin: ifFinite(margin),
		Fouls: t.Fouls, Timeouts: t.Timeouts, Repeats: t.Repeats,
	}
	if sprt != nil {
		r.SPRT = &sprtResult{Elo0: sprt.Elo0, Elo1: sprt.Elo1, LLR: t.LLR, Bound: match.Bound, Accepted: ifKnown(t.Verdict)}
	}
	return r
}

// ifFinite gives nil, and so null, for what JSON has no number for.
func ifFinite(x float64) *float64 { return valueIf(!math.IsNaN(x) && !math.IsInf(x, 0), x) }

func (r matchResult) eloText() string {
	switch {
	case r.Elo == nil:
		return "?"
	case r.EloMargin == nil:
		return fmt.Sprintf("%+.1f +/- ?", *r.Elo)
	}
	return fmt.Sprintf("%+.1f +/- %.1f", *r.Elo, *r.EloMargin)
}

func (r matchResult) text() string {
	elo := r.eloText() + " (95%)"
	if r.EloMargin == nil {
		elo = r.eloText() + " (the pairs are too few or too much alike to tell)"
	}
	lines := []string{
		fmt.Sprintf("ENGINE1 won %d, drew %d and lost %d: %.1f%%", r.Wins, r.Draws, r.Losses, 100*r.Score),
		"pairs of 0, 0.5, 1, 1.5 and 2 points: " + strings.Trim(fmt.Sprint(r.Pairs), "[]"),
		"Elo: " + elo,
	}
	if s := r.SPRT; s != nil {
		verdict := "undecided"
		if s.Accepted != nil {
			verdict = string(*s.Accepted) + " accepted"
		}
		lines = append(lines, fmt.Sprintf("SPRT of H0 %g against H1 %g: %s, with LLR %.2f and bounds +/- %.2f", s.Elo0, s.Elo1, verdict, s.LLR, s.Bound))
	}
	for i := range r.Fouls {
		if r.Fouls[i]+r.Timeouts[i] > 0 {
			lines = append(lines, fmt.Sprintf("ENGINE%d lost %d by a foul or a crash, and %d on time", i+1, r.Fouls[i], r.Timeouts[i]))
		}
	}
	if r.Repeats > 0 {
		lines = append(lines, fmt.Sprint("games that repeated an earlier one: ", r.Repeats))
	}
	return strings.Join(lines, "\n")
}
