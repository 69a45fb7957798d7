package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/idaten-go/shogi"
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

// peek returns at least 57 bits, from bit at on.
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
	if err := f.check(); err != nil {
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
	left := inASet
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
				n, _ = pos.Hand(place).Count(t) // a hand holds every type of handOrder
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
	return f.unpack(code, 1, pos)
}

func (f Format) unpack(code *Packed, moveNumber int, pos *position.Position) error {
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
	setup.Squares[black] = shogi.NewPiece(shogi.Black, shogi.King)
	setup.Squares[white] = shogi.NewPiece(shogi.White, shogi.King)

	at, count := d.readBoard(&s, &setup.Squares, min(black, white), max(black, white))
	for at < packedBits {
		sym := &d.off[uint8(s.peek(at))]
		if sym.bits == 0 {
			return fmt.Errorf("no piece has the code at bit %d", at)
		}
		setup.Hands[sym.owner&1] += sym.hand
		at, count = at+uint(sym.bits), count+sym.count
	}
	// This also shows that no count in a hand overflowed, and that the last code ended at bit 256.
	if count != wholeSet {
		return notASet(count)
	}
	return nil
}

// readBoard places the pieces around the kings, and returns where it stopped.
// Every code on the board starts with a 1, so one step passes a whole run of
// empty squares and reads the piece after it.
func (d *decoder) readBoard(s *stream, squares *[shogi.NumSquares]shogi.Piece, lowKing, highKing uint) (at uint, count tally) {
	// A run is cut here to keep the code after it among the bits of one peek.
	const longestRun = 48
	at = headerBits
	for i := uint(0); ; {
		word := s.peek(at)
		run := uint(bits.TrailingZeros64(word | 1<<longestRun))
		if i+run >= otherSquares {
			return at + otherSquares - i, count
		}
		at, i = at+run, i+run
		sym := &d.board[uint8(word>>(run&63))]
		if sym.bits == 0 {
			continue
		}
		sq := i
		if sq >= lowKing {
			sq++
		}
		if sq >= highKing {
			sq++
		}
		squares[sq] = sym.piece
		at, i, count = at+uint(sym.bits), i+1, count+sym.count
	}
}

func notASet(count tally) error {
	text := "the pieces are not one set:"
	for _, t := range handOrder {
		if count.of(t) != inASet[t] {
			text += fmt.Sprintf(" %d %v for %d,", count.of(t), t, inASet[t])
		}
	}
	return errors.New(text[:len(text)-1])
}
