package record

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

func move(t testing.TB, text string) shogi.Move {
	t.Helper()
	m, err := shogi.ParseMove(text)
	require.NoError(t, err)
	return m
}

func TestNames(t *testing.T) {
	for name, want := range map[string]Format{"hcpe": HCPE, "PSV": PSV} {
		f, err := ParseFormat(name)
		require.NoError(t, err)
		assert.Equal(t, want, f)
		assert.Equal(t, strings.ToLower(name), f.String())
	}
	_, err := ParseFormat("bin")
	assert.ErrorContains(t, err, "want hcpe or psv")
	for r, want := range map[Result]string{Loss: "loss", Draw: "draw", Win: "win", 2: "Result(2)"} {
		assert.Equal(t, want, r.String())
	}
}

func TestNoFormatIsAnErrorEverywhere(t *testing.T) {
	second := func(_ any, err error) error { return err }
	pos := position.Start()
	for _, f := range []Format{0, PSV + 1} {
		for _, err := range []error{
			second(f.Pack(pos)), f.Unpack(&Packed{}, pos), second(f.PackMove(0)), second(f.UnpackMove(0)),
			second(f.Decode(nil, pos)), second(f.Append(nil, pos, Record{})),
			second(NewReader(strings.NewReader(""), f).Read(pos)), NewWriter(io.Discard, f).Write(pos, Record{}),
		} {
			assert.ErrorContains(t, err, "is not a record format")
		}
	}
}

func TestBit14IsPromotionInHCPEAndADropInPSV(t *testing.T) {
	for text, want := range map[string][2]uint16{
		"7g7f":  {60<<7 | 59, 60<<7 | 59},
		"8h2b+": {1<<14 | 70<<7 | 10, 1<<15 | 70<<7 | 10},
		"P*5e":  {81<<7 | 40, 1<<14 | 1<<7 | 40},
		"G*5e":  {87<<7 | 40, 1<<14 | 7<<7 | 40},
	} {
		for i, f := range formats {
			code, err := f.PackMove(move(t, text))
			require.NoError(t, err)
			assert.Equal(t, want[i], code, "%s in %v", text, f)
		}
	}
}

func TestEveryMoveValueRoundTripsOrIsRefused(t *testing.T) {
	const moves = 2*81*80 + 7*81 + 5
	for _, f := range formats {
		packed, unpacked := 0, 0
		for n := range 1 << 16 {
			if code, err := f.PackMove(shogi.Move(n)); err == nil {
				packed++
				if m, err := f.UnpackMove(code); err != nil || m != shogi.Move(n) {
					t.Fatalf("%v in %v comes back as %v, %v", shogi.Move(n), f, m, err)
				}
			}
			if _, err := f.UnpackMove(uint16(n)); err == nil {
				unpacked++
			}
		}
		assert.Equal(t, [2]int{moves, moves}, [2]int{packed, unpacked}, f)
	}
}
