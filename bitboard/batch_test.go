package bitboard_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/guard"
)

var batchCombiners = []struct {
	name string
	all  func(dst, a, b []bitboard.Bitboard)
	one  func(a, b bitboard.Bitboard) bitboard.Bitboard
}{
	{"And", bitboard.AndEach, bitboard.Bitboard.And},
	{"Or", bitboard.OrEach, bitboard.Bitboard.Or},
	{"AndNot", bitboard.AndNotEach, bitboard.Bitboard.AndNot},
}

type batchSlider func(dst []bitboard.Bitboard, squares []shogi.Square, occupied []bitboard.Bitboard)

func lanceEach(c shogi.Color) batchSlider {
	return func(dst []bitboard.Bitboard, squares []shogi.Square, occupied []bitboard.Bitboard) {
		bitboard.LanceAttacksEach(dst, c, squares, occupied)
	}
}

var batchSliders = []struct {
	name  string
	all   batchSlider
	steps [][2]int // in files and ranks
}{
	{"BlackLance", lanceEach(shogi.Black), [][2]int{{0, -1}}},
	{"WhiteLance", lanceEach(shogi.White), [][2]int{{0, 1}}},
	{"Bishop", bitboard.BishopAttacksEach, [][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
	{"Rook", bitboard.RookAttacksEach, [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}},
}

func walkRays(from shogi.Square, steps [][2]int, occupied bitboard.Bitboard) (attacks bitboard.Bitboard) {
	for _, step := range steps {
		for sq := from; sq.IsValid() && (sq == from || !occupied.Has(sq)); {
			sq = shogi.NewSquare(sq.File()+step[0], sq.Rank()+step[1])
			attacks.Set(sq)
		}
	}
	return attacks
}

// fillSets varies the density, so that empty words and long rays occur.
func fillSets(rng *rand.Rand, sets []bitboard.Bitboard) []bitboard.Bitboard {
	for i := range sets {
		sets[i] = bitboard.All()
		for range rng.IntN(8) {
			sets[i] = sets[i].And(bitboard.FromLanesMasked(rng.Uint64(), rng.Uint64()))
		}
	}
	return sets
}

// fenced makes slices of one length that touch a guard page at the same end.
type fenced struct {
	*testing.T
	rng   *rand.Rand
	n     int
	atEnd bool
}

func fencedSlice[T any](f fenced) []T {
	if f.atEnd {
		return guard.SliceAtEnd[T](f, f.n)
	}
	return guard.SliceAtStart[T](f, f.n)
}

func (f fenced) sets() []bitboard.Bitboard { return fillSets(f.rng, fencedSlice[bitboard.Bitboard](f)) }

// eachLength covers every tail of the unrolled loops, and more than one batch.
func eachLength(t *testing.T, check func(f fenced)) {
	t.Helper()
	backendtest.Each(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(7, 7))
		for n := range 18 {
			check(fenced{t, rng, n, true})
			check(fenced{t, rng, n, false})
		}
		check(fenced{t, rng, 4096 + 11, true})
	})
}

func TestCombiningSlices(t *testing.T) {
	eachLength(t, func(f fenced) {
		for _, op := range batchCombiners {
			dst, a, b := f.sets(), f.sets(), f.sets()
			want := make([]bitboard.Bitboard, f.n)
			for i := range want {
				want[i] = op.one(a[i], b[i])
			}
			op.all(dst, a, b)
			require.True(f, slices.Equal(want, dst), "%s of %d", op.name, f.n)
			copy(dst, a)
			op.all(dst, dst, b)
			require.True(f, slices.Equal(want, dst), "%s of %d into a", op.name, f.n)
			op.all(b, a, b)
			require.True(f, slices.Equal(want, b), "%s of %d into b", op.name, f.n)
		}
	})
}

func TestPopLowestOfSlices(t *testing.T) {
	eachLength(t, func(f fenced) {
		squares, sets := fencedSlice[shogi.Square](f), f.sets()
		wantSquares, wantSets := make([]shogi.Square, f.n), slices.Clone(sets)
		for range shogi.NumSquares + 1 {
			for i := range wantSets {
				wantSquares[i], _ = wantSets[i].PopLowest()
			}
			bitboard.PopLowestEach(squares, sets)
			require.True(f, slices.Equal(wantSquares, squares) && slices.Equal(wantSets, sets), "%d sets", f.n)
		}
	})
}

