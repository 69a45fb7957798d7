package bitboard_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
)

// A squareSet is the slow model of a Bitboard.
type squareSet [shogi.NumSquares]bool

func setWhere(f func(shogi.Square) bool) (s squareSet) {
	for sq := range shogi.Square(shogi.NumSquares) {
		s[sq] = f(sq)
	}
	return s
}

// randomSet varies the density, so that empty lanes and full ones occur.
func randomSet(rng *rand.Rand) squareSet {
	density := rng.IntN(17)
	return setWhere(func(shogi.Square) bool { return rng.IntN(16) < density })
}

func (s squareSet) squares() (squares []shogi.Square) {
	for sq, in := range s {
		if in {
			squares = append(squares, shogi.Square(sq))
		}
	}
	return squares
}

func (s squareSet) bitboard() bitboard.Bitboard {
	var lanes [2]uint64
	for sq, in := range s {
		if in {
			lanes[sq/63] |= 1 << (sq % 63)
		}
	}
	return bitboard.FromLanesMasked(lanes[0], lanes[1])
}

// trials is the number of random cases in a property test.
func trials() int {
	if testing.Short() {
		return 50
	}
	return 2000
}

func TestSetOperations(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range trials() {
		x, y := randomSet(rng), randomSet(rng)
		a, b := x.bitboard(), y.bitboard()
		check := func(name string, got bitboard.Bitboard, want func(shogi.Square) bool) {
			require.Equal(t, setWhere(want).bitboard(), got, name)
		}
		check("And", a.And(b), func(s shogi.Square) bool { return x[s] && y[s] })
		check("Or", a.Or(b), func(s shogi.Square) bool { return x[s] || y[s] })
		check("Xor", a.Xor(b), func(s shogi.Square) bool { return x[s] != y[s] })
		check("AndNot", a.AndNot(b), func(s shogi.Square) bool { return x[s] && !y[s] })
		check("Not", a.Not(), func(s shogi.Square) bool { return !x[s] })
		check("MirrorFile", a.MirrorFile(), func(s shogi.Square) bool { return x[s.MirrorFile()] })
		check("FlipSide", a.FlipSide(), func(s shogi.Square) bool { return x[s.FlipSide()] })
	}
}

func TestQueries(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range trials() {
		set := randomSet(rng)
		b, want := set.bitboard(), set.squares()
		require.Equal(t, set, setWhere(b.Has))
		require.Len(t, want, b.Count())
		require.Equal(t, len(want) == 0, b.IsEmpty())
		require.Equal(t, want, slices.Collect(b.Squares()))

		packed := new(big.Int)
		for _, sq := range want {
			packed.SetBit(packed, int(sq), 1)
		}
		low, high := b.Packed()
		require.Equal(t, new(big.Int).And(packed, new(big.Int).SetUint64(1<<64-1)).Uint64(), low)
		require.Equal(t, packed.Rsh(packed, 64).Uint64(), high)
	}
}

func TestLowestAndPopLowest(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range trials() / 10 {
		set := randomSet(rng)
		b := set.bitboard()
		for _, want := range append(set.squares(), shogi.NoSquare) {
			lowest, found := b.Lowest()
			popped, removed := b.PopLowest()
			require.Equal(t, []any{want, want.IsValid(), want, want.IsValid()}, []any{lowest, found, popped, removed})
		}
		require.Zero(t, b)
	}
}

func TestSquaresStopsEarly(t *testing.T) {
	var seen []shogi.Square
	for sq := range bitboard.Rank(0).Squares() {
		if seen = append(seen, sq); len(seen) == 2 {
			break
		}
	}
	assert.Equal(t, []shogi.Square{0, 9}, seen)
}

func TestEverySquareValue(t *testing.T) {
	for n := range 256 {
		sq := shogi.Square(n)
		only := setWhere(func(s shogi.Square) bool { return s == sq }).bitboard()
		assert.Equal(t, only, bitboard.FromSquare(sq), sq)
		assert.Equal(t, sq.IsValid(), bitboard.All().Has(sq), sq)

		grown, shrunk := bitboard.Bitboard{}, bitboard.All()
		for range 2 { // the second round must change nothing
			grown.Set(sq)
			shrunk.Clear(sq)
			assert.Equal(t, only, grown, sq)
			assert.Equal(t, only.Not(), shrunk, sq)
		}
	}
}

func TestLanes(t *testing.T) {
	lo, hi := bitboard.All().Lanes()
	assert.Equal(t, [2]uint64{1<<63 - 1, 1<<18 - 1}, [2]uint64{lo, hi})
	assert.Equal(t, bitboard.All(), bitboard.FromLanesMasked(1<<64-1, 1<<64-1))

	b, err := bitboard.FromLanes(1<<62, 1<<17|1)
	require.NoError(t, err)
	assert.Equal(t, []shogi.Square{62, 63, 80}, slices.Collect(b.Squares()))

	for _, lanes := range [][2]uint64{{1 << 63, 0}, {0, 1 << 18}, {1, 1 << 63}} {
		_, err := bitboard.FromLanes(lanes[0], lanes[1])
		require.ErrorContains(t, err, "invalid lanes")
	}
}
