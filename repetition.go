package shogi

import (
	"fmt"
	"slices"
	"strings"
)

// RepetitionState says how a position repeats an earlier one, from the view of
// the player to move.
type RepetitionState uint8

// The repetition states. Each prints as the word beside it.
const (
	RepetitionNone     RepetitionState = iota // rep_none
	RepetitionWin                             // rep_win: the opponent checked on every move
	RepetitionLose                            // rep_lose: the mover checked on every move
	RepetitionDraw                            // rep_draw: sennichite
	RepetitionSuperior                        // rep_sup: the same board with a richer hand
	RepetitionInferior                        // rep_inf: the same board with a poorer hand
)

var repetitionNames = [...]string{"rep_none", "rep_win", "rep_lose", "rep_draw", "rep_sup", "rep_inf"}

// RepetitionStateFromInt returns the state numbered n, from 0 to 5.
func RepetitionStateFromInt(n int) (RepetitionState, error) {
	if n < 0 || n > int(RepetitionInferior) {
		return RepetitionNone, fmt.Errorf("invalid repetition state %d: want 0 to 5", n)
	}
	return RepetitionState(n), nil
}

// ParseRepetitionState reads a word such as "rep_draw".
func ParseRepetitionState(s string) (RepetitionState, error) {
	i := slices.Index(repetitionNames[:], s)
	if i < 0 {
		return RepetitionNone, fmt.Errorf("invalid repetition state %.32q: want one of %s",
			s, strings.Join(repetitionNames[:], ", "))
	}
	return RepetitionState(i), nil
}

// String returns the word that extended USI uses, such as "rep_draw".
func (r RepetitionState) String() string {
	if r > RepetitionInferior {
		return fmt.Sprintf("RepetitionState(%d)", uint8(r))
	}
	return repetitionNames[r]
}
