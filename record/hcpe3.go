package record

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// HCPE3Game is a game in hcpe3, the format of dlshogi's self-play.
type HCPE3Game struct {
	// Start is in the codes of [HCPE].
	Start Packed
	// Result is for Black, whoever moves first.
	Result Result
	Flags  Flags
	// Opponent is 0 for self-play, and 1 or 2 if another engine played Black or White.
	Opponent uint8
	// Moves has at most 65,535 items.
	Moves []HCPE3Move
}

// HCPE3Move is a move of an [HCPE3Game], with the search that chose it.
type HCPE3Move struct {
	// Move is legal. Only a game's last may be special.
	Move shogi.Move
	// Score is the evaluation, from the mover's view.
	Score int16
	// Candidates is empty for a move that is not meant for training.
	Candidates []HCPE3Candidate
}

// HCPE3Candidate is a legal move, and how often the search visited it.
type HCPE3Candidate struct {
	Move   shogi.Move
	Visits uint16
}

// play checks m in pos and makes it.
func (m *HCPE3Move) play(pos *position.Position, last bool) error {
	for _, c := range m.Candidates {
		if err := checkCandidate(pos, c.Move, m.Move); err != nil {
			return cmp.Or(play(pos, m.Move, last), err) // a wrong move played explains wrong candidates
		}
	}
	return play(pos, m.Move, last)
}

// AppendBinary appends the game's bytes to dst. A file is these one after
// another. It refuses, returning dst as it was, whatever an [HCPE3Reader] would.
func (g *HCPE3Game) AppendBinary(dst []byte) ([]byte, error) {
	if g == nil {
		return dst, errNoGame
	}
	var pos position.Position
	if err := cmp.Or(HCPE.Unpack(&g.Start, &pos), g.Result.check(), g.Flags.check()); err != nil {
		return dst, err
	}
	if len(g.Moves) > math.MaxUint16 {
		return dst, fmt.Errorf("%d moves are over hcpe3's limit of %d", len(g.Moves), math.MaxUint16)
	}
	data := appendUint16s(append(dst, g.Start[:]...), uint16(len(g.Moves)))
	data = append(data, packResult(g.Result, g.Flags, shogi.Black), g.Opponent)
	for i := range g.Moves {
		m := &g.Moves[i]
		if err := cmp.Or(checkCandidateCount(uint64(len(m.Candidates))), m.play(&pos, i == len(g.Moves)-1)); err != nil {
			return dst, fmt.Errorf("move %d: %w", i+1, err)
		}
		code, _ := HCPE.PackMove(m.Move) // whatever play takes has a code
		data = appendUint16s(data, code, uint16(m.Score), uint16(len(m.Candidates)))
		for _, c := range m.Candidates {
			code, _ = HCPE.PackMove(c.Move)
			data = appendUint16s(data, code, c.Visits)
		}
	}
	return data, nil
}

// HCPE3Reader reads games from a stream, through a buffer of its own.
type HCPE3Reader struct{ stream gameStream }

// NewHCPE3Reader returns a reader of r's games.
func NewHCPE3Reader(r io.Reader) *HCPE3Reader { return &HCPE3Reader{newGameStream(r, HCPE)} }

// Offset is the number of bytes passed. After a valid game, it is where that ends.
func (r *HCPE3Reader) Offset() int64 {
	if r == nil {
		return 0
	}
	return r.stream.offset
}

// Read overwrites g with the next game. It reuses g's slices, and grows them
// only for moves that it has read. The error is [io.EOF] after the last game, a
// [*GameError] for a bad one, and otherwise the stream's own.
func (r *HCPE3Reader) Read(g *HCPE3Game) error {
	if r == nil {
		return errNoStream
	} else if g == nil {
		return errNoGame
	}
	s := &r.stream
	return s.readGame(func() error {
		var moves uint16
		g.Moves = g.Moves[:0]
		err := s.readPart(func(f *fields) (err error) {
			g.Start, moves = f.packed(), f.uint16()
			g.Result, g.Flags, err = unpackResult(f.uint8(), shogi.Black)
			g.Opponent = f.uint8()
			return cmp.Or(HCPE.Unpack(&g.Start, &s.pos), err)
		})
		if err != nil {
			return err
		}
		return s.readMoves(uint32(moves), func(f *fields, last bool) error {
			m := extend(&g.Moves)
			if err := m.read(f); err != nil {
				return err
			}
			return m.play(&s.pos, last)
		})
	})
}

func (m *HCPE3Move) read(f *fields) (err error) {
	m.Move, err = HCPE.UnpackMove(f.uint16())
	m.Score, m.Candidates = int16(f.uint16()), m.Candidates[:0]
	n := f.uint16()
	if err := cmp.Or(err, checkCandidateCount(uint64(n))); err != nil {
		return err
	}
	for range n {
		move, err := HCPE.UnpackMove(f.uint16())
		if err != nil || f.short {
			return err
		}
		m.Candidates = append(m.Candidates, HCPE3Candidate{move, f.uint16()})
	}
	return nil
}

// HCPE3Writer writes games to a stream, through a buffer of its own. Call
// [HCPE3Writer.Flush] after the last.
type HCPE3Writer struct {
	out  *bufio.Writer
	data []byte
}

// NewHCPE3Writer returns a writer of games to w.
func NewHCPE3Writer(w io.Writer) *HCPE3Writer {
	if w == nil {
		return new(HCPE3Writer)
	}
	return &HCPE3Writer{out: bufio.NewWriterSize(w, bufferSize)}
}

// Write adds a game. If [HCPE3Game.AppendBinary] refuses it, nothing is written
// and the writer can go on.
func (w *HCPE3Writer) Write(g *HCPE3Game) (err error) {
	if w == nil || w.out == nil {
		return errNoStream
	}
	if w.data, err = g.AppendBinary(w.data[:0]); err != nil {
		return err
	}
	_, err = w.out.Write(w.data)
	return err
}

// Flush hands the buffered games to the stream.
func (w *HCPE3Writer) Flush() error {
	if w == nil || w.out == nil {
		return errNoStream
	}
	return w.out.Flush()
}
