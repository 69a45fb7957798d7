package kifu_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/kifu"
)

func TestAHandIsKnownByItsPieces(t *testing.T) {
	for line, want := range map[string]string{
		"先手の持ちゴマ：金": "G", "持ちごま：金　歩二": "G2P", "後手の駒台：金": "g", "先手持：金": "G", "持駒（金）": "G",
		"先手の持ち駒；金": "G", "攻方：金": "G", "先手　金": "G", "玉方：残り全部": "2r2b4g4s4n4l16p",
		// These are names and headers.
		"先手：金": "-", "後手：▲７六歩": "-", "作者：桂": "-", "余り駒：歩": "-", "持ち時間：残り10分": "-", "攻方：金子": "-",
	} {
		for _, text := range []string{line + "\n" + board, board + line} {
			assert.Equal(t, "7k1/p8/7P1/9/9/9/9/9/9 b "+want+" 1", readOne(t, text, kifu.KIF).Start.SFEN(), line)
		}
	}
}

func TestAHandicapNeedsNoColon(t *testing.T) {
	assert.Equal(t, readOne(t, "手合割：香落ち", kifu.KIF).Start.SFEN(), readOne(t, "手合割　香落ち", kifu.KIF).Start.SFEN())
}

func TestAPartOfAGameIsNeverTakenForProse(t *testing.T) {
	for _, line := range []string{
		"Black hand: 金", "先手７六歩、後手３四歩", "■７六歩 □３四歩", "「▲７六歩」",
		"+7776FU", "7g7f 3c3d", "position startpos moves 7g7f",
	} {
		games, errs := readAll("手合割：平手\n"+line+"\n", kifu.KIF)
		assert.Empty(t, games, line)
		require.Len(t, errs, 1, line)
		assert.ErrorContains(t, errs[0], "line 2", line)
	}
	for _, line := range []string{"「▲７六歩」が多い", "先手７六歩からの一局", "対局者は金"} {
		assert.Equal(t, []string{line}, readOne(t, "手合割：平手\n"+line+"\n", kifu.KIF).Root.Comments)
	}
}