func TestSlidersOfSlices(t *testing.T) {
	eachLength(t, func(f fenced) {
		for _, slider := range batchSliders {
			dst, squares, occupied := f.sets(), fencedSlice[shogi.Square](f), f.sets()
			want := make([]bitboard.Bitboard, f.n)
			for i := range want {
				squares[i] = shogi.Square(i) // every value, valid or not
				if i >= 256 {
					squares[i] = shogi.Square(i % shogi.NumSquares)
				}
				want[i] = walkRays(squares[i], slider.steps, occupied[i])
			}
			slider.all(dst, squares, occupied)
			require.True(f, slices.Equal(want, dst), "%s of %d", slider.name, f.n)
			slider.all(occupied, squares, occupied)
			require.True(f, slices.Equal(want, occupied), "%s of %d in place", slider.name, f.n)
		}
	})
}

// Every occupancy of every ray from every square, with noise elsewhere.
func TestSlidersOfSlicesOnEveryRayPattern(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for _, slider := range batchSliders {
		var squares []shogi.Square
		var occupied, want []bitboard.Bitboard
		for from := range shogi.Square(shogi.NumSquares) {
			if testing.Short() && from%16 != 0 {
				continue
			}
			for _, step := range slider.steps {
				ray := walkRays(from, [][2]int{step}, bitboard.Bitboard{})
				along := slices.Collect(ray.Squares())
				for pattern := range 1 << len(along) {
					set := bitboard.FromLanesMasked(rng.Uint64(), rng.Uint64()).AndNot(ray)
					for i, sq := range along {
						if pattern>>i&1 != 0 {
							set.Set(sq)
						}
					}
					squares, occupied = append(squares, from), append(occupied, set)
					want = append(want, walkRays(from, slider.steps, set))
				}
			}
		}
		backendtest.Each(t, func(t *testing.T) {
			got := make([]bitboard.Bitboard, len(want))
			slider.all(got, squares, occupied)
			for i := range want {
				if got[i] != want[i] {
					require.Equal(t, want[i], got[i], "%s on %v among\n%v", slider.name, squares[i], occupied[i])
				}
			}
		})
	}
}

func TestLanceOfNoColourAttacksNothing(t *testing.T) {
	dst := []bitboard.Bitboard{bitboard.All()}
	bitboard.LanceAttacksEach(dst, 2, []shogi.Square{40}, []bitboard.Bitboard{{}})
	assert.Zero(t, dst[0])
}

func TestSlicesOfDifferentLengthsPanic(t *testing.T) {
	const message = "bitboard: the slices differ in length"
	sets, squares := make([]bitboard.Bitboard, 2), make([]shogi.Square, 2)
	for _, n := range [][3]int{{1, 2, 2}, {2, 1, 2}, {2, 2, 1}, {0, 1, 1}} {
		for _, op := range batchCombiners {
			assert.PanicsWithValue(t, message, func() { op.all(sets[:n[0]], sets[:n[1]], sets[:n[2]]) })
		}
		for _, slider := range batchSliders {
			assert.PanicsWithValue(t, message, func() { slider.all(sets[:n[0]], squares[:n[1]], sets[:n[2]]) })
		}
	}
	assert.PanicsWithValue(t, message, func() { bitboard.PopLowestEach(squares[:1], sets) })
	assert.PanicsWithValue(t, message, func() { bitboard.PopLowestEach(squares, sets[:1]) })
}

func TestSlicesStayOnTheStack(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			var dst, a, b [4]bitboard.Bitboard
			var squares [4]shogi.Square
			bitboard.AndEach(dst[:], a[:], b[:])
			bitboard.OrEach(dst[:], a[:], b[:])
			bitboard.AndNotEach(dst[:], a[:], b[:])
			bitboard.LanceAttacksEach(dst[:], shogi.White, squares[:], a[:])
			bitboard.BishopAttacksEach(dst[:], squares[:], a[:])
			bitboard.RookAttacksEach(dst[:], squares[:], a[:])
			bitboard.PopLowestEach(squares[:], dst[:])
		}))
	})
}
