package dataset

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// numberedGames returns the records of some sample games. Each has its game's number as its score.
func numberedGames(t *testing.T, format record.Format, forBlack func() record.Result) (games [][][]byte) {
	lines := cases.Lines("games.usi")[:100]
	if testing.Short() {
		lines = lines[:16]
	}
	for number, line := range lines {
		end, err := position.Parse(line)
		require.NoError(t, err)
		pos, result := position.Start(), forBlack()
		var records [][]byte
		for _, m := range end.History() {
			data, err := format.Append(nil, pos, record.Record{Move: m, Score: int16(number), Result: forMover(result, pos)})
			require.NoError(t, err)
			records = append(records, data)
			pos.Do(m)
		}
		games = append(games, records)
	}
	return games
}

func split(t *testing.T, s *Source, o SplitOptions) (train, test *Source, n SplitCounts, err error) {
	var files [2]memoryFile
	n, err = s.Split(t.Context(), &files[0], &files[1], o)
	return sourceOf(s.Inputs[0].Format, files[0].Bytes()), sourceOf(s.Inputs[0].Format, files[1].Bytes()), n, err
}

// requireCleanSplit checks the sets against the input, whose samples have their game's number as their score.
func requireCleanSplit(t *testing.T, s *Source, name string) {
	trainSet, testSet, n, err := split(t, s, SplitOptions{Test: 0.4})
	require.NoError(t, err, name)
	all, train, test := samplesOf(t, s), samplesOf(t, trainSet), samplesOf(t, testSet)
	games, positions := map[int16]bool{}, map[string]bool{}
	for _, sample := range train {
		games[sample.Score], positions[sample.sfen] = true, true
	}
	var want [2][]seen
	for _, sample := range all {
		if games[sample.Score] {
			want[0] = append(want[0], sample)
		} else if !positions[sample.sfen] {
			want[1] = append(want[1], sample)
		}
	}
	same := func(a, b seen) bool {
		return a.sfen == b.sfen && a.Record == b.Record && slices.Equal(a.Visits, b.Visits)
	}
	require.True(t, slices.EqualFunc(want[0], train, same), "%s: the training set is whole games", name)
	require.True(t, slices.EqualFunc(want[1], test, same), "%s: the test set is the rest, without the training set's positions", name)
	assert.Equal(t, SplitCounts{int64(len(train)), int64(len(test)), int64(len(all) - len(train) - len(test))}, n)
	if !testing.Short() {
		assert.InDelta(t, 0.6, float64(len(train))/float64(len(all)), 0.17, name)
	}
}

func TestSplitCutsRecordsBetweenGames(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	coin, draw := func() record.Result { return record.Result(2*rng.IntN(2) - 1) }, func() record.Result { return record.Draw }
	keep := func(wanted func(ply int) bool) func([][]byte) [][]byte {
		return func(records [][]byte) (kept [][]byte) {
			for ply, r := range records {
				if wanted(ply) {
					kept = append(kept, r)
				}
			}
			return kept
		}
	}
	whole, gaps := keep(func(int) bool { return true }), keep(func(ply int) bool { return ply%40 < 25 && rng.IntN(5) > 0 })
	for _, c := range []struct {
		name   string
		format Format
		result func() record.Result
		change func([][]byte) [][]byte
	}{
		{"whole", HCPE, coin, whole},
		{"all drawn", HCPE, draw, whole},
		{"one player's moves", HCPE, draw, keep(func(ply int) bool { return ply%2 == 1 })},
		{"after the book", HCPE, coin, keep(func(ply int) bool { return ply >= 24 })},
		{"with gaps", HCPE, draw, gaps},
		{"backwards with gaps", PSV, draw, func(r [][]byte) [][]byte { r = gaps(r); slices.Reverse(r); return r }},
	} {
		var data []byte
		for _, records := range numberedGames(t, c.format.codes(), c.result) {
			data = append(data, slices.Concat(c.change(records)...)...)
		}
		middle := len(data) / c.format.size() / 2 * c.format.size() // files may be cut anywhere
		s := sourceOf(c.format, data[:middle], data[middle:])
		s.Memory = 100_000
		if requireCleanSplit(t, s, c.name); c.name == "whole" {
			data, _ = converted(t, s, HCPE3)
			requireCleanSplit(t, sourceOf(HCPE3, data), "a game for each record")
		}
	}
}

