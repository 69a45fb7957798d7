package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
)

func TestThePickerYieldsEachLegalMoveOnce(t *testing.T) {
	w := newWorker(newTable(1), game.Rules{}, builtIn{})
	rng := rand.New(rand.NewPCG(1, 1))
	for i, sfen := range slices.Concat(cases.Sample(cases.Lines("stress.sfen"), 300), cases.Sample(corpus.Game(), 300)) {
		w.pos = parse(t, sfen)
		f := w.root()
		f.info, f.inCheck = w.pos.CheckInfo(), w.pos.InCheck()
		want := slices.Sorted(movegen.Moves32(w.pos, movegen.Legal))
		p := picker{hint: shogi.EndMove}
		if i%2 == 0 && len(want) > 0 {
			p.hint = want[i%len(want)].Move()
			f.killer = want[rng.IntN(len(want))].Move()
			w.rewardQuiet(f, want[rng.IntN(len(want))], rng.IntN(4000)-2000)
		}
		var got []shogi.Move32
		for m := w.next(f, &p); m != 0; m = w.next(f, &p) {
			if f.info.Legal(m.Move()) {
				got = append(got, m)
			}
		}
		if p.hint != shogi.EndMove {
			require.Equal(t, p.hint, got[0].Move(), sfen)
		}
		require.Equal(t, want, slices.Sorted(slices.Values(got)), sfen)
	}
}
