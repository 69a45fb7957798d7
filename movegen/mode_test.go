package movegen_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

func TestModeNames(t *testing.T) {
	require.Len(t, movegen.Modes(), 24)
	for _, mode := range movegen.Modes() {
		for _, m := range []movegen.Mode{mode, mode.To(40)} {
			parsed, err := movegen.ParseMode(m.String())
			require.NoError(t, err)
			require.Equal(t, m, parsed)
			require.Equal(t, mode, m.To(shogi.NoSquare))
		}
	}
	require.Equal(t, "legal-checks-all:5e", movegen.LegalChecksAll.To(40).String())
	require.Equal(t, "Mode(24)", movegen.Mode(24).String())
	_, err := movegen.ParseMode("quiet")
	require.ErrorContains(t, err, "quiet-checks")
	_, err = movegen.ParseMode("legal:0a")
	require.ErrorContains(t, err, "0a")
}

func TestNonsenseModesSelectNothing(t *testing.T) {
	pos := parse(t, "4k4/9/9/9/9/9/9/9/4K4 b G 1")
	for _, mode := range []movegen.Mode{24, 255, 65535, movegen.Legal.To(81), movegen.Legal.To(127), movegen.Legal.To(-2)} {
		require.Empty(t, generate(pos, mode), mode)
	}
}

func TestRecapturesAfterANullMove(t *testing.T) {
	pos := parse(t, "startpos moves 7g7f 3c3d 8h2b+")
	require.Len(t, generate(pos, movegen.Recaptures), 2)
	pos.Do(shogi.NullMove)
	require.Empty(t, generate(pos, movegen.Recaptures))
}
