package perft

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/position"
)

func TestParseSuiteLine(t *testing.T) {
	for _, line := range []string{"startpos ;D1 30 ;D2 900", "startpos;D2 900;d1\t30;", "startpos ; D1  30 ; D2\u3000900 "} {
		pos, expected, err := ParseSuiteLine(line)
		require.NoError(t, err, line)
		require.Equal(t, position.Start().SFEN(), pos.SFEN())
		require.Equal(t, []Expectation{{1, 30}, {2, 900}}, expected)
	}
	for fields, cause := range map[string]string{
		";D1": "want a depth", ";30": "want a depth", ";D1 -30": "want a depth", ";D3 25,470": "plain digits",
		";D1 30 D2 900": "want a depth", ";D33 1": "over 32", ";D1 18446744073709551616": "64 bits", ";D1 30 ;D1 30": "twice",
	} {
		_, _, err := ParseSuiteLine("startpos " + fields)
		require.ErrorContains(t, err, cause, fields)
	}
}
