package kifu

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// verdict is what a word such as 投了 or %TORYO says. Most words name the winner
// only by whose turn it is.
type verdict struct {
	ending game.Ending
	winner victor
	note   string // the word itself, kept as a comment, if no Ending means it
}

type victor uint8

// The first four have the values of game.Winner.
const (
	unstated victor = iota
	blackWins
	whiteWins
	drawn
	moverWins
	moverLoses
)

// noMate marks a problem's line that fails. It is no ending of a game.
const noMate = "不詰"

type endWord struct {
	word string
	verdict
}

// In each table, the first word that says an outcome is the one that is written.
var (
	kifWords = []endWord{
		{"投了", verdict{game.Resignation, moverLoses, ""}},
		{"中断", verdict{game.Interrupted, unstated, ""}},
		{"詰み", verdict{game.Mate, moverLoses, ""}},
		{"千日手", verdict{game.Repetition, drawn, ""}},
		{"持将棋", verdict{game.Impasse, drawn, ""}},
		{"切れ負け", verdict{game.Timeout, moverLoses, ""}},
		{"反則勝ち", verdict{game.Foul, moverWins, ""}},
		{"反則負け", verdict{game.Foul, moverLoses, ""}},
		{"入玉勝ち", verdict{game.Declaration, moverWins, ""}},
		{"不戦勝", verdict{game.UnknownEnding, moverWins, ""}},
		{"不戦敗", verdict{game.UnknownEnding, moverLoses, ""}},
		{noMate, verdict{note: noMate}},
	}
	// otherKIFWords are not in Kakinoki's specification. They are read, never written.
	otherKIFWords = []endWord{
		{"詰", verdict{game.Mate, moverLoses, ""}},
		{"封じ手", verdict{game.Interrupted, unstated, "封じ手"}},
		{"時間切れ", verdict{game.Timeout, moverLoses, ""}},
		{"Time-up", verdict{game.Timeout, moverLoses, ""}},
		{"宣言勝ち", verdict{game.Declaration, moverWins, ""}},
		{"入玉宣言", verdict{game.Declaration, moverWins, ""}},
		{"トライ", verdict{game.Try, moverLoses, ""}},
		{"最大手数", verdict{game.MoveLimit, drawn, ""}},
		{"引き分け", verdict{game.UnknownEnding, drawn, ""}},
		{"引分け", verdict{game.UnknownEnding, drawn, ""}},
		{"接続切れ", verdict{game.Interrupted, unstated, ""}},
		{"切断", verdict{game.Interrupted, unstated, ""}},
	}
	// csaWords serve JKF too.
	csaWords = []endWord{
		{"TORYO", verdict{game.Resignation, moverLoses, ""}},
		{"CHUDAN", verdict{game.Interrupted, unstated, ""}},
		{"TSUMI", verdict{game.Mate, moverLoses, ""}},
		{"SENNICHITE", verdict{game.Repetition, drawn, ""}},
		{"JISHOGI", verdict{game.Impasse, drawn, ""}},
		{"MAX_MOVES", verdict{game.MoveLimit, drawn, ""}},
		{"TIME_UP", verdict{game.Timeout, moverLoses, ""}},
		{"+ILLEGAL_ACTION", verdict{game.Foul, whiteWins, ""}},
		{"-ILLEGAL_ACTION", verdict{game.Foul, blackWins, ""}},
		{"ILLEGAL_MOVE", verdict{game.Foul, moverLoses, ""}},
		{"KACHI", verdict{game.Declaration, moverWins, ""}},
		{"HIKIWAKE", verdict{game.UnknownEnding, drawn, ""}},
		{"FUZUMI", verdict{note: noMate}},
		{"OUTE_SENNICHITE", verdict{game.Repetition, unstated, ""}},
		{"ERROR", verdict{game.Interrupted, unstated, "ERROR"}},
		{"MATTA", verdict{game.Interrupted, unstated, "待った"}},
	}
	// serverWords are what servers send after a #, besides some of csaWords. WIN and
	// LOSE are said to one player, and a record does not tell to which.
	serverWords = []endWord{
		{"RESIGN", verdict{game.Resignation, moverLoses, ""}},
		{"SENTE_WIN", verdict{winner: blackWins}}, {"GOTE_WIN", verdict{winner: whiteWins}}, {"DRAW", verdict{winner: drawn}},
		{word: "WIN"}, {word: "LOSE"}, {word: "CENSORED"},
	}
	// In usiWords, rep_draw comes before the word that it ends in.
	usiWords = []endWord{
		{"resign", verdict{game.Resignation, moverLoses, ""}},
		{"break", verdict{game.Interrupted, unstated, ""}},
		{"rep_draw", verdict{game.Repetition, drawn, ""}},
		{"timeout", verdict{game.Timeout, moverLoses, ""}},
		{"win", verdict{game.Declaration, moverWins, ""}},
		{"draw", verdict{game.UnknownEnding, drawn, ""}},
	}
)

