package dataset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// The plies that give no sample were confirmed by dlshogi 4caf57c.
func TestMovesThatRepeatGiveNoSample(t *testing.T) {
	const kings = "4k4/9/9/9/9/9/9/9/4K4 b RB2G2S2N2L9Prb2g2s2n2l9p 1 moves "
	const rook = "k8/9/9/9/9/9/9/9/1R2K4 b B2G2S2N2L9Prb2g2s2n2l9p 1 moves "
	for text, want := range map[string][]int{
		kings + "5i5h 5a5b 5h5i 5b5a 5i4h":                                                                  {3},
		kings + "P*5b 5a5b 5i5h 5b4b 5h4i 4b4a 4i5i 4a5a 5i6h":                                              {7},
		kings + "5i4i 5a4a 4i3i 4a3a 3i2i 3a2a 2i2h 2a2b 2h3h 2b3b 3h4h 3b4b 4h5h 4b5b 5h5i 5b5a":           {15},
		kings + "5i4i 5a4a 4i3i 4a3a 3i2i 3a2a 2i2h 2a2b 2h3h 2b3b 3h4h 3b4b 4h5h 4b5b 5h6h 5b6b 6h5i 6b5a": nil,
		rook + "8i9i 9a8a 9i8i 8a9a 8i9i 9a8a":                                                              nil, // every move of Black's checks
		rook + "8i7i 9a8a 7i8i 8a9a 8i7i":                                                                   {3, 4},
	} {
		pos, err := position.Parse(text)
		require.NoError(t, err)
		it := item{in: &Input{Format: HCPE3}}
		sampled := make([]bool, pos.Ply())
		for _, m := range pos.History() {
			it.hcpe3.Moves = append(it.hcpe3.Moves, record.HCPE3Move{Move: m, Candidates: []record.HCPE3Candidate{{Move: m}}})
			pos.Undo()
		}
		it.hcpe3.Start, err = record.HCPE.Pack(pos)
		require.NoError(t, err)
		require.NoError(t, it.samples(func(_ *position.Position, s *Sample) error { sampled[s.Ply] = true; return nil }))
		var dropped []int
		for ply, kept := range sampled {
			if !kept {
				dropped = append(dropped, ply)
			}
		}
		assert.Equal(t, want, dropped, text)
	}
}
