package match

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

func ended(number int, ending game.Ending, winner game.Winner) Game {
	g := Game{Game: game.New(position.Start()), Number: number, Color: shogi.Color(1 - number%2)}
	g.Root.End(game.Outcome{Ending: ending, Winner: winner})
	return g
}

func TestGamesArePairedInWhateverOrderTheyEnd(t *testing.T) {
	tally := newTally(nil)
	tally.add(ended(3, game.Timeout, game.WhiteWins))
	tally.add(ended(2, game.Foul, game.WhiteWins))
	tally.add(ended(5, game.Resignation, game.BlackWins))
	assert.Zero(t, tally.Pairs)
	tally.add(ended(4, game.Repetition, game.Draw))
	tally.add(ended(1, game.Mate, game.BlackWins))
	assert.Equal(t, Pairs{1: 1, 4: 1}, tally.Pairs)
	assert.Equal(t, []int{3, 1, 1, 0}, []int{tally.Wins, tally.Draws, tally.Losses, tally.Repeats})
	assert.Equal(t, [][2]int{{0, 1}, {1, 0}}, [][2]int{tally.Fouls, tally.Timeouts})
}

func TestAVerdictStands(t *testing.T) {
	tally := newTally(&SPRT{-400, 400})
	for number, winner := range []game.Winner{1: game.BlackWins, game.WhiteWins, game.BlackWins, game.WhiteWins, game.WhiteWins, game.BlackWins} {
		if number > 0 {
			tally.add(ended(number, game.Mate, winner))
		}
	}
	assert.Equal(t, H1, tally.Verdict)
	assert.Greater(t, tally.LLR, Bound)
}
