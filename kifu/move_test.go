package kifu_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func TestEachTextNamesExactlyOneMove(t *testing.T) {
	var list movegen.List
	rows := cases.Table("facts.tsv") // has every position of the corpus and of stress.sfen
	for i, row := range cases.Sample(rows, len(rows)) {
		pos := parsed(t, row.Get("sfen"))
		movegen.Generate(pos, movegen.LegalAll, &list)
		formats := []kifu.Format{kifu.KI2}
		if i%20 == 0 {
			formats = kifu.Formats()
		}
		for _, f := range formats {
			for _, m := range list.Moves() {
				text, err := kifu.FormatMove(pos, m, f)
				if back, parseErr := kifu.ParseMove(pos, text, f); err != nil || back != m {
					t.Fatalf("%v: %v is %q (%v), which is %v (%v)", pos, m, text, err, back, parseErr)
				}
			}
		}
	}
}

func TestWordsThatTellPiecesApart(t *testing.T) {
	for board, moves := range map[string]map[string]string{
		"9/9/9/9/9/9/9/9/3GGG3 b G":     {"6i5h": "５八金左", "5i5h": "５八金直", "4i5h": "５八金右", "G*5h": "５八金打", "G*5e": "５五金", "6i7i": "７九金"},
		"9/9/9/9/9/9/4G4/3G5/5G3 b -":   {"5g5h": "５八金引", "6h5h": "５八金寄", "4i5h": "５八金上"},
		"9/9/9/9/9/9/3S1S3/9/3S1S3 b -": {"6g5h": "５八銀左引", "4g5h": "５八銀右引", "6i5h": "５八銀左上", "4i5h": "５八銀右上"},
		"9/9/9/9/9/9/3S5/9/3S1S3 b -":   {"6g5h": "５八銀引", "6i5h": "５八銀左上", "4i5h": "５八銀右"},
		"9/9/9/9/9/9/9/9/4+R+R3 b -":    {"5i5h": "５八龍左", "4i5h": "５八龍右", "5i4h": "４八龍左", "4i4h": "４八龍右"},
		"9/9/9/9/9/9/9/9/+B+B7 b -":     {"9i8h": "８八馬左", "8i8h": "８八馬右"},
		"9/9/9/9/3N1N3/9/9/9/+S8 b -":   {"6e5c": "５三桂左不成", "4e5c+": "５三桂右成", "9i9h": "９八成銀"},
		"4r4/9/9/9/9/9/4G4/3G5/4K4 b -": {"6h6g": "６七金上"}, // the pinned gold counts
	} {
		black := parsed(t, board)
		for move, want := range moves {
			for mark, pos := range map[string]*position.Position{"▲": black, "△": black.FlipSide()} {
				m := usi(t, move)
				if pos != black {
					m = m.FlipSide()
				}
				text, err := kifu.FormatMove(pos, m, kifu.KI2)
				require.NoError(t, err)
				assert.Equal(t, mark+want[len("５八"):], text[:len(mark)]+text[len("▲５八"):], "%s %s", board, move)
				assert.True(t, pos != black || text == mark+want, text)
			}
		}
	}
}

func TestParseMoveAsPeopleWriteIt(t *testing.T) {
	const exchange = "moves 7g7f 3c3d 8h2b+"
	for _, c := range [][3]string{
		{"startpos", "76歩", "7g7f"}, {"startpos", " ☗７６歩 ", "7g7f"}, {"startpos", "七六歩（77）", "7g7f"},
		{"startpos", "５八王", "5i5h"}, {"startpos", "５八金左上", "6i5h"}, {"startpos", "５八金右行", "4i5h"},
		{exchange, "同銀", "3a2b"}, {exchange, "▽仝　飛", "8b2b"}, {exchange, "２二同銀(31)", "3a2b"},
		{exchange + " 3a2b", "４五角打(00)", "B*4e"}, {exchange + " 3a2b", "４五角(00)", "B*4e"},
		{"moves 7g7f 3c3d", "２二角生", "8h2b"},
		{"4r4/9/9/9/9/9/4G4/3G5/4K4 b -", "６七金", "6h6g"}, // the other is pinned
		{"4r4/9/9/9/9/9/4G4/9/4K4 b G", "６七金", "G*6g"},
	} {
		m, err := kifu.ParseMove(parsed(t, c[0]), c[1], kifu.KI2)
		require.NoError(t, err)
		assert.Equal(t, c[2], m.String(), c[1])
	}
}

func TestBadMovesNameTheCause(t *testing.T) {
	for _, c := range []struct {
		f           kifu.Format
		text, cause string
	}{
		{kifu.KI2, "５八金", "ambiguous"}, {kifu.KI2, "同歩", "no move before it"}, {kifu.KI2, "△３四歩", "black's turn"},
		{kifu.KI2, "７八金左", "does not have a gold that can go to 7h"}, {kifu.KI2, "５五玉打", "cannot be dropped"},
		{kifu.KIF, "７六銀(77)", "does not have a silver on 7g"}, {kifu.KIF, "７五歩(77)", "cannot get there"},
		{kifu.KIF, "７六歩(77)x", "not a move in KIF"}, {kifu.CSA, "+7776TO", "promotion outside"}, {kifu.CSA, "7776FU", "not a move in CSA"},
		{kifu.JKF, `{"to":{"x":0,"y":6},"piece":"FU"}`, "not a move in JKF"}, {kifu.USI, "resign", "not a move of a piece"},
		{0, "7g7f", "invalid game format"},
	} {
		_, err := kifu.ParseMove(position.Start(), c.text, c.f)
		assert.ErrorContains(t, err, c.cause)
	}
	_, err := kifu.FormatMove(position.Start(), shogi.NullMove, kifu.CSA)
	assert.ErrorAs(t, err, new(*position.IllegalMoveError))
	_, err = kifu.FormatMove(nil, usi(t, "7g7f"), kifu.CSA)
	assert.Error(t, err)
	_, err = kifu.ParseMove(nil, "7g7f", kifu.USI)
	assert.Error(t, err)
}
