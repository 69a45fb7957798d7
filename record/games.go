package record

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// GameError is what a reader of self-play games returns for one that is bad or
// cut off, as opposed to a failure to read. The reader can go on. As a game does
// not state its length, it does so at the next bytes that are a valid position.
type GameError struct {
	// Number counts the stream's games from 1.
	Number int64
	// Offset is the number of bytes before the game.
	Offset int64
	Err    error
}

func (e *GameError) Error() string {
	return fmt.Sprintf("game %d at offset %d: %v", e.Number, e.Offset, e.Err)
}

// Unwrap returns Err.
func (e *GameError) Unwrap() error { return e.Err }

var (
	errCut    = fmt.Errorf("cut off: %w", io.ErrUnexpectedEOF)
	errNoGame = errors.New("the game is nil")
)

const (
	// maxCandidates is the most legal moves that a position has.
	maxCandidates = 593
	// maxPartSize is more than a game's header takes, or a move with all its candidates.
	maxPartSize = 1 << 14
)

// gameStream is what the readers of hcpe3 and SAZ2 share. It passes a part of a
// game only once that has proved valid, so that a wrong count in one game does
// not swallow the start of the next.
type gameStream struct {
	in     *bufio.Reader
	codes  Format // for positions and moves
	offset int64
	end    int64 // where the games stop, if the stream does not stop first
	games  int64
	lost   bool  // the last game was bad, so the next has to be looked for
	atEOF  bool  // all that is left of the stream is in the buffer
	failed error // the stream's own error
	pos    position.Position
	part   fields
}

func newGameStream(r io.Reader, codes Format) gameStream {
	return gameStream{in: buffered(r), codes: codes, end: math.MaxInt64}
}

// ahead returns the next maxPartSize bytes, or all that are left.
func (s *gameStream) ahead() []byte {
	n := int(min(maxPartSize, s.end-s.offset))
	if s.atEOF {
		n = min(n, s.in.Buffered())
	}
	data, err := s.in.Peek(n)
	if errors.Is(err, io.EOF) {
		s.atEOF = true
	} else if err != nil {
		s.failed = err
	}
	return data
}

func (s *gameStream) pass(n int) {
	_, _ = s.in.Discard(n) // they are in the buffer, so this cannot fail
	s.offset += int64(n)
}

// readPart has read take the fields of a header or a move, and passes them if it succeeds.
func (s *gameStream) readPart(read func(*fields) error) error {
	data := s.ahead()
	s.part = fields{rest: data}
	err := read(&s.part)
	switch {
	case s.part.short:
		return errCut
	case err == nil:
		s.pass(len(data) - len(s.part.rest))
	}
	return err
}

// readMoves reads n moves as parts, and adds the place to a fault.
func (s *gameStream) readMoves(n uint32, read func(f *fields, last bool) error) error {
	for i := range n {
		if err := s.readPart(func(f *fields) error { return read(f, i == n-1) }); err != nil {
			return fmt.Errorf("move %d of %d, at offset %d: %w", i+1, n, s.offset, err)
		}
	}
	return nil
}

// readGame has read take the next game, and turns its fault into a GameError.
func (s *gameStream) readGame(read func() error) error {
	if s.in == nil {
		return errNoStream
	}
	s.findGame()
	atEnd := len(s.ahead()) == 0
	if s.failed != nil {
		return s.failed
	} else if atEnd {
		return io.EOF
	}
	start := s.offset
	s.games++
	err := read()
	if err == nil || s.failed != nil {
		return s.failed
	}
	if s.lost = true; s.offset == start {
		s.pass(1)
	}
	return &GameError{s.games, start, err}
}

// findGame goes on from a bad game to the next packed position, or to the end.
func (s *gameStream) findGame() {
	for s.lost && s.failed == nil {
		data := s.ahead()
		if len(data) < len(Packed{}) {
			s.pass(len(data))
			s.lost = false
			return
		}
		var setup position.Setup
		if decoders[s.codes].read((*Packed)(data), &setup) == nil && s.pos.Reset(&setup) == nil {
			s.lost = false
		} else {
			s.pass(1)
		}
	}
}

// fields takes little-endian numbers off the front of some bytes. Past their end
// it gives zeros and sets short.
type fields struct {
	rest  []byte
	short bool
}

var zeros Packed

func (f *fields) take(n int) []byte {
	if len(f.rest) < n {
		f.rest, f.short = nil, true
		return zeros[:n]
	}
	taken := f.rest[:n]
	f.rest = f.rest[n:]
	return taken
}

func (f *fields) uint8() uint8   { return f.take(1)[0] }
func (f *fields) uint16() uint16 { return binary.LittleEndian.Uint16(f.take(2)) }
func (f *fields) uint32() uint32 { return binary.LittleEndian.Uint32(f.take(4)) }
func (f *fields) packed() Packed { return Packed(f.take(len(Packed{}))) }

// count takes an unsigned LEB128 of at most 32 bits.
func (f *fields) count() (uint32, error) {
	var n uint64
	for i := range binary.MaxVarintLen32 {
		b := f.uint8()
		if n |= uint64(b&127) << (7 * i); b < 128 && n <= math.MaxUint32 {
			return uint32(n), nil
		}
	}
	return 0, errors.New("a count is longer than 32 bits")
}

// extend makes a list one longer. The new item keeps what it last held, so that
// the slices in it are reused.
func extend[T any](list *[]T) *T {
	n := len(*list)
	*list = slices.Grow(*list, 1)[:n+1]
	return &(*list)[n]
}

func checkCandidateCount(n uint64) error {
	if n > maxCandidates {
		return fmt.Errorf("%d candidates, but no position has more than %d moves", n, maxCandidates)
	}
	return nil
}

// checkCandidate lets a game that ends with a special move list that as a candidate.
func checkCandidate(pos *position.Position, m, played shogi.Move) error {
	if m == played || pos.IsLegal(m) {
		return nil
	}
	if m.IsSpecial() {
		return fmt.Errorf("a candidate is the special move %q", m)
	}
	return fmt.Errorf("the candidate %w", whyIllegal(pos, m))
}

// play makes a move of a game. Only the last may be special, and is not made.
func play(pos *position.Position, m shogi.Move, last bool) error {
	switch {
	case !m.IsSpecial():
		return pos.Play(m)
	case last:
		return nil
	default:
		return fmt.Errorf("the special move %q is not the game's last", m)
	}
}

func appendUint16s(dst []byte, values ...uint16) []byte {
	for _, v := range values {
		dst = binary.LittleEndian.AppendUint16(dst, v)
	}
	return dst
}
