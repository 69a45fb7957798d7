package record

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/position"
)

// Packed is a position without its move number: a HuffmanCodedPos in [HCPE] and
// a PackedSfen in [PSV]. Nothing in it says which.
type Packed [32]byte

const (
	packedBits = 8 * uint(len(Packed{}))
	squareBits = 7
	headerBits = 1 + 2*squareBits
	// otherSquares is the number of squares in the stream, which leaves out the kings'.
	otherSquares = shogi.NumSquares - 2
)

// stream is a packed position with room for a corrupt one to run past its end.
// Zeros stand there, so no code reaches further than the empty squares do.
type stream [64]byte

const peekBits = 57

// peek returns at least peekBits bits, from bit at on.
func (s *stream) peek(at uint) uint64 { return binary.LittleEndian.Uint64(s[at/8:]) >> (at % 8) }

// put writes a code on zeros, and returns where it ends.
func (s *stream) put(at uint, code, length uint8) uint {
	s[at/8] |= code << (at % 8)
	s[at/8+1] |= code >> (8 - at%8)
	return at + uint(length)
}

// Pack returns the code of pos, which must have both kings. Other pieces may be
// missing, as in a handicap game.
func (f Format) Pack(pos *position.Position) (Packed, error) {
	if err := cmp.Or(f.check(), checkPosition(pos)); err != nil {
		return Packed{}, err
	}
	var s stream
	at := s.put(0, uint8(pos.Turn()), 1)
	for c := range shogi.Color(2) {
		if pos.King(c) == shogi.NoSquare {
			return Packed{}, fmt.Errorf("a packed position needs both kings, and the %v one is missing", c)
		}
		at = s.put(at, uint8(pos.King(c)), squareBits)
	}
	left := board.InASet
	for sq := range shogi.Square(shogi.NumSquares) {
		switch piece := pos.Piece(sq); piece.Type() {
		case shogi.NoPieceType:
			at++
		case shogi.King:
		default:
			t, form := piece.BaseType(), piece.Color()
			if piece.IsPromoted() {
				form += 2
			}
			at = s.put(at, codes[f][t].board[form], boardBits[t])
			left[t]--
		}
	}
	for place := range shogi.Color(outOfPlay + 1) {
		for _, t := range handOrder {
			n := left[t]
			if place != outOfPlay {
				n = pos.Hand(place).Held(t)
			}
			for range n {
				at = s.put(at, codes[f][t].off[place], boardBits[t]-1)
			}
			left[t] -= n
		}
	}
	return Packed(s[:]), nil
}

// Unpack makes pos the position that code stands for, with the move number 1
// and no history. The pieces off the board may come in any order. It refuses,
// leaving pos unchanged, bits that do not spell out one set of pieces and
// whatever [position.Position.Reset] refuses.
func (f Format) Unpack(code *Packed, pos *position.Position) error {
	if err := f.check(); err != nil {
		return err
	}
	if code == nil {
		return errors.New("the packed position is nil")
	}
	return f.unpack(code, 1, pos)
}

var errNoPosition = errors.New("the position is nil")

func checkPosition(pos *position.Position) error {
	if pos == nil {
		return errNoPosition
	}
	return nil
}

func (f Format) unpack(code *Packed, moveNumber int, pos *position.Position) error {
	if pos == nil {
		return errNoPosition
	}
	setup := position.Setup{MoveNumber: moveNumber}
	err := decoders[f].read(code, &setup)
	if err == nil {
		err = pos.Reset(&setup)
	}
	if err != nil {
		return fmt.Errorf("corrupt position: %w", err)
	}
	return nil
}

// read fills an empty setup.
func (d *decoder) read(code *Packed, setup *position.Setup) error {
	var s stream
	*(*Packed)(s[:]) = *code
	header := uint(s.peek(0))
	black, white := header>>1&127, header>>(1+squareBits)&127
	if black >= shogi.NumSquares || white >= shogi.NumSquares || black == white {
		return fmt.Errorf("the kings are on squares %d and %d, not on two of 0 to 80", black, white)
	}
	setup.Turn = shogi.Color(header & 1)

	squares := &setup.Squares
	at, count := d.readBoard(&s, squares)
	// Make room for the kings.
	for _, king := range [...]uint{min(black, white), max(black, white)} {
		copy(squares[king+1:], squares[king:])
	}
	squares[black], squares[white] = shogi.NewPiece(shogi.Black, shogi.King), shogi.NewPiece(shogi.White, shogi.King)

	var hands uint64
	for at < packedBits {
		piece := &d.off[s.peek(at)%uint64(len(d.off))]
		if piece.bits == 0 {
			return fmt.Errorf("no piece has the code at bit %d", at)
		}
		at, count, hands = at+uint(piece.bits), count+board.One(piece.of&7), hands+piece.hands
	}
	setup.Hands = [2]shogi.Hand{shogi.Hand(hands), shogi.Hand(hands >> 32)}
	// This also shows that no count in a hand overflowed, and that the last code ended at bit 256.
	if count != wholeSet {
		return notASet(count)
	}
	return nil
}

// readBoard fills the first 79 squares, and returns where it stopped. No branch
// depends on what a square holds.
func (d *decoder) readBoard(s *stream, squares *[shogi.NumSquares]shogi.Piece) (at uint, count board.Tally) {
	at = headerBits
	for filled := uint(0); ; {
		word := s.peek(at)
		for range peekBits / stepBits {
			next := d.board[word%(1<<stepBits)]
			last := filled + next.squares() - 1
			if last >= otherSquares {
				return at + otherSquares - filled, count // the rest are empty
			}
			squares[last] = next.last()
			word, at, filled, count = word>>next.bits(), at+next.bits(), last+1, count+board.Tallies[next.last()]
		}
	}
}

// notASet is an error that is put into words only if it is shown, since a reader
// that looks for the next game meets one at almost every byte.
type notASet board.Tally

func (n notASet) Error() string {
	text, count := "the pieces are not one set:", board.Tally(n)
	for _, t := range handOrder {
		if count.Of(t) != board.InASet[t] {
			text += fmt.Sprintf(" %d %v for %d,", count.Of(t), t, board.InASet[t])
		}
	}
	return text[:len(text)-1]
}
