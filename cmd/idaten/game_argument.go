package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/game"
)

// gameArgument is --game and --ply, which take a POSITION from a game file.
type gameArgument struct {
	// fromStart makes the default of --ply the start, where a problem is posed, and
	// not the end. A command sets it before register.
	fromStart bool

	path  string
	ply   int
	flags gameFlags
	names [2]string // the players', once the game has been read
}

func (a *gameArgument) register(cmd *cobra.Command) {
	byDefault := "all"
	if a.fromStart {
		byDefault = "none"
	}
	cmd.Flags().StringVar(&a.path, "game", "", "take the position from the game in `FILE`: KIF, KI2, CSA, JKF or USI")
	numberFlag(cmd, &a.ply, "ply", "with --game, play the first `N` moves of the main line (default: "+byDefault+")")
	a.flags.register(cmd)
}

// check takes the words of a POSITION. Its error is a usage error.
func (a *gameArgument) check(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	for _, flag := range []string{"ply", "format", "encoding"} {
		if given(flag) && !given("game") {
			return usagef("--%s goes with --game", flag)
		}
	}
	if given("game") && (given("file") || len(args) > 0) {
		return usagef("give only one of a position, --file and --game")
	}
	return nil
}

// positionText returns the position as a USI command, so that it keeps its history.
func (a *gameArgument) positionText(cmd *cobra.Command) (string, error) {
	g, err := a.firstGame(cmd)
	if err != nil {
		return "", err
	}
	ply := a.ply
	if !cmd.Flags().Changed("ply") && !a.fromStart {
		ply = g.Len()
	}
	pos, err := g.Position(ply)
	if err != nil {
		return "", fileError(a.path, err)
	}
	a.names = [2]string{g.Players[0].Name, g.Players[1].Name}
	return strings.TrimSuffix("sfen "+g.Start.SFEN()+" moves "+joinNames(pos.History(), " "), " moves "), nil
}

func (a *gameArgument) firstGame(cmd *cobra.Command) (first *game.Game, err error) {
	if isFolder(a.path) {
		return nil, fileError(a.path, errors.New("--game takes a file, not a folder"))
	}
	for g, err := range a.flags.read(cmd, listFiles([]string{a.path}, nil), nil) {
		if err != nil && (first == nil || isFatal(err)) {
			return nil, err
		}
		if first != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "idaten: %s has several games, and this is the first\n", a.path)
			break
		}
		first = g.Game
	}
	return first, nil
}
