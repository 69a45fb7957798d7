package record

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

var formats = []Format{HCPE, PSV}

func parse(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

// withNumber is pos's SFEN with another move number.
func withNumber(t testing.TB, pos *position.Position, number int) string {
	t.Helper()
	setup := pos.Setup()
	setup.MoveNumber = number
	renumbered, err := position.New(&setup)
	require.NoError(t, err)
	return renumbered.SFEN()
}

func TestPackedPositionsGiveTheTable(t *testing.T) {
	var got position.Position
	for _, row := range cases.Sample(cases.Table("records.tsv"), 500) {
		pos := parse(t, row.Get("sfen"))
		for f, column := range map[Format]string{HCPE: "hcp", PSV: "packed_sfen"} {
			code, err := f.Pack(pos)
			require.NoError(t, err)
			require.Equal(t, row.Get(column), hex.EncodeToString(code[:]), pos)
			require.NoError(t, f.Unpack(&code, &got))
			require.Equal(t, withNumber(t, pos, 1), got.SFEN())
		}
	}
}

// slowRead decodes a bit at a time by searching the codes, and reports whether
// the bits spell out one set of pieces.
func slowRead(f Format, code *Packed) (setup position.Setup, ok bool) {
	at := 0
	peek := func(n int) (v int) {
		for i := range min(n, 256-at) {
			v |= int(code[(at+i)/8]>>((at+i)%8)&1) << i
		}
		return v
	}
	take := func(want, n int) bool {
		if at+n > 256 || peek(n) != want {
			return false
		}
		at += n
		return true
	}
	header := peek(15)
	kings := [2]int{header >> 1 & 127, header >> 8}
	if kings[0] > 80 || kings[1] > 80 || kings[0] == kings[1] {
		return setup, false
	}
	at, setup.Turn = 15, shogi.Color(header&1)
	setup.Squares[kings[0]], setup.Squares[kings[1]] = shogi.NewPiece(shogi.Black, shogi.King), shogi.NewPiece(shogi.White, shogi.King)

	var seen [8]int
	next := func(onBoard bool) (shogi.PieceType, int) {
		for _, t := range handOrder {
			forms, n := codes[f][t].off[:], int(boardBits[t])-1
			if onBoard {
				forms, n = codes[f][t].board[:], n+1
			}
			for form, c := range forms {
				if take(int(c), n) {
					seen[t]++
					return t, form
				}
			}
		}
		return shogi.NoPieceType, 0
	}
	for sq, piece := range setup.Squares {
		if piece != shogi.NoPiece || take(0, 1) {
			continue
		}
		t, form := next(true)
		if t == shogi.NoPieceType {
			return setup, false
		}
		setup.Squares[sq] = shogi.NewPiece(shogi.Color(form%2), t+shogi.PieceType(form/2*8))
	}
	for at < 256 {
		t, place := next(false)
		if t == shogi.NoPieceType {
			return setup, false
		}
		if place != outOfPlay {
			setup.Hands[place], _ = setup.Hands[place].Add(t, 1) // an overflow fails the count below
		}
	}
	return setup, seen == board.InASet
}

// checkUnpack holds Unpack to slowRead, and reports whether it took the code.
func checkUnpack(t *testing.T, f Format, code *Packed) bool {
	pos := position.Start()
	err := f.Unpack(code, pos)
	setup, ok := slowRead(f, code)
	setup.MoveNumber = 1
	if _, invalid := position.New(&setup); !ok || invalid != nil {
		require.ErrorContains(t, err, "corrupt position", "%v %x", f, *code)
		require.True(t, position.Start().Setup() == pos.Setup())
		return false
	}
	require.NoError(t, err, "%v %x", f, *code)
	require.True(t, setup == pos.Setup(), "%v %x", f, *code)

	// The order of the pieces off the board may differ.
	again, err := f.Pack(pos)
	require.NoError(t, err)
	require.NoError(t, f.Unpack(&again, pos))
	require.True(t, setup == pos.Setup(), "%v %x", f, *code)
	return true
}

func TestRandomPositionsAndTheirDamagedCodes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	outcomes := map[bool]int{}
	for range cases.Sample(make([]struct{}, 1000), 1000) {
		pos := parse(t, oracle.Random(rng).SFEN())
		for _, f := range formats {
			code, err := f.Pack(pos)
			if pos.King(shogi.Black) == shogi.NoSquare || pos.King(shogi.White) == shogi.NoSquare {
				require.ErrorContains(t, err, "needs both kings")
				continue
			}
			require.NoError(t, err)
			var got position.Position
			require.NoError(t, f.Unpack(&code, &got))
			require.Equal(t, pos.SFEN(), got.SFEN())
			for range 4 {
				code[rng.IntN(32)] ^= 1 << rng.IntN(8)
				outcomes[checkUnpack(t, f, &code)]++
			}
		}
	}
	assert.Len(t, outcomes, 2, "some damaged codes are valid and some are not")
}

func TestUnpackNamesTheDamage(t *testing.T) {
	var pos position.Position
	assert.ErrorContains(t, HCPE.Unpack(&Packed{}, &pos), "the kings are on squares 0 and 0")
	assert.ErrorContains(t, PSV.Unpack(&Packed{0xfe}, &pos), "the kings are on squares 127 and 0")
	assert.ErrorContains(t, HCPE.Unpack(&Packed{0, 80}, &pos), "not one set: 54 P for 18, 0 L for 4")
}

func fuzzUnpack(fuzz *testing.F, f Format) {
	data := cases.Bytes("records." + f.String())
	for i := range 8 {
		fuzz.Add(data[i*f.Size():][:32])
	}
	fuzz.Fuzz(func(t *testing.T, data []byte) {
		var code Packed
		copy(code[:], data)
		checkUnpack(t, f, &code)
	})
}

func FuzzUnpackHCPE(f *testing.F) { fuzzUnpack(f, HCPE) }

func FuzzUnpackPSV(f *testing.F) { fuzzUnpack(f, PSV) }
