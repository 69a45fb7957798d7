package dataset

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// sourceOf returns a source of files in memory.
func sourceOf(format Format, files ...[]byte) *Source {
	s := &Source{Memory: 1e6}
	for _, data := range files {
		open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
		s.Inputs = append(s.Inputs, Input{Name: "sample", Format: format, Size: int64(len(data)), Open: open})
	}
	return s
}

// fileOf writes a file that lasts as long as the test.
func fileOf(t testing.TB, name string, data []byte) Input {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	in, err := File(path, "")
	require.NoError(t, err)
	return in
}

// memoryFile can go back to its header.
type memoryFile struct{ bytes.Buffer }

func (f *memoryFile) WriteAt(data []byte, offset int64) (int, error) {
	return copy(f.Bytes()[offset:], data), nil
}

// usiSource returns a source of games, one a line.
func usiSource(t *testing.T, lines ...string) *Source {
	return &Source{Inputs: []Input{fileOf(t, "games.usi", []byte(strings.Join(lines, "\n")))}}
}

func converted(t *testing.T, s *Source, to Format) ([]byte, Converted) {
	var out bytes.Buffer
	done, err := s.Convert(t.Context(), &out, to)
	require.NoError(t, err)
	return out.Bytes(), done
}

// A seen is a sample, with its position as an SFEN without the move number.
type seen struct {
	Sample
	sfen string
}

func samplesOf(t *testing.T, s *Source) (all []seen) {
	require.NoError(t, s.Samples(t.Context(), func(pos *position.Position, sample *Sample) error {
		sfen := pos.SFEN()
		all = append(all, seen{*sample, sfen[:strings.LastIndex(sfen, " ")]})
		all[len(all)-1].Visits = slices.Clone(sample.Visits)
		return nil
	}))
	return all
}

// changedSAZ2 is the six sample games, of 70 positions each, after change has had each.
func changedSAZ2(t *testing.T, change func(number int, g *record.SAZ2Game)) []byte {
	var out bytes.Buffer
	r, w := record.NewSAZ2Reader(bytes.NewReader(cases.Bytes("selfplay.saz"))), record.NewSAZ2Writer(&out)
	for number := range 6 {
		var g record.SAZ2Game
		require.NoError(t, r.Read(&g))
		change(number, &g)
		require.NoError(t, w.Write(&g))
	}
	require.NoError(t, w.Close())
	return out.Bytes()
}
