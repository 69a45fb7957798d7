package match

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The figures in the next two tests are those that fastchess 74deac23 gives
// (github.com/Disservin/fastchess), with its logistic model on pairs. The last
// of each have few draws or none, as shogi does.

func TestEloAgreesWithFastchess(t *testing.T) {
	for pairs, want := range map[Pairs][2]float64{
		{34, 54, 63, 64, 75}:          {55.58, 27.65},
		{332, 433, 498, 333, 334}:     {-8.64, 10.33},
		{7895, 8757, 5685, 568, 9999}: {-21.04, 2.95},
		{410, 22, 1003, 31, 534}:      {22.35, 10.54},
		{16, 0, 12, 0, 2}:             {-175.73, 103.085},
	} {
		elo, margin := pairs.Elo()
		assert.InDeltaSlice(t, want[:], []float64{elo, margin}, 0.005, pairs)
	}
}

func TestLLRAgreesWithFastchess(t *testing.T) {
	assert.InDelta(t, -3.07, SPRT{0.5, 2.5}.LLR(Pairs{223, 9863, 21279, 10037, 246}), 0.005)
	assert.InDelta(t, -4.98, SPRT{0, 2}.LLR(Pairs{871, 26175, 55983, 26678, 821}), 0.005)
	assert.InDelta(t, 7.72, SPRT{-5, 5}.LLR(Pairs{410, 22, 1003, 31, 534}), 0.005)
	assert.InDelta(t, 0.94, SPRT{0, 10}.LLR(Pairs{40, 0, 101, 0, 59}), 0.005)
}

func TestWhatThePairsCannotBoundIsNotFinite(t *testing.T) {
	for _, pairs := range []Pairs{{}, {2: 9}, {4: 9}, {3: 1}, {0: 1, 4: 1}} {
		_, margin := pairs.Elo()
		assert.True(t, math.IsNaN(margin), pairs)
	}
	elo, _ := Pairs{4: 9}.Elo()
	assert.True(t, math.IsInf(elo, 1))
}

// If only one result has occurred, the best chances can be found by hand.
func TestLLROfOneSidedPairs(t *testing.T) {
	s, score := SPRT{0, 100}, scoreOf(100)
	assert.InDelta(t, 3*math.Log(score/0.5), s.LLR(Pairs{4: 3}), 1e-9)
	assert.InDelta(t, 3*math.Log((1-score)/0.5), s.LLR(Pairs{0: 3}), 1e-9)
	assert.InDelta(t, 3*math.Log((1-score)/0.5), s.LLR(Pairs{2: 3}), 1e-9)
	assert.Zero(t, s.LLR(Pairs{}))
}

func TestTheSPRTErrsAboutOnceInTwenty(t *testing.T) {
	const trials = 400
	s, random, mistakes := SPRT{0, 120}, rand.New(rand.NewPCG(1, 2)), 0
	for trial := range trials {
		elo, right := s.Elo0, H0
		if trial%2 == 1 {
			elo, right = s.Elo1, H1
		}
		var pairs Pairs
		for verdictOf(s.LLR(pairs)) == Undecided {
			halfPoints := 0
			for range 2 {
				if random.Float64() < scoreOf(elo) {
					halfPoints += 2
				}
			}
			pairs[halfPoints]++
		}
		if verdictOf(s.LLR(pairs)) != right {
			mistakes++
		}
	}
	assert.InDelta(t, 0.05, float64(mistakes)/trials, 0.025)
}
