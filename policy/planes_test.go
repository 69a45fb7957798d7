package policy_test

import (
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
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

const size1, size2 = policy.Features1Planes * 81, policy.Features2Planes * 81

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

// onesIn lists the cells that are 1, and fails if another is not 0.
func onesIn[T uint8 | float32](t *testing.T, values []T) (cells []int) {
	t.Helper()
	for i, v := range values {
		if v == 1 {
			cells = append(cells, i)
		} else if v != 0 {
			t.Fatalf("cell %d is %v", i, v)
		}
	}
	return cells
}

// planesIn lists the planes that are all 1, and fails if another is not all 0.
func planesIn[T uint8 | float32](t *testing.T, values []T) (planes []int) {
	t.Helper()
	for cells := range slices.Chunk(onesIn(t, values), 81) {
		require.True(t, cells[0]%81 == 0 && cells[len(cells)-1] == cells[0]+80)
		planes = append(planes, cells[0]/81)
	}
	return planes
}

func bitsIn(packed []byte) (bits []int) {
	for i := range 8 * len(packed) {
		if packed[i/8]>>(i%8)&1 != 0 {
			bits = append(bits, i)
		}
	}
	return bits
}

// planesOf writes every form of the planes over rubbish, and checks that they agree.
func planesOf(t *testing.T, pos *position.Position) (ones1, ones2 []int) {
	t.Helper()
	bytes, floats := slices.Repeat([]uint8{7}, size1+size2), slices.Repeat([]float32{7}, size1+size2)
	require.NoError(t, policy.BytePlanes(bytes[:size1], bytes[size1:], pos))
	require.NoError(t, policy.FloatPlanes(floats[:size1], floats[size1:], pos))
	require.Equal(t, onesIn(t, bytes), onesIn(t, floats))
	packed := slices.Repeat([]byte{0xff}, 628+8)
	require.NoError(t, policy.PackedPlanes(packed[:628], packed[628:], pos))
	require.Equal(t, onesIn(t, bytes[:size1]), bitsIn(packed[:628]))
	require.Equal(t, planesIn(t, bytes[size1:]), bitsIn(packed[628:]))
	return onesIn(t, bytes[:size1]), onesIn(t, bytes[size1:])
}

func TestRecordsGiveTheTable(t *testing.T) {
	rows := cases.Table("records.tsv")
	numbers := make([]int, len(rows))
	for i := range numbers {
		numbers[i] = i
	}
	backendtest.Each(t, func(t *testing.T) {
		for _, f := range []record.Format{record.HCPE, record.PSV} {
			data := cases.Bytes("records." + f.String())
			var pos position.Position
			for _, i := range cases.Sample(numbers, len(rows)) {
				rec, err := f.Decode(data[i*f.Size():][:f.Size()], &pos)
				require.NoError(t, err)
				label, err := policy.LabelOf(rec.Move, pos.Turn())
				require.NoError(t, err)
				require.Equal(t, rows[i].Int("label"), int(label), &pos)
				ones1, ones2 := planesOf(t, &pos)
				require.Equal(t, rows[i].Get("features1"), cases.Digest(ones1), &pos)
				require.Equal(t, rows[i].Get("features2"), cases.Digest(ones2), &pos)
			}
		}
	})
}

// slowPlanes follows the definition of the planes cell by cell.
func slowPlanes(p oracle.Position) (ones1, ones2 []int) {
	for side, c := range []shogi.Color{p.Turn, p.Turn.Opponent()} {
		for sq := range shogi.Square(81) {
			cell := side*31*81 + int(sq)
			if p.Turn == shogi.White {
				cell = side*31*81 + 80 - int(sq)
			}
			if piece := p.Squares[sq]; piece != shogi.NoPiece && piece.Color() == c {
				ones1 = append(ones1, cell+81*int(piece.Type()-1))
			}
			for n, from := range p.Attackers(sq, c) {
				ones1 = append(ones1, cell+81*(13+int(p.Squares[from].Type())), cell+81*(28+min(n, 2)))
			}
		}
	}
	var set []bool
	for _, c := range []shogi.Color{p.Turn, p.Turn.Opponent()} {
		for i, letter := range "PLNSGBR" {
			t, _ := shogi.ParsePieceType(string(letter))
			held := p.Hands[c].Held(t)
			for n := range []int{8, 4, 4, 4, 4, 2, 2}[i] {
				set = append(set, n < held)
			}
		}
	}
	set = append(set, p.InCheck(p.Turn))
	for cell := range size2 {
		if set[cell/81] {
			ones2 = append(ones2, cell)
		}
	}
	slices.Sort(ones1)
	return slices.Compact(ones1), ones2
}

func TestPlanesFollowTheDefinition(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 5))
		for range cases.Sample(make([]struct{}, 400), 400) {
			p := oracle.Random(rng)
			want1, want2 := slowPlanes(p)
			ones1, ones2 := planesOf(t, parse(t, p.SFEN()))
			require.Equal(t, want1, ones1, p.SFEN())
			require.Equal(t, want2, ones2, p.SFEN())
		}
		ones1, ones2 := planesOf(t, new(position.Position))
		assert.Empty(t, append(ones1, ones2...))
	})
}

