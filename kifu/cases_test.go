package kifu_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/kifu"
)

// sample is a file of testdata/games, with the other columns of its row in games.tsv.
type sample struct {
	name, text string
	format     kifu.Format
	want       []string
}

func samples(t testing.TB) (all []sample) {
	table, err := os.ReadFile("testdata/games.tsv")
	require.NoError(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		text, err := os.ReadFile(filepath.Join("testdata/games", cells[0]))
		require.NoError(t, err)
		f, ok := kifu.FormatOf(cells[0])
		require.True(t, ok)
		all = append(all, sample{cells[0], string(text), f, cells[1:]})
	}
	return all
}

func TestSamples(t *testing.T) {
	for _, s := range samples(t) {
		g := readOne(t, s.text, s.format)
		var moves []string
		for _, n := range g.MainLine() {
			moves = append(moves, n.Move.String())
		}
		foul, winner, all := "-", "-", 0
		if m, ok := g.Foul(); ok {
			foul = m.String()
		}
		for n := range g.All() {
			if n.Move != shogi.EndMove {
				all++
			}
		}
		if s.want[4] != "-" {
			winner = g.Outcome().Winner.String()
		}
		assert.Equal(t, s.want, []string{g.Start.SFEN(), cmp.Or(strings.Join(moves, " "), "-"), foul, strconv.Itoa(all), winner}, s.name)
	}
}

func TestSamplesAsPeopleSaveThem(t *testing.T) {
	utf16, lf := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), strings.NewReplacer("\r\n", "\n")
	for _, s := range samples(t) {
		want, text := dump(t, readOne(t, s.text, s.format)), lf.Replace(s.text)
		if s.name == "sjis.kif" {
			text, _ = japanese.ShiftJIS.NewDecoder().String(text)
		}
		wide, err := utf16.NewEncoder().String(text)
		require.NoError(t, err)
		variants := []string{
			"\uFEFF" + text, wide, strings.TrimSpace(text), "\n\n" + text + "\n\n\x1a",
			strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", "\r\r\n"),
		}
		if legacy, err := japanese.ShiftJIS.NewEncoder().String(text); err == nil {
			variants = append(variants, legacy)
		}
		for _, variant := range variants {
			assert.Equal(t, want, dump(t, readOne(t, variant, s.format)), "%s: %q", s.name, variant)
			g, err := kifu.NewReader(iotest.OneByteReader(strings.NewReader(variant)), s.format).Read()
			require.NoError(t, err)
			assert.Equal(t, want, dump(t, g), "%s, a byte at a time: %q", s.name, variant)
		}
	}
}
