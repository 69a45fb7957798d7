package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// player answers a position and a go command with its best move and the time that it took.
type player func(position, goCommand string) (move string, took time.Duration, err error)

// gameResult is how a game ended.
type gameResult struct {
	how   string
	drawn bool
	loser shogi.Color
	foul  bool // an illegal move, a crash or a loss on time
}

// longestGame is the usual limit of computer shogi, after which a game is drawn.
const longestGame = 512

// referee plays on from pos, which began as the start position, to the end of the game.
func referee(pos *position.Position, players [2]player, main, increment time.Duration) gameResult {
	left := [2]time.Duration{main, main}
	for {
		if result, over := judge(pos); over {
			return result
		}
		us := pos.Turn()
		foul := func(how any) gameResult { return gameResult{how: fmt.Sprint(how), loser: us, foul: true} }
		text, took, err := players[us]("position startpos moves "+formatLine(pos.History()),
			fmt.Sprintf("go btime %d wtime %d binc %d winc %[3]d",
				left[shogi.Black].Milliseconds(), left[shogi.White].Milliseconds(), increment.Milliseconds()))
		switch {
		case err != nil:
			return foul(err)
		case took > left[us]:
			return foul("out of time")
		case text == "resign":
			return gameResult{how: "resignation", loser: us}
		case text == "win" && pos.CanDeclare(rule):
			return gameResult{how: "declaration", loser: us.Opponent()}
		}
		left[us] += increment - took
		m, err := shogi.ParseMove(text)
		if err == nil {
			err = pos.Play(m)
		}
		if err != nil {
			return foul(err)
		}
	}
}

func judge(pos *position.Position) (result gameResult, over bool) {
	switch us, repetition := pos.Turn(), pos.Repetition(); {
	case movegen.IsMated(pos):
		return gameResult{how: "mate", loser: us}, true
	case repetition == shogi.RepetitionWin:
		return gameResult{how: "perpetual check", loser: us.Opponent(), foul: true}, true
	case repetition == shogi.RepetitionLose:
		return gameResult{how: "perpetual check", loser: us, foul: true}, true
	case repetition == shogi.RepetitionDraw:
		return gameResult{how: "repetition", drawn: true}, true
	}
	return gameResult{how: "move limit", drawn: true}, pos.Ply() >= longestGame
}

func TestReferee(t *testing.T) {
	const shuffle = "5i4h 5a6b 4h5i 6b5a "
	for script, want := range map[string]gameResult{
		"7g7f resign":              {how: "resignation", loser: shogi.White},
		strings.Repeat(shuffle, 3): {how: "repetition", drawn: true},
		"7g7f 3c3e":                {how: "3c3e is illegal: the piece cannot get there", loser: shogi.White, foul: true},
		"win":                      {how: "win is illegal: it is not a move of a piece", foul: true},
		"7g7f":                     {how: "crashed", loser: shogi.White, foul: true},
		"1g1f 1c1d 2g2f 2c2d 3g3f 3c3d 4g4f 4c4d 5g5f 5c5d 6g6f 6c6d 7g7f 7c7d 8g8f 8c8d 9g9f": {how: "out of time", foul: true},
	} {
		moves := strings.Fields(script)
		scripted := func(string, string) (move string, took time.Duration, err error) {
			if len(moves) == 0 {
				return "", 0, errors.New("crashed")
			}
			move, moves = moves[0], moves[1:]
			return move, 2 * time.Second, nil
		}
		assert.Equal(t, want, referee(position.Start(), [2]player{scripted, scripted}, 9*time.Second, time.Second), script)
	}
}

func TestAGameAgainstItself(t *testing.T) {
	self := func(position, _ string) (string, time.Duration, error) {
		return bestMove(t, converse(t, "setoption name USI_Hash value 1", position, "go nodes 300")), 0, nil
	}
	pos := position.Start()
	result := referee(pos, [2]player{self, self}, time.Second, 0)
	require.False(t, result.foul, "%s after %v", result.how, pos.History())
	assert.Greater(t, pos.Ply(), 12)
}
