package movegen_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
)

func TestModesTable(t *testing.T) {
	rows := cases.Sample(cases.Table("modes.tsv"), 2000)
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range rows {
			pos := parse(t, row.Get("sfen"))
			for mode := movegen.Legal; mode <= movegen.QuietChecksAll; mode++ {
				require.Equal(t, row.Get(mode.String()), cases.Digest(generate(pos, mode)), "%v %v", mode, pos)
			}
		}
	})
}

func TestRulesTable(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range cases.Table("rules.tsv") {
			pos, want := parse(t, row.Get("sfen")), row.Int("legal_all")
			require.Len(t, generate(pos, movegen.LegalAll), want, row.Get("point"))
			require.Equal(t, want, movegen.Count(pos, movegen.LegalAll), row.Get("point"))
			require.Equal(t, want == 0, movegen.IsMated(pos), row.Get("point"))
		}
	})
}

func TestFactsTable(t *testing.T) {
	names := func(b bitboard.Bitboard) (list []string) {
		for sq := range b.Squares() {
			list = append(list, sq.String())
		}
		return list
	}
	rows := cases.Sample(cases.Table("facts.tsv"), 2000)
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range rows {
			pos := parse(t, row.Get("sfen"))
			require.ElementsMatch(t, row.List("checkers"), names(pos.Checkers()), pos)
			require.ElementsMatch(t, row.List("pinned"), names(pos.Pinned(pos.Turn())), pos)

			var list movegen.List32
			var sum uint64
			movegen.Generate32(pos, movegen.LegalAll, &list)
			for _, m := range list.Moves() {
				sum += uint64(m)
			}
			require.Equal(t, row.Uint64("move32_sum"), sum, pos)

			var mates []string
			for m := range movegen.Moves(pos, movegen.LegalChecksAll) {
				if pos.Do(m); movegen.IsMated(pos) {
					mates = append(mates, m.String())
				}
				pos.Undo()
			}
			require.ElementsMatch(t, row.List("mates_in_one"), mates, pos)
			mate, found := movegen.MateInOne(pos)
			require.Equal(t, len(mates) > 0, found, pos)
			require.Equal(t, found, slices.Contains(mates, mate.String()), pos)
		}
	})
}
