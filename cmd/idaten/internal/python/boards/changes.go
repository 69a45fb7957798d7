package boards

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cmd/idaten/internal/python/shared"
	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// settings are the options of Boards.
type settings struct {
	shared.Form
	MaxMoves    int     `json:"max_moves"`
	Declaration *string `json:"declaration"` // nil if nobody declares
	// SlotSize is that of the shared memory's slots, or 0 for that of the batch.
	SlotSize int `json:"slot_size"`
}

// configure takes settings, and the number of boards. It answers with the layout of their arrays.
func (s *server) configure(c *call) error {
	var set settings
	if err := json.Unmarshal(c.data, &set); err != nil {
		return err
	}
	options, err := set.Options()
	if err != nil {
		return err
	}
	batch, err := dataset.NewBatch(options, c.number)
	if err != nil {
		return err
	} else if c.number < 0 {
		return errMalformed
	}
	rules := game.Rules{MaxMoves: set.MaxMoves}
	if set.Declaration != nil {
		if rules.Declaration, err = position.ParseDeclarationRule(*set.Declaration); err != nil {
			return err
		}
	}
	s.options, s.referee.Rules, s.declares = options, rules, set.Declaration != nil && rules.Declaration != position.TryRule
	s.batch, s.slotSize = batch, max(set.SlotSize, batch.Size())
	s.boards, s.all, s.visited = make([]position.Position, c.number), make([]int32, c.number), nil
	for i := range s.all {
		s.all[i] = int32(i)
	}
	return s.appendJSON(shared.LayoutOf(s.batch))
}

// reset takes a JSON list of position texts, one for each board. The number is
// the index of the first in messages, or -1 if there is only one to speak of.
func (s *server) reset(c *call) error {
	var texts []string
	if err := json.Unmarshal(c.data, &texts); err != nil {
		return err
	} else if len(texts) != len(c.boards) {
		return errMalformed
	}
	parsed := make([]*position.Position, len(texts))
	for i, text := range texts {
		var err error
		if i > 0 && text == texts[i-1] {
			parsed[i] = parsed[i-1]
		} else if parsed[i], err = position.Parse(text); err != nil && c.number < 0 {
			return err
		} else if err != nil {
			return fmt.Errorf("the position at index %d: %w", c.number+i, err)
		}
	}
	for i, b := range c.boards {
		s.boards[b].CopyFrom(parsed[i])
	}
	s.visited = nil
	return nil
}

// pushLabels takes, for each board, a row of as many int32 labels as the number says.
func (s *server) pushLabels(c *call) error {
	if len(c.data) != 4*c.number*len(c.boards) {
		return errMalformed
	}
	return s.push(c, func(pos *position.Position, i int) error {
		if label := int(int32(order.Uint32(c.data[4*i:]))); label != noLabel {
			return s.playLabel(pos, label)
		}
		return nil
	})
}

// pushMoves is pushLabels for a JSON list of USI moves, in which "" is no move.
func (s *server) pushMoves(c *call) error {
	var moves []string
	if err := json.Unmarshal(c.data, &moves); err != nil {
		return err
	} else if len(moves) != c.number*len(c.boards) {
		return errMalformed
	}
	return s.push(c, func(pos *position.Position, i int) error {
		if moves[i] != "" {
			return playUSI(pos, moves[i])
		}
		return nil
	})
}

// push calls play for each item of each row, and takes every move back if one fails.
func (s *server) push(c *call, play func(pos *position.Position, item int) error) error {
	plies := make([]int, len(c.boards))
	for row, b := range c.boards {
		pos := &s.boards[b]
		plies[row] = pos.Ply()
		for i := range c.number {
			if err := play(pos, row*c.number+i); err != nil {
				for row, b := range c.boards[:row+1] {
					rewind(&s.boards[b], plies[row])
				}
				if illegal, ok := errors.AsType[*illegalMove](err); ok {
					illegal.Board = int(b)
				}
				return err
			}
		}
	}
	s.visited = nil
	return nil
}