func TestEnteringKingPlanesGiveTheTable(t *testing.T) {
	for _, row := range cases.Sample(cases.Table("entering-planes.tsv"), 1000) {
		pos := parse(t, row.Get("sfen"))
		bytes, floats, packed := slices.Repeat([]uint8{7}, 119*81), slices.Repeat([]float32{7}, 119*81), slices.Repeat([]byte{0xff}, 15)
		require.NoError(t, policy.BytePlanes(make([]uint8, size1), bytes, pos))
		require.NoError(t, policy.FloatPlanes(make([]float32, size1), floats, pos))
		require.NoError(t, policy.PackedPlanes(make([]byte, 628), packed, pos))
		for _, planes := range [][]int{planesIn(t, bytes), planesIn(t, floats), bitsIn(packed)} {
			require.Equal(t, fmt.Sprint(row.List("planes")), fmt.Sprint(planes), row.Get("sfen"))
		}
	}
}

func TestValueIsDlshogis(t *testing.T) {
	for score, want := range map[int16]float64{0: 0.5, 756: 0.731036, -756: 0.268964, 32767: 1, -32768: 0} {
		assert.InDelta(t, want, policy.Value(score), 1e-6)
	}
	for score := int16(-5000); score <= 5000; score += 7 {
		require.Equal(t, score, policy.Score(policy.Value(score)))
	}
	assert.Equal(t, []int16{-30000, 30000, 30000, 0}, []int16{policy.Score(0), policy.Score(1), policy.Score(2), policy.Score(float32(math.NaN()))})
}

func packEnteringKing(features1, features2 []byte, pos *position.Position) error {
	return policy.PackedPlanes(features1[:policy.PackedFeatures1Size], features2[:policy.PackedEnteringKingSize], pos)
}

func TestPlanesRefuseOtherSizes(t *testing.T) {
	assert.ErrorContains(t, policy.PackedPlanes(make([]byte, 628), make([]byte, 9), position.Start()), "want 628 and 8")
	assert.ErrorContains(t, policy.PackedPlanes(make([]byte, 627), make([]byte, 8), position.Start()), "want 628 and 8")
	for _, sizes := range [][2]int{{0, 0}, {size1 - 1, size2}, {size1, size2 + 1}, {size2, size1}} {
		features1 := make([]uint8, sizes[0])
		assert.ErrorContains(t, policy.BytePlanes(features1, make([]uint8, sizes[1]), position.Start()), "want 5022 and 4617")
		assert.Empty(t, onesIn(t, features1))
		assert.Error(t, policy.FloatPlanes(make([]float32, sizes[0]), make([]float32, sizes[1]), position.Start()))
	}
}

// unpacker returns a function that unpacks the next sample record and writes its planes.
func unpacker[T any](tb testing.TB, write func(features1, features2 []T, pos *position.Position) error) func() {
	data, at := cases.Bytes("records.hcpe"), 0
	features1, features2, pos := make([]T, size1), make([]T, size2), new(position.Position)
	return func() {
		if err := record.HCPE.Unpack((*record.Packed)(data[at:]), pos); err != nil {
			tb.Fatal(err)
		}
		if err := write(features1, features2, pos); err != nil {
			tb.Fatal(err)
		}
		if at += record.HCPE.Size(); at == len(data) {
			at = 0
		}
	}
}

func TestUnpackingToPlanesAllocatesNothing(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		assert.Zero(t, testing.AllocsPerRun(20, unpacker(t, policy.FloatPlanes)))
		assert.Zero(t, testing.AllocsPerRun(20, unpacker(t, policy.BytePlanes)))
		assert.Zero(t, testing.AllocsPerRun(20, unpacker(t, packEnteringKing)))
	})
}

func benchmarkUnpack[T any](b *testing.B, write func(features1, features2 []T, pos *position.Position) error) {
	backendtest.EachB(b, func(b *testing.B) {
		b.ReportAllocs()
		next := unpacker(b, write)
		for b.Loop() {
			next()
		}
	})
}

func BenchmarkUnpackFloatPlanes(b *testing.B) { benchmarkUnpack(b, policy.FloatPlanes) }

func BenchmarkUnpackBytePlanes(b *testing.B) { benchmarkUnpack(b, policy.BytePlanes) }

func BenchmarkUnpackPackedPlanes(b *testing.B) { benchmarkUnpack(b, packEnteringKing) }
