package bench

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/position"
)

func ownOptions(pattern string, sfens ...string) Options {
	return Options{Match: regexp.MustCompile(pattern), Rounds: 1, Positions: parseAll(sfens), PositionsName: "mine.sfen"}
}

func TestTheBuiltInCorpusNeverChanges(t *testing.T) {
	assert.Equal(t, builtInCorpus, *new(Options).corpus())
}

func TestCorpusHash(t *testing.T) {
	hash := func(sfens ...string) string { return new(ownOptions("", sfens...)).corpus().Hash }
	assert.NotEqual(t, hash(corpus.Start, corpus.Matsuri), hash(corpus.Matsuri, corpus.Start))
	assert.Equal(t, hash(corpus.Start), hash("startpos moves 5i5h 5a5b 5h5i 5b5a"), "neither history nor move number counts")
}

func TestRunOnOwnPositions(t *testing.T) {
	report, err := Run(t.Context(), ownOptions("^list/|evasions$|^generate/legal$", corpus.Start, corpus.Start))
	require.NoError(t, err)
	items := map[string]uint64{}
	for _, result := range report.Results {
		items[result.Workload] = result.Items
	}
	assert.Equal(t, map[string]uint64{"list/game": 2 * 25470, "generate/legal": 2, "generate/non-evasions": 2}, items)

	report, err = ReadReport(strings.NewReader(written(t, report.WriteJSON)))
	require.NoError(t, err)
	c := compared(t, CompareOptions{}, report)
	for _, text := range []string{written(t, report.WriteTable), written(t, report.WriteBenchmarks), written(t, c.WriteMarkdown), written(t, c.WriteChart)} {
		assert.Contains(t, text, "mine.sfen (2 positions, hash "+report.Corpus.Hash)
	}
}

func TestEveryWorkloadTakesOddPositions(t *testing.T) {
	for _, sfen := range []string{"9/9/9/9/9/9/9/9/9 b - 1", "4k4/4G4/4P4/9/9/9/9/9/9 w - 1", "4k4/9/9/9/9/9/9/9/4R4 w - 1"} {
		for _, w := range workloadsOn([]*tree{gameTree([]string{sfen})}, []string{sfen}, nil) {
			if w.large {
				continue
			}
			job := w.prepare()
			require.NoError(t, job.pass(t.Context()), w.name)
			job.summarize()
		}
	}
}

func TestBackEndsMustAgreeOnOwnPositions(t *testing.T) {
	shared := new(tree)
	gives := func(name string, v uint64) workload {
		w := spy(name, func(emit func(uint64)) { emit(v) })
		w.tree = shared
		return w
	}
	opts := ownOptions("", corpus.Start)
	opts.Backends = []bitboard.Backend{bitboard.Generic}
	_, err := run(t.Context(), []workload{gives("a", 2), gives("b", 2), gives("c", 3)}, opts)
	assert.EqualError(t, err, "c on generic: wrong result: its digest is 1:9, and that of a on generic is 1:4")
}

func TestRunRefusesBadPositions(t *testing.T) {
	exposed := parseAll([]string{"4k4/4r4/9/9/9/9/9/4G4/4K4 b - 1"})[0]
	exposed.Do(shogi.NewMove(shogi.NewSquare(4, 7), shogi.NewSquare(3, 7)))
	for cause, opts := range map[string]Options{
		"position 2 is nil":   {Positions: []*position.Position{position.Start(), nil}},
		"position 1: ":        {Positions: []*position.Position{exposed}},
		"too many":            {Positions: slices.Repeat([]*position.Position{position.Start()}, MaxPositions+1)},
		"hold no work":        ownOptions("^generate/evasions$", corpus.Start),
		"no workload matches": ownOptions("matsuri", corpus.Start),
	} {
		_, err := Run(t.Context(), opts)
		assert.ErrorContains(t, err, cause)
	}
}

func TestCompareKeepsCorporaApart(t *testing.T) {
	on := func(name string, c *Corpus) *Report {
		r := reportOf(name, own("w", "avx2", 1))
		r.Corpus = c
		return r
	}
	first, today := on("first", nil), on("today", &builtInCorpus)
	mine, renamed := on("mine", &Corpus{"a.sfen", 2, "0123"}), on("renamed", &Corpus{"b.sfen", 2, "0123"})
	require.NoError(t, compared(t, CompareOptions{}, first, today).Err())
	require.NoError(t, compared(t, CompareOptions{}, mine, renamed).Err())
	_, err := Compare([]*Report{first, today, mine}, CompareOptions{})
	assert.ErrorContains(t, err, "different positions: first on built-in (1000 positions")
	assert.ErrorContains(t, err, "mine on a.sfen (2 positions, hash 0123)")
}
