package policy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

func move(t testing.TB, text string) shogi.Move {
	t.Helper()
	m, err := shogi.ParseMove(text)
	require.NoError(t, err)
	return m
}

func labelOf(t *testing.T, text string, turn shogi.Color) policy.Label {
	t.Helper()
	l, err := policy.LabelOf(move(t, text), turn)
	require.NoError(t, err)
	return l
}

func TestLabelsGiveTheTable(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rows := cases.Table("labels.tsv")
		require.Len(t, rows, policy.NumLabels)
		toCompact, toLabel := policy.LabelToCompactTable(), policy.CompactToLabelTable()
		valid := 0
		for _, row := range rows {
			l, err := policy.LabelFromInt(row.Int("label"))
			require.NoError(t, err)
			require.Equal(t, int(l), l.Class()*81+int(l.To()))
			require.Equal(t, row.Int("mirrored"), int(l.MirrorFile()))
			c, ok := l.Compact()
			require.Equal(t, row.Get("compact") != "-", ok, l)
			require.Equal(t, ok, l.IsStructurallyValid())
			if !ok {
				require.EqualValues(t, -1, toCompact[l])
				continue
			}
			valid++
			want, err := policy.CompactLabelFromInt(row.Int("compact"))
			require.NoError(t, err)
			require.Equal(t, want, c)
			require.EqualValues(t, c, toCompact[l])
			require.Equal(t, [2]policy.Label{l, l}, [2]policy.Label{c.Label(), toLabel[c]})
			require.Equal(t, l.MirrorFile(), c.MirrorFile().Label())
		}
		assert.Equal(t, policy.NumCompactLabels, valid)
	})
}

// slowLabel follows the definition by files and ranks, and gives -1 for no label.
func slowLabel(m shogi.Move, turn shogi.Color) int {
	if !m.IsValid() {
		return -1
	}
	if turn == shogi.White {
		m = m.FlipSide()
	}
	if m.IsDrop() {
		return (19+int(m.DropType()))*81 + int(m.To())
	}
	left, up := m.To().File()-m.From().File(), m.From().Rank()-m.To().Rank()
	for class, fits := range []bool{
		up > 0 && left == 0, up > 0 && left == up, up > 0 && left == -up, up == 0 && left > 0, up == 0 && left < 0,
		up < 0 && left == 0, up < 0 && left == -up, up < 0 && left == up, up == 2 && left == 1, up == 2 && left == -1,
	} {
		if fits && m.IsPromotion() {
			return (10+class)*81 + int(m.To())
		} else if fits {
			return class*81 + int(m.To())
		}
	}
	return -1
}

func TestEveryMoveValueGivesItsLabelOrAnError(t *testing.T) {
	for turn := range shogi.Color(2) {
		for n := range 1 << 16 {
			m := shogi.Move(n)
			want := slowLabel(m, turn)
			l, err := policy.LabelOf(m, turn)
			if (err != nil) != (want < 0) || err == nil && int(l) != want {
				t.Fatalf("%v for %v: got %d, %v; want %d", m, turn, l, err, want)
			}
			if err != nil {
				continue
			}
			wide, _ := policy.LabelOf(shogi.NewMove32(m, shogi.NewPiece(turn, shogi.Dragon)), turn)
			mirrored, _ := policy.LabelOf(m.MirrorFile(), turn)
			if wide != l || mirrored != l.MirrorFile() {
				t.Fatalf("%v for %v: %d, but %d as a Move32 and %d mirrored", m, turn, l, wide, mirrored)
			}
		}
	}
}

func TestWhiteSeesTheBoardTurned(t *testing.T) {
	assert.Equal(t, labelOf(t, "7g7f", shogi.Black), labelOf(t, "3c3d", shogi.White))
	black, ok, err := policy.CompactLabelOf(move(t, "7g7f"), shogi.Black)
	require.NoError(t, err)
	require.True(t, ok)
	white, _, _ := policy.CompactLabelOf(move(t, "3c3d"), shogi.White)
	assert.Equal(t, black, white)
	assert.Equal(t, labelOf(t, "7g7f", shogi.Black), black.Label())
	assert.Equal(t, labelOf(t, "7g7f", shogi.Black), policy.CompactToLabelTable()[black])
}

func TestImpossibleMovesHaveALabelButNoCompactOne(t *testing.T) {
	for _, text := range []string{"P*5a", "L*5a", "N*5a", "N*5b", "5c4a", "5d4b", "5e5d+"} {
		l := labelOf(t, text, shogi.Black)
		assert.False(t, l.IsStructurallyValid(), text)
		assert.EqualValues(t, -1, policy.LabelToCompactTable()[l], text)
		_, ok, err := policy.CompactLabelOf(move(t, text), shogi.Black)
		require.NoError(t, err)
		assert.False(t, ok, text)
	}
	assert.False(t, policy.Label(8).IsStructurallyValid(), "up to 1i, from off the board")
}

func TestAMoveWithoutALabelSaysWhy(t *testing.T) {
	for m, want := range map[shogi.Move]string{
		shogi.NoMove: `special move "none"`, shogi.ResignMove: `special move "resign"`, 0xffff: "65535 is not a move",
		move(t, "5e3d"): "no black piece moves that way", move(t, "5e4g"): "no black piece moves that way",
	} {
		_, err := policy.LabelOf(m, shogi.Black)
		assert.ErrorContains(t, err, want)
		_, _, err = policy.CompactLabelOf(m, shogi.Black)
		assert.ErrorContains(t, err, want)
	}
	_, err := policy.LabelOf(move(t, "7g7f"), 2)
	assert.ErrorContains(t, err, "not Black or White")
}

func TestLabelsOutOfRangeStayOut(t *testing.T) {
	for _, n := range []int{-1, policy.NumLabels, 1 << 16} {
		_, err := policy.LabelFromInt(n)
		assert.ErrorContains(t, err, "0 to 2186")
	}
	for _, n := range []int{-1, policy.NumCompactLabels, 1 << 16} {
		_, err := policy.CompactLabelFromInt(n)
		assert.ErrorContains(t, err, "0 to 1495")
	}
	pos := position.Start()
	for n := policy.NumLabels; n < 1<<16; n++ {
		l := policy.Label(n)
		_, isCompact := l.Compact()
		if _, isMove := l.Move(pos); isMove || isCompact || l.MirrorFile() != l {
			t.Fatalf("label %d became valid", n)
		}
	}
	for n := policy.NumCompactLabels; n < 1<<16; n++ {
		c := policy.CompactLabel(n)
		if _, isMove := c.Move(pos); isMove || c.Label() < policy.NumLabels || c.MirrorFile() != c {
			t.Fatalf("compact label %d became valid", n)
		}
	}
}
