package kifu

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// usiLike matches the start of a position command, or moves or a board anywhere.
var usiLike = regexp.MustCompile(`^\s*(position\s+s|sfen\s+\S+/|startpos\b)|moves\s+[1-9A-Z][a-i*][1-9]|(/[1-9+plnsgbrkPLNSGBRK]+){7}`)

// readUSI reads the next line that is not blank or a comment.
func readUSI(b *builder) {
	for text, ok := b.in.next(); ok; text, ok = b.in.next() {
		if text = trim(text); text == "" || text[0] == '#' {
			continue
		}
		for _, tail := range [...]string{" #", "\t#"} {
			text, _, _ = strings.Cut(text, tail)
		}
		// What follows a semicolon is a note or the counts of a perft suite, unless it is more of a game.
		if before, after, found := strings.Cut(text, ";"); found && !usiLike.MatchString(after) && !usiLike.MatchString("moves "+after) {
			text = before
		}
		b.begin()
		if b.fail(b.usiGame(trim(text))); b.err != nil {
			b.looksLikeGame = usiLike.MatchString(text) || b.refuseOtherFormat(text)
		}
		return
	}
}

// csaLike matches a line that begins with a move, a rank or the even position of CSA.
var csaLike = regexp.MustCompile(`^([+-]\d{4}[A-Z]{2}|P[1-9]( ?\*|[+-][A-Z]{2})|PI$)`)

// refuseOtherFormat reports whether text is plainly part of a game in another format,
// which people save as .txt too. All up to the next line of USI is then one bad game.
func (b *builder) refuseOtherFormat(text string) bool {
	l, name := classify(text), "KIF or KI2"
	_, _, isMove := cutJapaneseMove(l.value)
	switch {
	case csaLike.MatchString(text):
		name = "CSA"
	case jkfLike.MatchString(text):
		name = "JKF"
	case isMove && (l.kind == numberedMove || l.kind == markedMoves):
	case l.kind == rankLine && new(bod).rank(l.value) == nil:
	case l.kind != handicapLine && l.kind != handLine && l.kind != columnTitles:
		return false
	}
	b.err.Err = fmt.Errorf("this is %s, not USI: give the file that format's extension", name)
	for text, ok := b.in.next(); ok; text, ok = b.in.next() {
		if usiLike.MatchString(text) {
			b.in.unread(text)
			break
		}
	}
	return true
}

// usiGame reads a position command. An illegal last move is a foul only if a word
// after it ends the game: in a list of positions it is a typo.
func (b *builder) usiGame(text string) error {
	// Parse allows too many separators to cut the last word off here. If it takes
	// the line, these letters can only be that word.
	end := slices.IndexFunc(usiWords, func(e endWord) bool { return strings.HasSuffix(text, e.word) })
	pos, err := position.Parse(text)
	illegal, fouled := errors.AsType[*position.IllegalMoveError](err)
	if fouled && end >= 0 {
		legal, isLast := strings.CutSuffix(trim(strings.TrimSuffix(text, usiWords[end].word)), illegal.Move.String())
		before, _ := position.Parse(legal) // nil if an earlier move is the illegal one
		if m := illegal.Move; isLast && before != nil && (m.IsDrop() || before.Side(before.Turn()).Has(m.From())) {
			pos, err = before, nil
		}
	}
	if err != nil {
		return err
	}
	b.pos.CopyFrom(pos)
	for _, m := range pos.History() {
		b.add(m)
		pos.Undo()
	}
	if b.started, b.game.Start = true, pos; fouled {
		b.add(illegal.Move).Foul, b.foul = true, foul{cause: &ParseError{b.in.number, illegal}}
	}
	if end >= 0 {
		b.end(usiWords[end].verdict)
	}
	return nil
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
