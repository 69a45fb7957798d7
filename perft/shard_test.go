package perft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func runShards(t *testing.T, text string, depth, count int, opts Options) (sources []Source) {
	t.Helper()
	for i := range count {
		opts.Shard, opts.Threads = Shard{i, count}, 1+i%3
		sources = append(sources, Source{fmt.Sprint(i, ".json"), run(t, text, depth, opts)})
	}
	return sources
}

func TestShardsAddUp(t *testing.T) {
	for text, depths := range map[string][]int{small: {0, 1, 2, 5}, twoKings: {6}, mated: {3}, oneMove: {3}} {
		for _, depth := range depths {
			for _, opts := range []Options{{}, {Divide: true, Stats: true}} {
				want := run(t, text, depth, opts)
				for _, count := range []int{1, 2, 7} {
					sources := runShards(t, text, depth, count, opts)
					slices.Reverse(sources)
					got, err := Merge(sources)
					require.NoError(t, err)
					require.Equal(t, want, got, "%s, depth %d, %d shards", text, depth, count)
				}
			}
		}
	}
}

// The parts are the distinct positions, each weighed by the paths to it.
func TestFrontierMergesExactlyTheTranspositions(t *testing.T) {
	pos, want := position.Start(), map[string]uint64{}
	var walk func(plies int)
	walk = func(plies int) {
		if plies == 0 {
			want[pos.SFEN()]++
			return
		}
		for _, m := range slices.Collect(movegen.Moves(pos, movegen.LegalAll)) {
			pos.Do(m)
			walk(plies - 1)
			pos.Undo()
		}
	}
	walk(3)

	f, err := newFrontier(t.Context(), pos, 5, &Options{Shard: Shard{0, 1}})
	require.NoError(t, err)
	require.Len(t, f.parts(), len(want))
	for i, n := range f.parts() {
		f.visit(pos, i, func() { require.Equal(t, want[pos.SFEN()], n.paths) })
	}
}

func TestEqualKeysAloneMergeNothing(t *testing.T) {
	pos := position.Start()
	moves := sortedMoves(pos, new(movegen.List))
	f := &frontier{levels: [][]node{{{paths: 1}}}, merge: true}
	l := level{frontier: f, root: pos.Clone(), nodes: []node{{paths: 1, move: moves[0]}}, seen: map[uint64]int32{pos.KeyAfter(moves[1]): 0}}
	l.add(pos, node{paths: 2, move: moves[1]})
	l.add(pos, node{paths: 3, move: moves[1]})
	require.Equal(t, []node{{paths: 1, move: moves[0]}, {paths: 5, move: moves[1]}}, l.nodes)
}

// If this fails, stored files have changed their meaning: raise formatVersion.
func TestTheSplitIsFixed(t *testing.T) {
	type split struct {
		plies, parts int
		fingerprint  uint64
	}
	splits := map[string]split{
		twoKings:   {6, 1568, 0x808b9d3c38eb8aaa},
		matsuri:    {2, 28676, 0x2262f93c02f6fc62},
		"startpos": {4, 203803, 0x15de92b697ab9ec6},
	}
	if testing.Short() {
		delete(splits, "startpos")
	}
	backendtest.Each(t, func(t *testing.T) {
		for text, want := range splits {
			f, err := newFrontier(t.Context(), parse(t, text), 10, &Options{Checkpoint: "any", Threads: 1})
			require.NoError(t, err)
			got := split{plies: f.plies(), parts: len(f.parts())}
			for _, n := range slices.Concat(f.levels...) {
				got.fingerprint = got.fingerprint*1_000_003 + n.paths<<40 + uint64(n.parent)<<16 + uint64(n.move)
			}
			require.Equal(t, want, got, text)
		}
	})
}

func TestMergeNamesEveryFault(t *testing.T) {
	all := runShards(t, small, 3, 6, Options{})
	other := func(text string, depth, count int, opts Options) Source {
		return Source{"other.json", runShards(t, text, depth, count, opts)[0].Result}
	}
	changed := func(change func(*Result)) Source {
		s := Source{"changed.json", all[0].Result}
		s.Shard = new(*s.Shard)
		change(&s.Result)
		return s
	}
	for message, first := range map[string]Source{
		"other.json: foreign shard 0/6: it belongs to another position":           other(twoKings, 3, 6, Options{}),
		"other.json: foreign shard 0/6: it belongs to depth 2, not 3":             other(small, 2, 6, Options{}),
		"other.json: foreign shard 0/5: it belongs to a split in 5 shards, not 6": other(small, 3, 5, Options{}),
		"other.json: foreign shard 0/6: it belongs to a run with stats":           other(small, 3, 6, Options{Stats: true}),
		"other.json: foreign shard 0/6: it belongs to a run with divide":          other(small, 3, 6, Options{Divide: true}),
		"1.json: repeated shard 1/6: it is also in again.json":                    {"again.json", all[1].Result},
		"changed.json: it is damaged":                                             changed(func(r *Result) { r.Nodes++ }),
		"changed.json: it is not the result of a shard":                           changed(func(r *Result) { r.Shard = nil }),
		"changed.json: it has version 2":                                          changed(func(r *Result) { r.Shard.Version++ }),
	} {
		got, err := Merge(append([]Source{first}, all[1:]...))
		require.ErrorContains(t, err, message)
		require.ErrorContains(t, err, "missing shards of 6: 0")
		require.Zero(t, got)
	}
	_, err := Merge([]Source{all[1], all[5]})
	require.EqualError(t, err, "missing shards of 6: 0,2-4")
	_, err = Merge(nil)
	require.EqualError(t, err, "there is no shard to merge")
	_, err = Merge(slices.Repeat(all, 10))
	require.ErrorContains(t, err, "... and 34 more")
}

func TestMergeListsEveryMissingShard(t *testing.T) {
	var odd []Source
	var even []string
	for i := 0; i < 100; i += 2 {
		even = append(even, strconv.Itoa(i))
		odd = append(odd, Source{Result: run(t, twoKings, 1, Options{Shard: Shard{i + 1, 100}})})
	}
	_, err := Merge(odd)
	require.EqualError(t, err, "missing shards of 100: "+strings.Join(even, ","))
}

func TestParseShard(t *testing.T) {
	for _, want := range []Shard{{0, 1}, {7, 8}, {999_999, 1_000_000}} {
		got, err := ParseShard(want.String())
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	for _, text := range []string{"", "3", "1/", "/2", "2/2", "-1/2", "0/0", "0/1000001", "1/2/3", "a/b"} {
		_, err := ParseShard(text)
		require.ErrorContains(t, err, "invalid shard", text)
	}
}
