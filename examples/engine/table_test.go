package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi"
)

func TestAnEntryKeepsItsFields(t *testing.T) {
	table := newTable(1)
	table.age = ages - 1
	table.store(7, newEntry(0xfedc, -mateScore, noScore, maxPly+1, upper, true))
	e := table.probe(7)
	assert.Equal(t, []any{shogi.Move(0xfedc), -mateScore, noScore, maxPly + 1, upper, true, ages - 1},
		[]any{e.move(), e.score(), e.eval(), e.depth(), e.bound(), e.onPV(), e.age()})
	assert.Equal(t, unknown, table.probe(8))
	assert.Equal(t, unknown, table.probe(0), "the tag of an empty place")
}

func TestWhatTheTableKeeps(t *testing.T) {
	table := newTable(1)
	store := func(key uint64, depth int) { table.store(key, newEntry(shogi.NoMove, 0, 0, depth, lower, false)) }
	depths := func() (depths []int) { // small keys share a cluster
		for key := range uint64(5) {
			depths = append(depths, table.probe(key+1).depth())
		}
		return depths
	}
	table.store(1, newEntry(77, 0, 0, 9, lower, false))
	store(2, 3)
	store(3, 5)
	store(4, 1)
	assert.Equal(t, []int{9, noDepth, 5, 1, noDepth}, depths(), "the shallowest goes")
	store(1, 2)
	assert.Equal(t, 9, table.probe(1).depth(), "a much deeper result stays")

	table.age += 2
	store(4, 0)
	store(5, 0)
	store(1, 2)
	assert.Equal(t, []int{2, noDepth, noDepth, 0, 0}, depths(), "old results go")
	assert.Equal(t, shogi.Move(77), table.probe(1).move(), "a result without a move keeps the old one")
}

func TestTheTableCountsMatesFromTheEntry(t *testing.T) {
	assert.Equal(t, mateIn(9), shiftMate(shiftMate(mateIn(5), 2), -6))
	assert.Equal(t, matedIn(9), shiftMate(shiftMate(matedIn(5), 2), -6))
	for _, score := range []int{noScore, -cycleWin, 0, maxEval} {
		assert.Equal(t, score, shiftMate(score, -6))
	}
}
