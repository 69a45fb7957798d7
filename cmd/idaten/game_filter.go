package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/game"
)

// gameFilter is the flags that choose games. The zero value keeps all.
type gameFilter struct {
	minRating, maxRating int
	minMoves, maxMoves   int
	hasMaxMoves          bool
	endings              []game.Ending
}

func (f *gameFilter) register(cmd *cobra.Command) {
	numberFlag(cmd, &f.minRating, "min-rating", "take only games in which both players are rated at least `N`")
	numberFlag(cmd, &f.maxRating, "max-rating", "take only games in which both players are rated at most `N`")
	numberFlag(cmd, &f.minMoves, "min-moves", "take only games of at least `N` moves")
	numberFlag(cmd, &f.maxMoves, "max-moves", "take only games of at most `N` moves")
	var endings []string
	for e := game.UnknownEnding; e <= game.Interrupted; e++ {
		endings = append(endings, e.String())
	}
	listFlag(cmd, &f.endings, "ending", "take only games with one of these `ENDINGS`, as in resignation,mate", game.ParseEnding, endings...)
	cmd.PreRunE = f.check
}

func (f *gameFilter) check(cmd *cobra.Command, _ []string) error {
	f.hasMaxMoves = cmd.Flags().Changed("max-moves")
	switch {
	case f.hasMaxMoves && f.minMoves > f.maxMoves:
		return usagef("--min-moves is more than --max-moves")
	case cmd.Flags().Changed("max-rating") && max(f.minRating, 1) > f.maxRating:
		return usagef("--max-rating must be at least 1, and at least --min-rating")
	}
	return nil
}

// keeps reports whether g passes. A player with no rating fails a limit on ratings.
func (f *gameFilter) keeps(g *game.Game) bool {
	for _, p := range g.Players {
		if f.minRating > 0 && p.Rating < float64(f.minRating) || f.maxRating > 0 && (p.Rating == 0 || p.Rating > float64(f.maxRating)) {
			return false
		}
	}
	if f.minMoves > 0 && g.Len() < f.minMoves || f.hasMaxMoves && g.Len() > f.maxMoves {
		return false
	}
	return f.endings == nil || slices.Contains(f.endings, g.Outcome().Ending)
}
