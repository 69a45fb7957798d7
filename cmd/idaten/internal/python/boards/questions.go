package boards

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/diagram"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/mate"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// encode fills the slot that the number names with a row for each board.
func (s *server) encode(c *call) error {
	if s.batch == nil {
		return errMalformed
	}
	slot, err := s.memory.Slot(c.number, s.slotSize)
	if err != nil {
		return err
	} else if err := s.batch.Start(slot); err != nil {
		return err
	}
	for _, b := range c.boards {
		if err := s.batch.Add(&s.boards[b], nil, false); err != nil {
			return err
		}
	}
	s.batch.Finish()
	return nil
}

func (s *server) appendInt16(n int) { s.reply = order.AppendUint16(s.reply, uint16(n)) }

// legalLabels answers with each board's number of legal moves, and then with all their labels, as int16.
func (s *server) legalLabels(c *call) error {
	counts := len(s.reply)
	s.reply = append(s.reply, make([]byte, 2*len(c.boards))...)
	var list movegen.List
	for i, b := range c.boards {
		pos := &s.boards[b]
		movegen.Generate(pos, movegen.LegalAll, &list)
		order.PutUint16(s.reply[counts+2*i:], uint16(len(list.Moves())))
		for _, m := range list.Moves() {
			s.appendInt16(s.options.Label(m, pos.Turn()))
		}
	}
	return nil
}

// lines answers with a line for each board, which write appends.
func (s *server) lines(c *call, write func(*position.Position)) error {
	for _, b := range c.boards {
		write(&s.boards[b])
		s.reply = append(s.reply, '\n')
	}
	return nil
}

// legalMoves answers in the order of legalLabels, with a line for each board.
func (s *server) legalMoves(c *call) error { return s.lines(c, s.appendLegalMoves) }

func (s *server) appendLegalMoves(pos *position.Position) {
	var list movegen.List
	movegen.Generate(pos, movegen.LegalAll, &list)
	s.appendMoves(list.Moves())
}

// moveTexts remembers each move's USI text, since making it costs more than finding the move.
// As an array, its 1 MiB of pointers would slow every command's garbage collection.
var moveTexts []string

// appendMoves puts a space before each move.
func (s *server) appendMoves(moves []shogi.Move) {
	if moveTexts == nil {
		moveTexts = make([]string, 1<<16)
	}
	for _, m := range moves {
		if moveTexts[m] == "" {
			moveTexts[m] = " " + m.String()
		}
		s.reply = append(s.reply, moveTexts[m]...)
	}
}

func (s *server) sfens(c *call) error {
	return s.lines(c, func(pos *position.Position) { s.reply = append(s.reply, pos.SFEN()...) })
}

// histories answers with a line "sfen START moves ..." for each board.
func (s *server) histories(c *call) error {
	var start position.Position
	return s.lines(c, func(pos *position.Position) {
		start.CopyFrom(pos)
		rewind(&start, 0)
		s.reply = append(s.reply, "sfen "+start.SFEN()+movesWord...)
		s.appendMoves(pos.History())
	})
}

// facts answers, for each board, with its key as a uint64, its number of moves as
// an int32, and a byte each for the turn and for whether the mover is in check.
func (s *server) facts(c *call) error {
	for _, b := range c.boards {
		pos := &s.boards[b]
		s.reply = order.AppendUint32(order.AppendUint64(s.reply, pos.Key()), uint32(pos.Ply()))
		s.reply = append(s.reply, byte(pos.Turn()), 0)
		if pos.InCheck() {
			s.reply[len(s.reply)-1] = 1
		}
	}
	return nil
}

var emptyBoard position.Position

// judge gives the outcome under the rules. A declaration that would only draw is not made.
func (s *server) judge(pos *position.Position) game.Outcome {
	// The referee must forget the last board, or it could take this one for that game's next position.
	s.referee.Outcome(&emptyBoard)
	outcome := s.referee.Outcome(pos)
	if !outcome.IsOver() && s.declares && pos.CanDeclare(s.referee.Rules.Declaration) {
		return s.referee.Declare(pos)
	}
	return outcome
}

// outcomes answers with three bytes for each board: the game.Ending, the game.Winner and the turn.
func (s *server) outcomes(c *call) error {
	for _, b := range c.boards {
		outcome := s.judge(&s.boards[b])
		s.reply = append(s.reply, byte(outcome.Ending), byte(outcome.Winner), byte(s.boards[b].Turn()))
	}
	return nil
}

// mates looks for a mate within the number of plies. It answers with two int16 for
// each board: the label of the first move and the length, or noLabel and 0.
func (s *server) mates(c *call) error {
	ctx, done := s.whileWanted()
	defer done()
	for _, b := range c.boards {
		if err := ctx.Err(); err != nil {
			return err
		}
		first, length := mate.Within(&s.boards[b], c.number)
		s.appendInt16(s.options.Label(first, s.boards[b].Turn()))
		s.appendInt16(length)
	}
	return nil
}

// draw answers with a picture of each board: text if the number is 0, and otherwise SVG.
func (s *server) draw(c *call) error {
	for _, b := range c.boards {
		if c.number == 0 {
			s.reply = append(s.reply, diagram.Kanji(&s.boards[b])...)
		} else {
			s.reply = append(s.reply, diagram.SVG(&s.boards[b], diagram.SVGOptions{})...)
		}
	}
	return nil
}
