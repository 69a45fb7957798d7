package dataset

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

func deduped(t *testing.T, s *Source, o DedupOptions) ([]seen, Counts) {
	var out memoryFile
	n, err := s.Dedup(t.Context(), &out, o)
	require.NoError(t, err)
	return samplesOf(t, sourceOf(s.Inputs[0].Format, out.Bytes())), n
}

func TestDedupKeepsEachMoveAndResultOfAPosition(t *testing.T) {
	games := usiSource(t, "startpos moves 7g7f resign", "startpos moves 2g2f resign", "startpos moves 7g7f draw", "startpos moves 7g7f resign")
	games.Fill.Score = true
	data, _ := converted(t, games, HCPE)
	_, n := deduped(t, sourceOf(HCPE, data), DedupOptions{})
	assert.Equal(t, Counts{Written: 3, Duplicates: 1}, n)
	_, n = deduped(t, sourceOf(HCPE, data), DedupOptions{ByPosition: true})
	assert.Equal(t, Counts{Written: 1, Duplicates: 3}, n)
}

func TestExcludeComparesPositionsAcrossFormats(t *testing.T) {
	saz := sourceOf(SAZ2, cases.Bytes("selfplay.saz"))
	// All of the first game, and a few positions of the others, each as one of its images.
	var records []byte
	barred := map[string]bool{}
	for i, sample := range samplesOf(t, saz) {
		if i < 70 || i%9 == 0 {
			pos, err := position.Parse(sample.sfen)
			require.NoError(t, err)
			records, err = record.PSV.Append(records, []*position.Position{pos, pos.MirrorFile(), pos.FlipSide()}[len(barred)%3], record.Record{})
			require.NoError(t, err)
			barred[sample.sfen] = true
		}
	}
	hcpe, _ := converted(t, saz, HCPE)
	for _, s := range []*Source{saz, sourceOf(HCPE3, cases.Bytes("selfplay.hcpe3")), sourceOf(HCPE, hcpe)} {
		all, _ := deduped(t, s, DedupOptions{})
		want := slices.DeleteFunc(slices.Clone(all), func(sample seen) bool { return barred[sample.sfen] })
		got, n := deduped(t, s, DedupOptions{Exclude: sourceOf(PSV, records).Inputs})
		require.True(t, slices.EqualFunc(want, got, func(a, b seen) bool {
			return a.sfen == b.sfen && a.Record == b.Record && a.Ply == b.Ply && slices.Equal(a.Visits, b.Visits)
		}))
		assert.EqualValues(t, len(all)-len(want), n.Excluded)
		if s.Inputs[0].Format.IsSelfPlay() {
			assert.EqualValues(t, 5, n.Written)
		}
		got, _ = deduped(t, s, DedupOptions{Exclude: saz.Inputs})
		assert.Empty(t, got)
	}
}