func TestSplitKeepsSelfPlayGamesWhole(t *testing.T) {
	saz := changedSAZ2(t, func(number int, g *record.SAZ2Game) {
		for ply := range g.Positions {
			win := uint16(20000 + 1000*number) // which makes the score tell the game
			g.Positions[ply].Root = record.WDL{Win: win, Loss: 65535 - win}
		}
	})
	hcpe3, _ := converted(t, sourceOf(SAZ2, saz), HCPE3)
	for _, s := range []*Source{sourceOf(SAZ2, saz), sourceOf(HCPE3, hcpe3)} {
		requireCleanSplit(t, s, s.Inputs[0].Format.String())
		train, test, n, err := split(t, s, SplitOptions{Test: 0.4})
		require.NoError(t, err)
		assert.Positive(t, n.Excluded)
		var lengths []int
		train.Inputs = append(train.Inputs, test.Inputs...)
		require.NoError(t, train.Games(t.Context(), func(g *game.Game) error { lengths = append(lengths, g.Len()); return nil }))
		assert.Equal(t, slices.Repeat([]int{70}, 6), lengths)
	}
}

func TestSplitRefusesRecordsWhoseGamesCannotBeToldApart(t *testing.T) {
	ordered := slices.Concat(slices.Concat(numberedGames(t, record.HCPE, func() record.Result { return record.Win })...)...)
	mixed := shuffled(t, sourceOf(HCPE, ordered), 1)
	asGames, _ := converted(t, sourceOf(HCPE, mixed[:38*200]), HCPE3)
	inBlocks := func(records int) *Source {
		blocks := slices.Collect(slices.Chunk(ordered, 38*records))
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
		return sourceOf(HCPE, slices.Concat(blocks...))
	}
	for name, s := range map[string]*Source{
		"blocks of 4":    inBlocks(4),
		"blocks of 32":   inBlocks(32),
		"shuffled":       sourceOf(HCPE, mixed),
		"a short file":   sourceOf(HCPE, ordered, mixed[:38*10], ordered),
		"a part of one":  sourceOf(HCPE, slices.Concat(ordered, mixed[:38*50], ordered)),
		"one-move games": sourceOf(HCPE3, asGames),
	} {
		_, _, _, err := split(t, s, SplitOptions{Test: 0.4})
		assert.ErrorIs(t, err, ErrGameOrder, name)
	}
	_, _, _, err := split(t, sourceOf(HCPE, mixed), SplitOptions{Test: 0.4, ByPosition: true})
	assert.NoError(t, err)

	// A few games of one move among whole ones are no such file.
	games := cases.Bytes("selfplay.hcpe3")
	_, _, _, err = split(t, sourceOf(HCPE3, slices.Concat(games, asGames[:4*46], games)), SplitOptions{Test: 0.4})
	assert.NoError(t, err)
}

func TestSplitLeavesNoSetEmpty(t *testing.T) {
	for _, o := range []SplitOptions{{Test: 1e-9}, {Test: 1 - 1e-9}, {Test: 1e-9, ByPosition: true}} {
		_, _, _, err := split(t, sourceOf(HCPE3, cases.Bytes("selfplay.hcpe3")), o)
		assert.ErrorIs(t, err, ErrEmptySet)
	}
	// However long a game's records go on, they stay together.
	for seed := range uint64(4) {
		_, _, n, _ := split(t, sourceOf(HCPE, bytes.Repeat(cases.Bytes("records.hcpe")[:38], 2*maxWaiting+1)), SplitOptions{Test: 0.5, Seed: seed})
		assert.EqualValues(t, 2*maxWaiting+1, max(n.Train, n.Test))
	}
}
