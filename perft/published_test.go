package perft

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

var (
	long = flag.Bool("long", false, "check every expected count under 10^10 nodes on each back end")
	deep = flag.Bool("deep", false, "check every published count, with a hash table of 2 GB")
)

// nodeLimit is the size of the counts to check, given the limit by default.
func nodeLimit(usual uint64) uint64 {
	switch {
	case *long:
		return 1e10
	case testing.Short():
		return usual / 100
	}
	return usual
}

func TestCorpus(t *testing.T) {
	rows := cases.Table("perft.tsv")
	if !*long {
		rows = cases.Sample(rows, 30)
	}
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range rows {
			for depth := 1; depth <= 3; depth++ {
				want := row.Uint64(fmt.Sprint("depth", depth))
				for _, leaves := range []Leaves{Count, List} {
					if want < nodeLimit(1e8) {
						require.Equal(t, want, run(t, row.Get("sfen"), depth, Options{Leaves: leaves}).Nodes, row.Get("sfen"))
					}
				}
			}
		}
	})
}

func TestRules(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range cases.Table("rules.tsv") {
			for _, leaves := range []Leaves{Count, List, Play} {
				require.Equal(t, row.Uint64("legal_all"), run(t, row.Get("sfen"), 1, Options{Leaves: leaves}).Nodes, row.Get("point"))
			}
		}
	})
}

// publishedPosition also builds "corner", which the parser refuses for its third
// rook and bishop: those two go straight into Black's hand.
func publishedPosition(t *testing.T, name string, sfens map[string]string) *position.Position {
	if name != "corner" {
		return parse(t, sfens[name])
	}
	pos := parse(t, strings.Replace(sfens[name], " b RB", " b ", 1))
	board.Of(pos).Hands[shogi.Black] += board.HandUnit[shogi.Rook] + board.HandUnit[shogi.Bishop]
	require.Equal(t, sfens[name], pos.SFEN())
	return pos
}

// checkPublished checks the rows under limit of published.tsv or, with
// opts.Stats, of published-stats.tsv.
func checkPublished(t *testing.T, limit uint64, opts Options) {
	rows, sfens := cases.Table("published.tsv"), map[string]string{}
	for _, row := range rows {
		sfens[row.Get("name")] = row.Get("sfen")
	}
	if opts.Stats {
		rows = cases.Table("published-stats.tsv")
	}
	for _, row := range rows {
		want := Counts{Nodes: row.Uint64("nodes")}
		if want.Nodes >= limit {
			continue
		}
		if opts.Stats {
			want = Counts{want.Nodes, row.Uint64("captures"), row.Uint64("promotions"), row.Uint64("checks"), row.Uint64("mates")}
		}
		t.Run(row.Get("name")+"/"+row.Get("depth"), func(t *testing.T) {
			got, err := runChecked(t.Context(), publishedPosition(t, row.Get("name"), sfens), row.Int("depth"), opts)
			require.NoError(t, err)
			require.Equal(t, want, got.Counts)
		})
	}
}

func TestPublished(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) { checkPublished(t, nodeLimit(6e7), Options{}) })
}

func TestPublishedStats(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) { checkPublished(t, nodeLimit(6e7), Options{Stats: true}) })
}

// The smallest table is far too small for these, so entries are replaced all the time.
func TestPublishedWithTheSmallestTable(t *testing.T) {
	checkPublished(t, nodeLimit(6e8), Options{Table: newTable(t, 1, 1), Threads: 4})
	checkPublished(t, nodeLimit(6e7), Options{Table: newTable(t, 1, 2), Threads: 4, Stats: true})
}

func TestPublishedDeep(t *testing.T) {
	if !*deep {
		t.Skip("needs -deep")
	}
	table := newTable(t, min(2048, maxMebibytes), 0)
	t.Run("nodes", func(t *testing.T) { checkPublished(t, 1<<63, Options{Table: table}) })
	t.Run("stats", func(t *testing.T) { checkPublished(t, 1<<63, Options{Table: table, Stats: true}) })
}
