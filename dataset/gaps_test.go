package dataset

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/record"
)

// Games of two moves, by what they lack. Each has scores of its own.
const (
	bare       = "PI\n+\n+7776FU\n-3334FU\n"
	onlyScores = "PI\n+\n+7776FU\n'** 1\n-3334FU\n'** -2\n"
	onlyResult = bare + "%TORYO\n"
	oneScore   = "PI\n+\n+7776FU\n-3334FU\n'** -4\n%TORYO\n"
)

func csaSource(t *testing.T, games ...string) *Source {
	return &Source{Inputs: []Input{fileOf(t, "a.csa", []byte(strings.Join(games, "/\n")))}}
}

// encoded returns the rows of each array, by its name.
func encoded(t *testing.T, s *Source) (map[string][]byte, Encoded) {
	dir := t.TempDir()
	done, err := s.Encode(t.Context(), dir, EncodeOptions{})
	require.NoError(t, err)
	arrays := map[string][]byte{}
	for name, data := range contents(t, dir) {
		arrays[strings.TrimSuffix(name, ".npy")] = []byte(data[128:])
	}
	return arrays, done
}

func decoded[T int8 | int16 | float32](t *testing.T, data []byte) []T {
	if data == nil {
		return nil
	}
	values := make([]T, len(data)/binary.Size(T(0)))
	_, err := binary.Decode(data, binary.NativeEndian, values)
	require.NoError(t, err)
	return values
}

func TestEncodeInventsNoTarget(t *testing.T) {
	for _, c := range []struct {
		games   []string
		fill    Fill
		scores  []int16
		results []int8
		gaps    Gaps
	}{
		{[]string{bare}, Fill{}, nil, nil, Gaps{2, 2, 0, 0, 0}},
		{[]string{bare, onlyScores}, Fill{}, []int16{1, 2}, nil, Gaps{4, 2, 2, 0, 0}},
		{[]string{bare, onlyResult, "PI\n+\n"}, Fill{}, nil, []int8{-1, 1}, Gaps{4, 2, 0, 2, 1}},
		{[]string{onlyScores, oneScore, onlyResult}, Fill{}, []int16{4}, []int8{1}, Gaps{6, 1, 3, 2, 0}},
		{[]string{onlyScores, oneScore}, Fill{Score: true}, []int16{0, 4}, []int8{-1, 1}, Gaps{4, 2, 1, 2, 0}},
		{[]string{onlyScores, oneScore}, Fill{Result: true}, []int16{1, 2, 4}, []int8{0, 0, 1}, Gaps{4, 3, 1, 2, 0}},
		{[]string{bare}, Fill{true, true}, []int16{0, 0}, []int8{0, 0}, Gaps{2, 2, 2, 2, 0}},
		// From a stream, these fill several chunks before they turn out to lack something.
		{append(slices.Repeat([]string{bare}, 200), oneScore), Fill{}, []int16{4}, []int8{1}, Gaps{402, 1, 401, 400, 0}},
	} {
		s := csaSource(t, c.games...)
		s.Fill = c.fill
		arrays, done := encoded(t, s)
		assert.Equal(t, c.scores, decoded[int16](t, arrays["score"]))
		assert.Len(t, arrays["value"], 4*len(c.scores))
		assert.Equal(t, c.results, decoded[int8](t, arrays["result"]))
		assert.Equal(t, c.gaps, done.Gaps)
		assert.Len(t, arrays["label"], 2*int(c.gaps.Kept))

		s.Inputs[0].Size = -1
		streamed, _ := encoded(t, s)
		assert.True(t, maps.EqualFunc(arrays, streamed, slices.Equal), c.gaps)
	}
	_, err := csaSource(t, onlyScores, onlyResult).Encode(t.Context(), t.TempDir(), EncodeOptions{})
	assert.ErrorIs(t, err, ErrNoSamples)
}

func TestConvertInventsNoTarget(t *testing.T) {
	for _, format := range []Format{HCPE, PSV, HCPE3} {
		s := csaSource(t, bare, onlyScores, oneScore, onlyResult)
		for fill, want := range map[Fill][]int16{{}: {4}, {Score: true}: {0, 4, 0, 0}, {Result: true}: {1, 2, 4}, {true, true}: {0, 0, 1, 2, 0, 4, 0, 0}} {
			s.Fill = fill
			data, done := converted(t, s, format)
			var scores []int16
			for _, sample := range samplesOf(t, sourceOf(format, data)) {
				scores = append(scores, sample.Score)
			}
			assert.Equal(t, want, scores, format)
			assert.Equal(t, Gaps{Samples: 8, Kept: int64(len(want)), NoScore: 5, NoResult: 4}, done.Gaps)
		}
	}
}

