package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/cases"
)

func TestTheBuiltInEvaluationIsFromTheMoversView(t *testing.T) {
	assert.Zero(t, builtIn{}.Evaluate(parse(t, "startpos")))
	assert.Equal(t, -110, builtIn{}.Evaluate(parse(t, "4k4/9/9/9/9/9/9/9/4K4 w P 1")))
	for _, sfen := range cases.Sample(corpus.Game(), 50) {
		pos := parse(t, sfen)
		assert.Equal(t, builtIn{}.Evaluate(pos), builtIn{}.Evaluate(pos.FlipSide()), sfen)
	}
}