func lookUp(word string, tables ...[]endWord) (verdict, bool) {
	for _, table := range tables {
		if i := slices.IndexFunc(table, func(e endWord) bool { return e.word == word }); i >= 0 {
			return table[i].verdict, true
		}
	}
	return verdict{}, false
}

// stated is v with its winner named.
func (v verdict) stated(mover shogi.Color) game.Outcome {
	switch v.winner {
	case moverWins:
		return game.Outcome{Ending: v.ending, Winner: game.WonBy(mover)}
	case moverLoses:
		return game.Outcome{Ending: v.ending, Winner: game.WonBy(mover.Opponent())}
	}
	return game.Outcome{Ending: v.ending, Winner: game.Winner(v.winner)}
}

// outcome is what v means at pos. No format has a word for perpetual check, and
// CSA's word for a drawn declaration is used for any draw, so the board decides.
func (v verdict) outcome(pos *position.Position) game.Outcome {
	o := v.stated(pos.Turn())
	if o == (game.Outcome{Winner: game.Draw}) && pos.Declaration(position.Points24Handicap) == position.DeclarationDraws {
		o.Ending = game.Declaration
	}
	if o.Ending == game.Repetition || o.Ending == game.Foul {
		if winner, ok := perpetualCheck(pos); ok && (o.Ending == game.Repetition || o.Winner == winner) {
			return game.Outcome{Ending: game.PerpetualCheck, Winner: winner}
		}
	}
	return o
}

func perpetualCheck(pos *position.Position) (game.Winner, bool) {
	// Repetition reads the whole history, which for each of many variations of a
	// very long line would take too long. The last cycle rules nearly all out.
	const longestCycle = 200
	if recent := pos.RepetitionWithin(longestCycle); recent == shogi.RepetitionWin || recent == shogi.RepetitionLose {
		switch pos.Repetition() {
		case shogi.RepetitionWin:
			return game.WonBy(pos.Turn()), true
		case shogi.RepetitionLose:
			return game.WonBy(pos.Turn().Opponent()), true
		}
	}
	return game.UnknownWinner, false
}

// orResignation takes a bare "Black won" for what it means in a KI2 file.
func (v verdict) orResignation() verdict {
	if v.ending == game.UnknownEnding && (v.winner == blackWins || v.winner == whiteWins) {
		v.ending = game.Resignation
	}
	return v
}

// refine corrects what a line's last word said by the summary v that follows it.
func (v verdict) refine(o game.Outcome, pos *position.Position) game.Outcome {
	summary := v.outcome(pos)
	switch {
	case summary.Winner == game.UnknownWinner || o.Ending == game.Mate:
		return o
	case summary.Ending == game.UnknownEnding && (summary.Winner == game.Draw) == (o.Winner == game.Draw):
		summary.Ending = o.Ending
	}
	return summary
}

// wordFor returns the word of a table that comes nearest to saying end's outcome
// at pos, and what a reader will take it for. The winner matters most.
func wordFor(end *game.Node, pos *position.Position, table []endWord) (best endWord, read game.Outcome) {
	want, most := end.Outcome, -1
	for _, e := range table {
		if e.note != "" {
			if !want.IsOver() && len(end.Comments) > 0 && end.Comments[0] == e.note && e.note == noMate {
				return e, want
			}
			continue
		}
		got := e.outcome(pos)
		likeness := 0
		switch {
		case got.Winner == want.Winner && (got.Winner != game.UnknownWinner || got.Ending == game.Interrupted):
			likeness = 4
		case got.Ending == game.Interrupted:
			likeness = 3 // better no winner than the wrong one
		}
		if got.Ending == want.Ending || want.Ending == game.PerpetualCheck && e.ending == game.Foul {
			likeness += 2
		} else if got == (game.Outcome{Winner: game.Draw}) {
			likeness++
		}
		if e.ending == game.Repetition && want.Ending != game.Repetition {
			likeness-- // others would read a draw by repetition, which it was not
		}
		if likeness > most {
			best, read, most = e, got, likeness
		}
	}
	return best, read
}