func rewind(pos *position.Position, ply int) {
	for pos.Ply() > ply {
		pos.Undo()
	}
}

// pop takes, for each board, how many moves to take back, as an int32.
func (s *server) pop(c *call) error {
	plies := int32s(c.data)
	if len(plies) != len(c.boards) {
		return errMalformed
	}
	for i, b := range c.boards {
		if played := s.boards[b].Ply(); plies[i] < 0 || int(plies[i]) > played {
			return fmt.Errorf("board %d: cannot take back %d of its %d moves", b, plies[i], played)
		}
	}
	for i, b := range c.boards {
		rewind(&s.boards[b], max(s.boards[b].Ply()-int(plies[i]), 0))
	}
	s.visited = nil
	return nil
}

// copy takes, for each board, the int32 number of its source. Each gets what its
// source held before the call.
func (s *server) copy(c *call) error {
	sources := int32s(c.data)
	if len(sources) != len(c.boards) {
		return errMalformed
	} else if err := s.checkRange(sources); err != nil {
		return err
	}
	targets, from := slices.Sorted(slices.Values(c.boards)), make([]*position.Position, len(sources))
	for i, b := range sources {
		from[i] = &s.boards[b]
		if _, overwritten := slices.BinarySearch(targets, b); overwritten {
			from[i] = from[i].Clone()
		}
	}
	for i, b := range c.boards {
		s.boards[b].CopyFrom(from[i])
	}
	s.visited = nil
	return nil
}

// visit makes board 0 the position of a text, which is how one process serves every
// Board. The text is as histories gives it, with any further moves after a space
// each. The answer is the board's legal moves, with spaces between them.
//
// Boards of one game share the start of their texts, so only the rest is read.
func (s *server) visit(c *call) error {
	if len(s.boards) == 0 {
		return errMalformed
	}
	pos, known := &s.boards[0], s.visited
	s.visited = nil
	same := commonWords(known, c.data)
	if !bytes.Contains(known[:same], []byte(movesWord)) {
		start, _, _ := bytes.Cut(c.data, []byte(movesWord))
		parsed, err := position.Parse(string(start))
		if err != nil {
			return err
		}
		pos.CopyFrom(parsed)
		same = min(len(start)+len(movesWord), len(c.data))
	} else {
		rewind(pos, pos.Ply()-bytes.Count(known[same:], []byte(" ")))
	}
	for word := range strings.FieldsSeq(string(c.data[same:])) {
		if err := playUSI(pos, word); err != nil {
			return err
		}
	}
	known = append(known[:0], c.data...)
	s.visited = known
	s.appendLegalMoves(pos)
	return nil
}

// movesWord follows the start of every history, even of one with no moves.
const movesWord = " moves"

// commonWords is the length of the whole words with which both texts begin.
func commonWords(a, b []byte) int {
	n := min(len(a), len(b))
	if !bytes.Equal(a[:n], b[:n]) {
		for n = 0; a[n] == b[n]; {
			n++
		}
	}
	endsWord := func(text []byte) bool { return n == len(text) || text[n] == ' ' }
	if endsWord(a) && endsWord(b) {
		return n
	}
	return max(bytes.LastIndexByte(a[:n], ' '), 0)
}

// An illegalMove becomes the Python package's IllegalMoveError.
type illegalMove struct {
	Board int    `json:"board"`
	Move  string `json:"move"`
	Rule  string `json:"rule"`
}

func (e *illegalMove) Error() string { return e.Move + " is illegal: " + e.Rule }

func playUSI(pos *position.Position, text string) error {
	m, err := shogi.ParseMove(text)
	if err != nil {
		return &illegalMove{Move: fmt.Sprintf("%.32q", text), Rule: "it is not a USI move such as 7g7f, 8h2b+ or P*5e"}
	}
	if err := pos.Play(m); err != nil {
		illegal, _ := errors.AsType[*position.IllegalMoveError](err) // the only kind
		return &illegalMove{Move: m.String(), Rule: illegal.Reason}
	}
	return nil
}