// loaded returns one array of a whole epoch, or nil if there is none.
func loaded[T int8 | float32](t *testing.T, s *Source, name string) (values []T) {
	l, err := s.Loader(t.Context(), LoaderOptions{Options: Options{Packed: true}, BatchSize: 100})
	require.NoError(t, err)
	defer l.Close()
	for b, err := range l.Epoch(t.Context(), 0) {
		require.NoError(t, err)
		values = append(values, decoded[T](t, b.Bytes(name))...)
	}
	return values
}

func TestSAZ2GamesThatEndedInAnErrorAreNoDraws(t *testing.T) {
	const endedInError = 3
	some := &Source{Inputs: []Input{fileOf(t, "a.saz", changedSAZ2(t, func(number int, g *record.SAZ2Game) {
		if g.Result = 0; number%3 == 0 {
			g.Result = endedInError
		}
	}))}}
	for _, fill := range []Fill{{}, {Result: true}} {
		some.Fill = fill
		results := loaded[int8](t, some, "result")
		require.Len(t, results, map[bool]int{false: 280, true: 420}[fill.Result])
		assert.Equal(t, fill.Result, slices.Contains(results, 0))
		arrays, _ := encoded(t, some)
		assert.Equal(t, results, decoded[int8](t, arrays["result"]))
		data, _ := converted(t, some, HCPE3)
		assert.Len(t, samplesOf(t, sourceOf(HCPE3, data)), len(results))
	}
	stats, err := some.Stats(t.Context())
	require.NoError(t, err)
	assert.Equal(t, [2]int64{0, 140}, [2]int64{stats.Draws, stats.WithoutResult})

	all := &Source{Inputs: []Input{fileOf(t, "a.saz", changedSAZ2(t, func(_ int, g *record.SAZ2Game) { g.Result = endedInError }))}}
	assert.Nil(t, loaded[int8](t, all, "result"))
	assert.Len(t, loaded[float32](t, all, "value"), 420)
	all.Inputs = append(all.Inputs, fileOf(t, "b.hcpe", cases.Bytes("records.hcpe")))
	assert.Len(t, loaded[int8](t, all, "result"), 500)
}

func TestWeightsAreGivenAndZeroIsNoSample(t *testing.T) {
	s := &Source{Inputs: []Input{fileOf(t, "a.saz", changedSAZ2(t, func(_ int, g *record.SAZ2Game) {
		for ply := range g.Positions {
			g.Positions[ply].Weight = []uint16{0, 250, 0, 0, 2000}[ply%5]
		}
	})), fileOf(t, "b.psv", cases.Bytes("records.psv")[:40])}}
	want := append(slices.Repeat([]float32{0.25, 2}, 420/5), 1)
	arrays, _ := encoded(t, s)
	assert.Equal(t, want, decoded[float32](t, arrays["weight"]))
	assert.Equal(t, want, loaded[float32](t, s, "weight"))
	for _, format := range []Format{HCPE, HCPE3} {
		data, done := converted(t, s, format)
		assert.Contains(t, done.Dropped, "weights")
		assert.True(t, slices.EqualFunc(samplesOf(t, s), samplesOf(t, sourceOf(format, data)), func(a, b seen) bool { return a.sfen == b.sfen }))
	}
	s.Inputs = s.Inputs[1:]
	assert.Nil(t, loaded[float32](t, s, "weight"))
}

func TestHCPEFromGamesHasOnlyTheResultInItsByte(t *testing.T) {
	games := usiSource(t, "startpos moves 7g7f 3c3d win", "startpos moves"+strings.Repeat(" 5i5h 5a5b 5h5i 5b5a", 3)+" rep_draw")
	games.Fill.Score = true
	hcpe3, _ := converted(t, games, HCPE3)
	require.Equal(t, record.Declaration, samplesOf(t, sourceOf(HCPE3, hcpe3))[0].Flags)
	saz := changedSAZ2(t, func(_ int, g *record.SAZ2Game) { g.Result, g.Reason = 4, 6 }) // Black declared
	for _, s := range []*Source{games, sourceOf(HCPE3, hcpe3), sourceOf(SAZ2, saz)} {
		data, _ := converted(t, s, HCPE)
		require.EqualValues(t, 1, data[36])
		for r := range slices.Chunk(data, 38) {
			require.LessOrEqual(t, r[36], byte(2))
		}
	}

	flagged := cases.Bytes("records.hcpe")[:38]
	flagged[36] |= byte(record.MoveLimit)
	for _, format := range []Format{HCPE, HCPE3} {
		data, _ := converted(t, sourceOf(HCPE, flagged), format)
		assert.Equal(t, record.MoveLimit, samplesOf(t, sourceOf(format, data))[0].Flags)
	}
}

func TestParseFill(t *testing.T) {
	for text, want := range map[string]Fill{"": {}, "score": {Score: true}, "Result, score": {true, true}} {
		got, err := ParseFill(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := ParseFill("score,value")
	assert.ErrorContains(t, err, `not "value"`)
}
