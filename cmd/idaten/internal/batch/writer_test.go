package batch

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

func TestPlanesWrittenPastTheCacheAreTheSame(t *testing.T) {
	rows := cases.Table("entering-planes.tsv")
	backendtest.Each(t, func(t *testing.T) {
		for _, entering := range []bool{false, true} {
			l := Options{Float32: true, EnteringKing: entering}.Layout(120)
			w, memory := NewWriter(l), l.Allocate()
			require.NotNil(t, w.stream)
			want1, want2 := make([]byte, l.rowSizes[Features1]), make([]byte, l.rowSizes[Features2])
			for round, n := range []int{19, 3, 17} { // over what the round before left
				w.Start(memory)
				var positions []*position.Position
				for i := range n {
					pos, err := position.Parse(rows[20*round+i].Get("sfen"))
					require.NoError(t, err)
					require.NoError(t, w.Add(pos, new(samples.Sample), i%2 == 1))
					positions = append(positions, []*position.Position{pos, pos.MirrorFile()}[i%2])
				}
				require.Equal(t, n, w.Finish())
				for i, pos := range positions {
					require.NoError(t, policy.FloatPlanes(floats(want1), floats(want2), pos))
					require.True(t, bytes.Equal(want1, l.Bytes(memory, Features1, i, 1)) && bytes.Equal(want2, l.Bytes(memory, Features2, i, 1)), pos)
				}
			}
		}
	})
}

func TestPolicyWithFewOrNoVisits(t *testing.T) {
	pawn, rook := shogi.NewMove(60, 59), shogi.NewMove(16, 52) // 7g7f and 2h6h, whose labels are 59 and 295
	for _, c := range []struct {
		played   shogi.Move
		visits   []samples.Visits
		mirrored bool
		want     map[int]float32
	}{
		{pawn, nil, false, map[int]float32{59: 1}},
		{shogi.NoMove, nil, false, map[int]float32{}},
		{pawn, []samples.Visits{{Move: rook}}, false, map[int]float32{295: 1}},
		{pawn, []samples.Visits{{Move: rook}, {Move: pawn}}, false, map[int]float32{59: 1}},
		{shogi.WinMove, []samples.Visits{{Move: shogi.WinMove, Count: 9}, {Move: pawn, Count: 1}}, false, map[int]float32{59: 1}},
		{pawn, []samples.Visits{{Move: rook, Count: 3 << 30}, {Move: pawn, Count: 1 << 30}}, true, map[int]float32{358: 0.75, 23: 0.25}},
	} {
		l := Options{Policy: true}.Layout(1)
		w, s := NewWriter(l), &samples.Sample{Visits: c.visits}
		s.Move = c.played
		w.Start(bytes.Repeat([]byte{7}, l.Size))
		require.NoError(t, w.Add(position.Start(), s, c.mirrored))
		got := map[int]float32{}
		for label, share := range floats(w.row(Policy)) {
			if share != 0 {
				got[label] = share
			}
		}
		assert.Equal(t, c.want, got)
	}
}
