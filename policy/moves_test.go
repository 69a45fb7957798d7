package policy_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

func TestListsAndMasksGiveTheTable(t *testing.T) {
	rows := cases.Sample(cases.Table("facts.tsv"), 2000)
	backendtest.Each(t, func(t *testing.T) {
		var list movegen.List32
		mask, compactMask := slices.Repeat([]uint8{7}, policy.NumLabels), slices.Repeat([]float32{7}, policy.NumCompactLabels)
		for _, row := range rows {
			pos := parse(t, row.Get("sfen"))
			movegen.Generate32(pos, movegen.LegalAll, &list)
			labels, err := policy.AppendLabels([]policy.Label(nil), list.Moves(), pos.Turn())
			require.NoError(t, err)
			want := fmt.Sprintf("%d:%s", list.Len(), row.Get("label_squares"))
			require.Equal(t, want, cases.Digest(labels), pos)
			require.NoError(t, policy.LegalMask(mask, pos))
			require.Equal(t, want, cases.Digest(onesIn(t, mask)), pos)

			compact, err := policy.AppendLabels([]policy.CompactLabel(nil), list.Moves(), pos.Turn())
			require.NoError(t, err)
			require.True(t, slices.EqualFunc(compact, labels, func(c policy.CompactLabel, l policy.Label) bool { return c.Label() == l }), pos)
			require.NoError(t, policy.LegalMask(compactMask, pos))
			require.Equal(t, cases.Digest(compact), cases.Digest(onesIn(t, compactMask)), pos)
		}
	})
}

func TestEveryLegalMoveOfTheGamesComesBackFromItsLabel(t *testing.T) {
	var list movegen.List
	for _, game := range cases.Sample(cases.Lines("games.usi"), 300) {
		for pos := parse(t, game); ; pos.Undo() {
			movegen.Generate(pos, movegen.LegalAll, &list)
			for _, m := range list.Moves() {
				l, err := policy.LabelOf(m, pos.Turn())
				c, hasCompact := l.Compact()
				if back, ok := c.Move(pos); err != nil || !hasCompact || !ok || back != m {
					t.Fatalf("%v: %v has the label %d (%v), which gives %v", pos, m, l, err, back)
				}
			}
			if pos.Ply() == 0 {
				break
			}
		}
	}
}

func TestOnlyTheLabelsOfLegalMovesGiveAMove(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range cases.Sample(make([]struct{}, 300), 300) {
		p := oracle.Random(rng)
		var want [policy.NumLabels]shogi.Move
		for _, m := range p.Moves("legal-all", shogi.NoSquare) {
			want[slowLabel(m, p.Turn)] = m
		}
		pos := parse(t, p.SFEN())
		for l, m := range want {
			if got, ok := policy.Label(l).Move(pos); got != m || ok != (m != shogi.NoMove) {
				t.Fatalf("%v: label %d gives %v, %v; want %v", pos, l, got, ok, m)
			}
		}
	}
}

func TestListsAndMasksRefuseBadInput(t *testing.T) {
	moves := []shogi.Move{move(t, "7g7f"), move(t, "P*5a")}
	labels, err := policy.AppendLabels([]policy.Label{1}, moves, shogi.Black)
	require.NoError(t, err)
	assert.Equal(t, []policy.Label{1, 59, 20*81 + 36}, labels)

	compact, err := policy.AppendLabels([]policy.CompactLabel{1}, moves, shogi.Black)
	assert.ErrorContains(t, err, "P*5a has no compact label")
	assert.Len(t, compact, 1)

	_, err = policy.AppendLabels(labels, []shogi.Move{shogi.NullMove}, shogi.Black)
	assert.ErrorContains(t, err, "has no label")
	assert.ErrorContains(t, policy.LegalMask(make([]uint8, 2186), position.Start()), "want 2187, or 1496")
}

// softmaxOf gives three moves their logits, and every other label NaN.
func softmaxOf(t *testing.T, size int, given [3]float64, temperature float64) ([]float32, error) {
	moves := []shogi.Move{move(t, "3c3d"), move(t, "P*5e"), move(t, "2b8h+")}
	logits := slices.Repeat([]float32{float32(math.NaN())}, size)
	for i, m := range moves {
		at := slowLabel(m, shogi.White)
		if size != policy.NumLabels {
			at = int(policy.LabelToCompactTable()[at])
		}
		logits[at] = float32(given[i])
	}
	all, err := policy.AppendSoftmax([]float32{9}, logits, moves, shogi.White, float32(temperature))
	require.EqualValues(t, 9, all[0])
	return all[1:], err
}

func TestSoftmax(t *testing.T) {
	inf := math.Inf(1)
	for _, size := range []int{policy.NumLabels, policy.NumCompactLabels} {
		for _, c := range []struct {
			logits      [3]float64
			temperature float64
			want        []float32
		}{
			{[3]float64{0, math.Log(2), math.Log(5)}, 1, []float32{0.125, 0.25, 0.625}},
			{[3]float64{0, math.Log(4), math.Log(25)}, 2, []float32{0.125, 0.25, 0.625}},
			{[3]float64{3e38, 3e38, -3e38}, 1e-30, []float32{0.5, 0.5, 0}},
			{[3]float64{-1e4, -inf, -1e4}, 1, []float32{0.5, 0, 0.5}},
		} {
			got, err := softmaxOf(t, size, c.logits, c.temperature)
			require.NoError(t, err)
			assert.InDeltaSlice(t, c.want, got, 1e-6, c)
		}
	}
	none, err := policy.AppendSoftmax(nil, make([]float32, policy.NumLabels), []shogi.Move{}, shogi.Black, 1)
	require.NoError(t, err)
	assert.Empty(t, none)
}

func TestSoftmaxRefusesWhatHasNoAnswer(t *testing.T) {
	refuses := func(size int, logits [3]float64, temperature float64, want string) {
		got, err := softmaxOf(t, size, logits, temperature)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, got)
	}
	inf, nan := math.Inf(1), math.NaN()
	refuses(policy.NumLabels, [3]float64{0, nan, 0}, 1, "the logit of P*5e is NaN")
	refuses(policy.NumLabels, [3]float64{0, 0, inf}, 1, "the logit of 2b8h+ is +Inf")
	refuses(policy.NumLabels, [3]float64{-inf, -inf, -inf}, 1, "every move is -Inf")
	refuses(2000, [3]float64{}, 1, "logits of 2000 values")
	for _, temperature := range []float64{0, -1, inf, nan} {
		refuses(policy.NumLabels, [3]float64{}, temperature, "the temperature is")
	}
}

func TestLabellingAllocatesNothing(t *testing.T) {
	pos := position.Start()
	var list movegen.List
	movegen.Generate(pos, movegen.LegalAll, &list)
	labels, compact := make([]policy.Label, 0, 30), make([]policy.CompactLabel, 0, 30)
	mask, probabilities := make([]float32, policy.NumLabels), make([]float32, 0, 30)
	backendtest.Each(t, func(t *testing.T) {
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			l, err1 := policy.LabelOf(list.At(0), pos.Turn())
			_, err2 := policy.AppendLabels(labels, list.Moves(), pos.Turn())
			_, err3 := policy.AppendLabels(compact, list.Moves(), pos.Turn())
			_, err4 := policy.AppendSoftmax(probabilities, mask, list.Moves(), pos.Turn(), 1)
			err := errors.Join(err1, err2, err3, err4, policy.LegalMask(mask, pos))
			if _, ok := l.Move(pos); !ok || err != nil {
				t.Fatal(ok, err)
			}
		}))
	})
}
