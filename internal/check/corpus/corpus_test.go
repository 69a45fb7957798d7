package corpus_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func TestPositionsAreThoseWithKnownCounts(t *testing.T) {
	published := map[string]string{}
	for _, row := range cases.Table("published.tsv") {
		published[row.Get("name")] = row.Get("sfen")
	}
	assert.Equal(t, published["start"], corpus.Start)
	assert.Equal(t, published["matsuri"], corpus.Matsuri)
	assert.Equal(t, published["max-moves"], corpus.MaxMoves)

	var counted []string
	for _, row := range cases.Table("perft.tsv")[:1000] {
		counted = append(counted, row.Get("sfen"))
	}
	assert.Equal(t, counted, corpus.Game())
}
