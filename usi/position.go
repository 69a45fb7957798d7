package usi

import (
	"slices"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// PositionCommand writes pos with its history, which an engine needs to see
// repetitions: "position startpos moves 7g7f 3c3d". USI has no null move, so
// the history starts after the last one. nil stands for the start position.
func PositionCommand(pos *position.Position) string {
	if pos == nil {
		return "position startpos"
	}
	return positionCommand(pos, true)
}

func positionCommand(pos *position.Position, useStartpos bool) string {
	origin := pos.Clone()
	var moves []shogi.Move
	for origin.Ply() > 0 && origin.LastMove().Move() != shogi.NullMove {
		moves = append(moves, origin.LastMove().Move())
		origin.Undo()
	}
	slices.Reverse(moves)
	command := "position startpos"
	if sfen := origin.SFEN(); !useStartpos || sfen != position.Start().SFEN() {
		command = "position sfen " + sfen
	}
	if len(moves) > 0 {
		command += " moves " + joinMoves(moves)
	}
	return command
}

func joinMoves(moves []shogi.Move) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.String()
	}
	return strings.Join(texts, " ")
}

// words is what remains to be read of a line.
type words []string

// next takes a word, and returns "" at the end.
func (w *words) next() string {
	if len(*w) == 0 {
		return ""
	}
	word := (*w)[0]
	*w = (*w)[1:]
	return word
}

// moves takes words for as long as they are ordinary moves.
func (w *words) moves() (moves []shogi.Move) {
	for len(*w) > 0 {
		m, err := shogi.ParseMove((*w)[0])
		if err != nil || m.IsSpecial() {
			break
		}
		moves = append(moves, m)
		w.next()
	}
	return moves
}

// oneLine keeps text from ending its line, and so from being read as a command.
func oneLine(text string) string { return lineEnds.Replace(text) }

var lineEnds = strings.NewReplacer("\r", " ", "\n", " ")
