package position_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/position"
)

func TestStartHandicap(t *testing.T) {
	const rest = "/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
	for h, want := range map[position.Handicap]struct{ name, sfen string }{
		position.NoHandicap:          {"none", position.Start().SFEN()},
		position.HandicapLance:       {"lance", "lnsgkgsn1/1r5b1" + rest},
		position.HandicapRightLance:  {"right-lance", "1nsgkgsnl/1r5b1" + rest},
		position.HandicapBishop:      {"bishop", "lnsgkgsnl/1r7" + rest},
		position.HandicapRook:        {"rook", "lnsgkgsnl/7b1" + rest},
		position.HandicapRookLance:   {"rook-lance", "lnsgkgsn1/7b1" + rest},
		position.HandicapTwoPieces:   {"two-pieces", "lnsgkgsnl/9" + rest},
		position.HandicapFourPieces:  {"four-pieces", "1nsgkgsn1/9" + rest},
		position.HandicapSixPieces:   {"six-pieces", "2sgkgs2/9" + rest},
		position.HandicapEightPieces: {"eight-pieces", "3gkg3/9" + rest},
		position.HandicapTenPieces:   {"ten-pieces", "4k4/9" + rest},

		position.HandicapThreePieces:      {"three-pieces", "lnsgkgsn1/9" + rest},
		position.HandicapFivePieces:       {"five-pieces", "2sgkgsn1/9" + rest},
		position.HandicapLeftFivePieces:   {"left-five-pieces", "1nsgkgs2/9" + rest},
		position.HandicapLeftSevenPieces:  {"left-seven-pieces", "2sgkg3/9" + rest},
		position.HandicapRightSevenPieces: {"right-seven-pieces", "3gkgs2/9" + rest},
	} {
		p, err := position.StartHandicap(h)
		require.NoError(t, err)
		assert.Equal(t, want.sfen, p.SFEN())
		assert.Equal(t, want.name, h.String())
	}
}

func TestUnknownHandicap(t *testing.T) {
	_, err := position.StartHandicap(position.HandicapRightSevenPieces + 1)
	require.EqualError(t, err, "invalid handicap 16: want 0 to 15")
	assert.Equal(t, "Handicap(16)", position.Handicap(16).String())
}
