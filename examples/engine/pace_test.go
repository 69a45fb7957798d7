package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi"
)

func TestPaceSpendsTimeOnDoubt(t *testing.T) {
	// after is the factor after an iteration that chose move 1 with a score of 0.
	after := func(move shogi.Move, score int, percentOfNodes uint64) float64 {
		var p pace
		p.update([]rootMove{{line: []shogi.Move{1}}, {}}, 1)
		return p.update([]rootMove{{line: []shogi.Move{move}, score: score, nodes: percentOfNodes}, {}}, 100)
	}
	usual := after(1, 0, 60)
	assert.Greater(t, after(2, 0, 60), usual, "the move changed")
	assert.Greater(t, after(1, -200, 60), usual, "the score fell")
	assert.Less(t, after(1, 0, 99), usual, "no other move came close")
	assert.Zero(t, new(pace).update([]rootMove{{line: []shogi.Move{1}}}, 1), "there is no choice")
}
