package position

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
)

// What text can get wrong is in the parser's tests; this is what only a Setup can.
func TestResetRefusesValuesOutOfRange(t *testing.T) {
	for cause, spoil := range map[string]func(*Setup){
		"side to move":       func(s *Setup) { s.Turn = 2 },
		"move number -1":     func(s *Setup) { s.MoveNumber = -1 },
		"16 on 5e":           func(s *Setup) { s.Squares[40] = 16 },
		"200 on 5e":          func(s *Setup) { s.Squares[40] = 200 },
		"outside its fields": func(s *Setup) { s.Hands[shogi.White] = 1 << 31 },
		"49 pawns":           func(s *Setup) { s.Hands[shogi.Black] = 31 },
	} {
		pos := fromText(t, "startpos moves 7g7f")
		want, setup := stateOf(pos), pos.Setup()
		spoil(&setup)
		require.ErrorContains(t, pos.Reset(&setup), cause)
		require.True(t, want == stateOf(pos))
	}
}

func TestResetForgetsTheHistory(t *testing.T) {
	pos := fromText(t, "startpos moves 7g7f 3c3d 8h2b+")
	setup, key := pos.Setup(), pos.Key()
	require.NoError(t, pos.Reset(&setup))
	require.Equal(t, key, pos.Key())
	require.Equal(t, 4, pos.MoveNumber())
	require.Equal(t, shogi.Move32(shogi.NoMove), pos.LastMove())
	require.Equal(t, shogi.NoPiece, pos.Captured())
}

func TestZeroValueIsAnEmptyBoard(t *testing.T) {
	require.True(t, stateOf(fromText(t, "9/9/9/9/9/9/9/9/9 b - 0")) == stateOf(new(Position)))
}
