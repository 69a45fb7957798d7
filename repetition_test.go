package shogi

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRepetitionState(t *testing.T) {
	assert.Zero(t, RepetitionNone)
	for state, word := range map[RepetitionState]string{
		RepetitionNone: "rep_none", RepetitionWin: "rep_win", RepetitionLose: "rep_lose",
		RepetitionDraw: "rep_draw", RepetitionSuperior: "rep_sup", RepetitionInferior: "rep_inf",
	} {
		assert.Equal(t, word, state.String())
		assert.Equal(t, state, must(ParseRepetitionState(word)))
	}
	assert.Equal(t, "RepetitionState(6)", RepetitionState(6).String())
	checkFromInt(t, RepetitionStateFromInt, between(0, 5))
	checkRefused(t, ParseRepetitionState, "", "draw")
}
