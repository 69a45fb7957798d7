package dataset

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

var sampleFiles = map[Format]string{HCPE: "records.hcpe", PSV: "records.psv", HCPE3: "selfplay.hcpe3", SAZ2: "selfplay.saz"}

func TestAFileOfAnyLengthIsTakenForItsOwnFormatOnly(t *testing.T) {
	for own, name := range sampleFiles {
		data := cases.Bytes(name)[:headSize]
		for _, n := range cases.Sample([]int{headSize, 76, 77, 80, 120, 500, 760, 1000, 1520, 5000}, 10) {
			if testing.Short() {
				n = min(n, 200)
			}
			assert.NoError(t, checkFormat(data[:n], own), "%d bytes of %v", n, own)
			for stated := range SAZ2 + 1 {
				if stated != own {
					assert.ErrorContains(t, checkFormat(data[:n], stated), "the file holds "+own.String()+" ", "%d bytes as %v", n, stated)
				}
			}
		}
	}
}

// Whatever a reader takes can be turned into samples, a game and hcpe3.
func FuzzRead(fuzz *testing.F) {
	for f, name := range sampleFiles {
		fuzz.Add(uint8(f-HCPE), cases.Bytes(name)[:200])
	}
	fuzz.Fuzz(func(t *testing.T, format uint8, data []byte) {
		in := Input{Format: HCPE + Format(format%4), Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
		r := reader{skip: func(error) {}}
		_ = r.readAll(t.Context(), []Input{in}, func(it *item) error { // it may refuse the whole file
			var n int64
			require.NoError(t, it.samples(func(*position.Position, *Sample) error { n++; return nil }))
			counted, _ := it.count()
			require.Equal(t, n, counted)
			if in.Format.IsSelfPlay() {
				g := it.asGame()
				_, err := g.Position(g.Len())
				require.NoError(t, err)
			}
			g, err := it.toHCPE3(func(*Sample) bool { return true })
			require.NoError(t, err)
			_, err = g.AppendBinary(nil)
			require.NoError(t, err)
			return nil
		})
	})
}
