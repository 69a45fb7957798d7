package dataset

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

func TestPlanesWrittenPastTheCacheAreTheSame(t *testing.T) {
	rows := cases.Table("entering-planes.tsv")
	backendtest.Each(t, func(t *testing.T) {
		for _, entering := range []bool{false, true} {
			w, err := NewBatch(Options{Float32: true, EnteringKing: entering}, 120)
			require.NoError(t, err)
			require.NotNil(t, w.stream)
			want1, want2 := make([]byte, w.rowSizes[features1Array]), make([]byte, w.rowSizes[features2Array])
			for round, n := range []int{19, 3, 17} { // over what the round before left
				require.NoError(t, w.Start(nil))
				var positions []*position.Position
				for i := range n {
					pos, err := position.Parse(rows[20*round+i].Get("sfen"))
					require.NoError(t, err)
					require.NoError(t, w.Add(pos, nil, i%2 == 1))
					positions = append(positions, []*position.Position{pos, pos.MirrorFile()}[i%2])
				}
				require.Equal(t, n, w.Finish())
				for i, pos := range positions {
					require.NoError(t, policy.FloatPlanes(floats(want1), floats(want2), pos))
					require.True(t, bytes.HasPrefix(w.Bytes("features1")[i*len(want1):], want1) && bytes.HasPrefix(w.Bytes("features2")[i*len(want2):], want2), pos)
				}
			}
		}
	})
}

func TestPolicyWithFewOrNoVisits(t *testing.T) {
	pawn, rook := shogi.NewMove(60, 59), shogi.NewMove(16, 52) // 7g7f and 2h6h, whose labels are 59 and 295
	for _, c := range []struct {
		played   shogi.Move
		visits   []Visits
		mirrored bool
		want     map[int]float32
	}{
		{pawn, nil, false, map[int]float32{59: 1}},
		{shogi.NoMove, nil, false, map[int]float32{}},
		{pawn, []Visits{{Move: rook}}, false, map[int]float32{295: 1}},
		{pawn, []Visits{{Move: rook}, {Move: pawn}}, false, map[int]float32{59: 1}},
		{shogi.WinMove, []Visits{{Move: shogi.WinMove, Count: 9}, {Move: pawn, Count: 1}}, false, map[int]float32{59: 1}},
		{pawn, []Visits{{Move: rook, Count: 3 << 30}, {Move: pawn, Count: 1 << 30}}, true, map[int]float32{358: 0.75, 23: 0.25}},
	} {
		w, err := NewBatch(Options{Policy: true}, 1)
		require.NoError(t, err)
		s := &Sample{Visits: c.visits}
		s.Move = c.played
		require.NoError(t, w.Start(nil))
		copy(w.memory, bytes.Repeat([]byte{7}, w.size))
		require.NoError(t, w.Add(position.Start(), s, c.mirrored))
		got := map[int]float32{}
		for label, share := range floats(w.row(policyArray)) {
			if share != 0 {
				got[label] = share
			}
		}
		assert.Equal(t, c.want, got)
	}
}

func TestABatchKeepsToItsMemory(t *testing.T) {
	_, err := NewBatch(Options{}, 1<<30)
	require.ErrorContains(t, err, "too many")
	b, err := NewBatch(Options{}, 1)
	require.NoError(t, err)
	assert.Error(t, b.Add(position.Start(), nil, false), "not started")
	require.NoError(t, b.Start(nil))
	assert.Error(t, b.Start(b.memory[:b.Size()-1]), "too short")
	assert.Error(t, b.Start(b.own[toLine(b.own)+1:]), "not aligned")
	require.NoError(t, b.Add(position.Start(), nil, false))
	assert.Error(t, b.Add(position.Start(), nil, false), "full")
	require.NoError(t, b.Start(nil))
	b.Finish()
	assert.Error(t, b.Add(position.Start(), nil, false), "finished")
	assert.Nil(t, b.Bytes("mask"))
}
