package kifu

import (
	"slices"
	"strings"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// readUSI reads the next line that is not blank or a comment.
func readUSI(b *builder) {
	for text, ok := b.in.next(); ok; text, ok = b.in.next() {
		if text = trim(text); text == "" || text[0] == '#' {
			continue
		}
		for _, tail := range [...]string{" #", "\t#", ";"} { // a comment, or the counts of a perft suite
			text, _, _ = strings.Cut(text, tail)
		}
		b.begin()
		pos, err := position.Parse(text)
		if err != nil {
			b.fail(err)
			return
		}
		b.pos.CopyFrom(pos)
		for _, m := range pos.History() {
			b.add(m)
			pos.Undo()
		}
		b.started, b.game.Start = true, pos
		// Parse has taken the line, so these letters can only be its last word. It
		// allows too many separators to cut that word off here.
		text = trim(text)
		if i := slices.IndexFunc(usiWords, func(e endWord) bool { return strings.HasSuffix(text, e.word) }); i >= 0 {
			b.end(usiWords[i].verdict)
		}
		return
	}
}

func (e *encoder) usi() error {
	if e.game.Players != [2]game.Player{} || len(e.game.Headers) > 0 {
		e.drop("players and headers")
	}
	if e.pos.Setup() == *evenGame {
		e.add("position startpos")
	} else {
		e.add("position sfen ", e.pos.SFEN())
	}
	separator := " moves "
	e.dropNotes(&e.game.Root)
	err := e.mainLine(func(n *game.Node) {
		if e.dropNotes(n); n.IsPlayed() {
			e.add(separator, n.Move.String())
			separator = " "
		} else if n.Foul {
			e.drop("fouls")
		} else if word, read := wordFor(n, e.pos, usiWords); read == n.Outcome {
			e.add(separator, word.word)
		} else if new(game.Referee).Outcome(e.pos) != n.Outcome { // a mate needs no word
			if e.drop(droppedEndings); read.Winner == n.Outcome.Winner && read.Winner != game.UnknownWinner {
				e.add(separator, word.word)
			}
		}
	})
	e.add("\n")
	return err
}

func (e *encoder) dropNotes(n *game.Node) {
	if n.HasTime {
		e.drop(droppedTimes)
	}
	if n.HasScore {
		e.drop("scores")
	}
	if len(n.Comments) > 0 {
		e.drop("comments")
	}
}
