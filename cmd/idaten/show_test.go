package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

// showSample has a check, a pin, promoted pieces and both hands.
const showSample = "8k/9/7+R1/4r4/8+b/9/9/4G4/4K4 b G2Pn 7"

func showSampleKey(t *testing.T) string {
	t.Helper()
	pos, err := position.Parse(showSample)
	require.NoError(t, err)
	return fmt.Sprintf("%016x", pos.Key())
}

func TestShowDrawsTheBoard(t *testing.T) {
	assert.Equal(t, `white hand: n
  9  8  7  6  5  4  3  2  1
  .  .  .  .  .  .  .  .  k  a
  .  .  .  .  .  .  .  .  .  b
  .  .  .  .  .  .  . +R  .  c
  .  .  .  .  r  .  .  .  .  d
  .  .  .  .  .  .  .  . +b  e
  .  .  .  .  .  .  .  .  .  f
  .  .  .  .  .  .  .  .  .  g
  .  .  .  .  G  .  .  .  .  h
  .  .  .  .  K  .  .  .  .  i
black hand: G 2P
black to move

sfen: `+showSample+`
key: `+showSampleKey(t)+`
checkers: 1e
pinned: 5h
repetition: rep_none
mate_in_one: -
declaration27: false
declaration24: false
declaration: lose
declaration_points: 8
ending: -
winner: -
`, idaten(t, "show", showSample).ok(t))
}

func TestShowAsJSON(t *testing.T) {
	assert.JSONEq(t, `{"sfen": "`+showSample+`", "key": "`+showSampleKey(t)+`", "checkers": ["1e"], "pinned": ["5h"],
		"repetition": "rep_none", "mate_in_one": null, "declaration27": false, "declaration24": false,
		"declaration": "lose", "declaration_points": 8, "ending": null, "winner": null}`,
		idaten(t, "show", "--json", showSample).ok(t))
	assert.Contains(t, idaten(t, "show", "--json").ok(t), `"checkers":[],"pinned":[]`)
}

func TestShowAnswersALineWithALine(t *testing.T) {
	out := idatenWithInput(t, "8k/9/8P/9/9/9/9/9/9 b G 1\n", "show", "--file", "-").ok(t)
	assert.Equal(t, 1, strings.Count(out, "\n"))
	assert.Contains(t, out, "\tmate_in_one: G*1b\t")
}

func TestShowFacts(t *testing.T) {
	rows := cases.Sample(cases.Table("facts.tsv"), 1000)
	for i, a := range answerColumn[showAnswer](t, rows, "sfen", "show") {
		require.ElementsMatch(t, rows[i].List("checkers"), a.Checkers, a.SFEN)
		require.ElementsMatch(t, rows[i].List("pinned"), a.Pinned, a.SFEN)
		if a.MateInOne == nil {
			require.Empty(t, rows[i].List("mates_in_one"), a.SFEN)
		} else {
			require.Contains(t, rows[i].List("mates_in_one"), *a.MateInOne, a.SFEN)
		}
	}
}

func TestShowRepetition(t *testing.T) {
	rows := cases.Table("repetition.tsv")
	for i, a := range answerColumn[showAnswer](t, rows, "position", "show") {
		assert.Equal(t, rows[i].Get("repetition"), a.Repetition, rows[i].Get("position"))
	}
}

func TestShowDeclaration(t *testing.T) {
	rows := cases.Table("declaration.tsv")
	for i, a := range answerColumn[showAnswer](t, rows, "sfen", "show") {
		assert.Equal(t, rows[i].Int("point27") == 1, a.Declaration27, a.SFEN)
		assert.Equal(t, rows[i].Int("point24") == 1, a.Declaration24, a.SFEN)
	}
}

func TestShowReadsWhatPeoplePaste(t *testing.T) {
	for _, row := range cases.Table("inputs.tsv") {
		input, want := row.Get("input"), row.Get("result")
		for _, words := range [][]string{{input}, strings.Fields(input)} {
			out := idaten(t, append([]string{"show", "--json"}, words...)...)
			if !strings.HasPrefix(want, "error: ") {
				assert.Equal(t, want, decodeLines[showAnswer](t, out.ok(t))[0].SFEN)
				continue
			}
			_, err := position.Parse(input)
			require.Error(t, err)
			out.fails(t, statusFailure, err.Error())
			assert.Equal(t, []badInput{{Error: err.Error()}}, decodeLines[badInput](t, out.stdout))
		}
	}
}
