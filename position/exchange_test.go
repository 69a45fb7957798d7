package position_test

import (
	"cmp"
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
	"github.com/idaten-go/shogi/position"
)

var usualValues = position.PieceValues{
	shogi.Pawn: 1, shogi.Lance: 3, shogi.Knight: 4, shogi.Silver: 5, shogi.Gold: 6, shogi.Bishop: 8, shogi.Rook: 10,
	shogi.ProPawn: 7, shogi.ProLance: 6, shogi.ProKnight: 6, shogi.ProSilver: 6, shogi.Horse: 11, shogi.Dragon: 13,
}

// playedOut makes m without promoting and returns what the exchange wins, or
// false if m puts a king where it can be taken.
func playedOut(p oracle.Position, m shogi.Move, values *position.PieceValues) (gain int64, possible bool) {
	to := m.To()
	if taken := p.Squares[to]; taken != shogi.NoPiece {
		gain = int64(values[taken.Type()])
	}
	if m.IsPromotion() {
		m = shogi.NewMove(m.From(), to)
	}
	p = p.After(m)
	attackers := p.Attackers(to, p.Turn)
	if len(attackers) == 0 || p.Squares[to].Type() == shogi.King {
		return gain, len(attackers) == 0
	}
	cost := func(sq shogi.Square) int64 {
		if p.Squares[sq].Type() == shogi.King {
			return math.MaxInt64
		}
		return int64(values[p.Squares[sq].Type()])
	}
	from := slices.MinFunc(attackers, func(a, b shogi.Square) int { return cmp.Compare(cost(a), cost(b)) })
	if reply, possible := playedOut(p, shogi.NewMove(from, to), values); possible {
		gain -= max(reply, 0)
	}
	return gain, true
}

func TestExchangeAgainstPlayingItOut(t *testing.T) {
	rng, stress := rand.New(rand.NewPCG(12, 12)), cases.Lines("stress.sfen")
	type question struct {
		p        *position.Position
		m        shogi.Move
		values   *position.PieceValues
		gain     int
		possible bool
	}
	var questions []question
	for _, sfen := range cases.Sample(cases.Lines("game.sfen"), 120) {
		for _, slow := range []oracle.Position{oracle.Parse(sfen), oracle.Parse(stress[rng.IntN(len(stress))]), oracle.Random(rng)} {
			// Odd values bring ties, a cheap king and pieces worth less than nothing.
			var odd position.PieceValues
			for i := range odd {
				odd[i] = rng.Int32N(12) - 2
			}
			p := parsed(t, slow.SFEN())
			for _, m := range slow.Candidates() {
				for _, values := range []*position.PieceValues{&usualValues, &odd} {
					gain, possible := playedOut(slow, m, values)
					questions = append(questions, question{p, m, values, int(gain), possible})
				}
			}
		}
	}
	backendtest.Each(t, func(t *testing.T) {
		for _, q := range questions {
			for _, threshold := range []int{math.MinInt, q.gain - 3, q.gain, q.gain + 1, q.gain + 4, math.MaxInt} {
				if want := q.possible && q.gain >= threshold; q.p.ExchangeAtLeast(q.m, threshold, q.values) != want {
					t.Fatalf("%v: %v wins %d (possible: %t) with %v, but not by the test at %d", q.p, q.m, q.gain, q.possible, *q.values, threshold)
				}
			}
		}
	})
}

func TestExchangeByExample(t *testing.T) { backendtest.Each(t, exchangeByExample) }

func exchangeByExample(t *testing.T) {
	for _, c := range []struct {
		name, sfen, move string
		gain             int
	}{
		{"free pawn", "9/9/9/9/4p4/9/9/9/4R4 b -", "5i5e", 1},
		{"defended pawn", "9/9/9/4g4/4p4/9/9/9/4R4 b -", "5i5e", -9},
		{"lance behind the rook", "9/9/9/4g4/4p4/9/9/4R4/4L4 b -", "5h5e", -3},
		{"enemy rook behind our own", "9/9/9/9/4p4/9/9/4R4/4r4 b -", "5h5e", -9},
		{"king retakes", "9/9/9/4k4/4p4/9/9/9/4R4 b -", "5i5e", -9},
		{"king cannot retake", "9/9/9/4k4/4p4/9/9/4R4/4L4 b -", "5h5e", 1},
		{"pinned gold retakes", "9/9/9/k3g3R/4p4/9/9/9/4L4 b -", "5i5e", -2},
		{"promotion counts nothing", "9/4g4/9/4P4/9/9/9/9/9 b -", "5d5c+", -1},
		{"drop", "9/4g4/9/9/9/9/9/9/9 b S", "S*5c", -5},
	} {
		p := parsed(t, c.sfen)
		m, err := shogi.ParseMove(c.move)
		require.NoError(t, err)
		assert.True(t, p.ExchangeAtLeast(m, c.gain, &usualValues), c.name)
		assert.False(t, p.ExchangeAtLeast(m, c.gain+1, &usualValues), c.name)
	}
}

func TestExchangeWithHugeValues(t *testing.T) { backendtest.Each(t, exchangeWithHugeValues) }

func exchangeWithHugeValues(t *testing.T) {
	values := position.PieceValues{shogi.Pawn: math.MinInt32, shogi.Rook: math.MaxInt32}
	p := parsed(t, "9/9/9/4g4/4p4/9/9/9/4R4 b -")
	assert.False(t, p.ExchangeAtLeast(shogi.NewMove(44, 40), math.MinInt32, &values))
}

func TestExchangeTakesAnyMoveValue(t *testing.T) { backendtest.Each(t, exchangeTakesAnyMoveValue) }

func exchangeTakesAnyMoveValue(t *testing.T) {
	for _, p := range []*position.Position{new(position.Position), parsed(t, cases.Lines("game.sfen")[500])} {
		// The count includes the runtime's own allocations, which many runs average away.
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			for n := range 1 << 16 {
				if m := shogi.Move(n); (!p.ExchangeAtLeast(m, 0, &usualValues) || p.ExchangeAtLeast(m, 1, &usualValues)) && !m.IsValid() {
					t.Fatalf("%v must win 0", m)
				}
			}
		}))
		assert.False(t, p.ExchangeAtLeast(shogi.NullMove, 1, &usualValues))
	}
}

func BenchmarkExchangeAtLeast(b *testing.B) {
	type capture struct {
		p *position.Position
		m shogi.Move
	}
	var captures []capture
	for _, sfen := range cases.Lines("game.sfen") {
		p := parsed(b, sfen)
		for _, m := range oracle.Parse(sfen).Moves("captures", shogi.NoSquare) {
			captures = append(captures, capture{p, m})
		}
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		c := captures[i%len(captures)]
		c.p.ExchangeAtLeast(c.m, 0, &usualValues)
	}
}
