package record

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// A SAZ2 file starts with its name, the version, a zero byte, and the length of
// the games as a uint32.
const (
	saz2Name       = "SAZ2"
	saz2Version    = 2
	saz2HeaderSize = len(saz2Name) + 2 + 4
)

// SAZ2Reader reads games from a stream, through a buffer of its own.
type SAZ2Reader struct {
	stream gameStream
	cut    bool // it has been reported that the stream ends early
}

// NewSAZ2Reader returns a reader of r's games.
func NewSAZ2Reader(r io.Reader) *SAZ2Reader { return &SAZ2Reader{stream: newGameStream(r, PSV)} }

// Offset is the number of bytes passed. After a valid game, it is where that ends.
func (r *SAZ2Reader) Offset() int64 {
	if r == nil {
		return 0
	}
	return r.stream.offset
}

// Read overwrites g with the next game. It reuses g's slices, and grows them
// only for moves that it has read. The error is [io.EOF] after the last game, and
// a [*GameError] for a bad one. Any other is final: the stream's own, or one for
// a wrong header or for bytes beyond the length that it states.
func (r *SAZ2Reader) Read(g *SAZ2Game) error {
	if r == nil || r.stream.in == nil {
		return errNoStream
	} else if g == nil {
		return errNoGame
	}
	s := &r.stream
	if s.offset == 0 {
		if err := s.readPart(r.readHeader); err != nil {
			return cmp.Or(s.failed, fmt.Errorf("the SAZ2 header at offset 0: %w", err))
		}
	}
	err := s.readGame(func() error { return r.readGame(g) })
	if errors.Is(err, io.EOF) {
		return r.checkEnd()
	}
	r.cut = r.cut || s.atEOF && errors.Is(err, errCut)
	return err
}

func (r *SAZ2Reader) readHeader(f *fields) error {
	name, version, flags, length := string(f.take(len(saz2Name))), f.uint8(), f.uint8(), f.uint32()
	switch {
	case name != saz2Name:
		return fmt.Errorf("it starts with %q, not %q", name, saz2Name)
	case version != saz2Version:
		return fmt.Errorf("the version is %d, and only %d is known", version, saz2Version)
	case flags != 0:
		return fmt.Errorf("the flags are %d, not 0", flags)
	}
	r.stream.end = int64(saz2HeaderSize) + int64(length)
	return nil
}

func (r *SAZ2Reader) readGame(g *SAZ2Game) error {
	s := &r.stream
	var positions uint32
	err := s.readPart(func(f *fields) (err error) {
		*g = SAZ2Game{f.packed(), SAZ2Result(f.uint8()), f.uint8(), f.uint8(), g.Positions[:0]}
		positions, err = f.count()
		return cmp.Or(g.start(&s.pos), err)
	})
	if err != nil {
		return err
	}
	return s.readMoves(positions, func(f *fields, last bool) error {
		p := extend(&g.Positions)
		if err := p.read(f); err != nil {
			return err
		}
		return p.play(&s.pos, last)
	})
}

// checkEnd compares where the games have ended with what the header said.
func (r *SAZ2Reader) checkEnd() error {
	s := &r.stream
	if s.offset < s.end && !r.cut {
		r.cut = true
		return &GameError{s.games + 1, s.offset, fmt.Errorf("the header promises %d more bytes: %w", s.end-s.offset, errCut)}
	}
	if s.atEOF && s.in.Buffered() == 0 {
		return io.EOF
	}
	if _, err := s.in.Peek(1); err != nil {
		return err
	}
	return fmt.Errorf("game %d at offset %d: the header says that the file ends here; SAZ2 files cannot simply be joined", s.games+1, s.end)
}

// SAZ2Writer writes one file of games. As the header states their length, it
// keeps them in memory until [SAZ2Writer.Close].
type SAZ2Writer struct {
	out   io.Writer
	games []byte
}

// NewSAZ2Writer returns a writer of games to w.
func NewSAZ2Writer(w io.Writer) *SAZ2Writer { return &SAZ2Writer{out: w} }

var errSAZ2Closed = errors.New("the SAZ2 writer is closed, or has no stream")

// Write adds a game. If [SAZ2Game.AppendBinary] refuses it, or it would take the
// games past the format's limit of 4 GiB, nothing is added and the writer can go on.
func (w *SAZ2Writer) Write(g *SAZ2Game) error {
	if w == nil || w.out == nil {
		return errSAZ2Closed
	}
	games, err := g.AppendBinary(w.games)
	if uint64(len(games)) > math.MaxUint32 {
		return errors.New("a SAZ2 file holds at most 4 GiB of games")
	}
	w.games = games
	return err
}

// Close writes the file. It does not close the stream.
func (w *SAZ2Writer) Close() error {
	if w == nil || w.out == nil {
		return errSAZ2Closed
	}
	out, games := w.out, w.games
	*w = SAZ2Writer{}
	header := binary.LittleEndian.AppendUint32(append([]byte(saz2Name), saz2Version, 0), uint32(len(games)))
	if _, err := out.Write(header); err != nil {
		return err
	}
	_, err := out.Write(games)
	return err
}
