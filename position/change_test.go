package position_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func TestBoardKeyAtIsTheKeyThatUndoRestores(t *testing.T) {
	for _, line := range cases.Sample(cases.Lines("games.usi"), 30) {
		p := parsed(t, line)
		if !p.InCheck() {
			p.Do(shogi.NullMove)
		}
		assert.Panics(t, func() { p.BoardKeyAt(-1) })
		assert.Panics(t, func() { p.BoardKeyAt(p.Ply() + 1) })
		assert.Equal(t, p.BoardKey(), p.BoardKeyAt(p.Ply()))
		for past := p.Clone(); past.Ply() > 0; {
			past.Undo()
			require.Equal(t, past.BoardKey(), p.BoardKeyAt(past.Ply()))
		}
	}
}
