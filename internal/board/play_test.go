package board_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func TestMakeAndUnmakeAgreeWithDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var list movegen.List
	for range 100 {
		pos, err := position.Parse(oracle.Random(rng).SFEN())
		require.NoError(t, err)
		scratch := *board.Of(pos)
		movegen.Generate(pos, movegen.LegalAll, &list)
		for _, m := range list.Moves() {
			pos.Do(m)
			captured := scratch.Make(m)
			same := scratch == *board.Of(pos) && captured == pos.Captured()
			pos.Undo()
			if scratch.Unmake(m, captured); !same || scratch != *board.Of(pos) {
				require.Failf(t, "the boards differ", "%v in %s", m, pos.SFEN())
			}
		}
	}
}
