package board_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// The figures are those of the example in docs/architecture.md.
func TestTheDocumentedExample(t *testing.T) {
	pos, err := position.Parse("l6k1/4r4/9/8b/9/3pS4/6G2/4K4/9 b - 1")
	require.NoError(t, err)
	names := func(s board.Set) (squares []string) {
		for w := s.Walk(); w.More(); w = w.Next() {
			squares = append(squares, shogi.Square(w.Square()).String())
		}
		return squares
	}
	b, safety := board.Of(pos), board.Safety{}
	b.KingSafety(shogi.Black, b.Occupied(), &safety)
	assert.Equal(t, []string{"1d", "5b", "6f"}, names(b.Near(shogi.Black)))
	assert.Equal(t, []string{"1d", "2e", "3f", "4g"}, names(safety.Answers))
	assert.Equal(t, []string{"5f"}, names(safety.Blockers))
	assert.EqualValues(t, 1<<0|1<<4|1<<6|1<<8, safety.Danger)

	const gold = 24
	step := &board.T.Steps[0][b.Squares[gold]][gold]
	bits := step.Window(safety.Answers.Half(gold))
	assert.EqualValues(t, 1<<3|1<<7, bits)
	assert.Equal(t, []uint8{9, 19}, board.T.Rows[board.Window][bits][:2])
	assert.EqualValues(t, 3086, step.Base[0])
	assert.Equal(t, "3g3f 3g4g", shogi.Move(3095).String()+" "+shogi.Move(3105).String())
}
