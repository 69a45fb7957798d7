package record

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// pieceCodes is the Huffman codes of one type of piece, lowest bit first.
type pieceCodes struct {
	// board is for Black, White, promoted Black and promoted White.
	board [4]uint8
	// off is for Black's hand, White's hand and out of play.
	off [3]uint8
}

const outOfPlay = 2

// boardBits is the length of a code on the board; off it, a code is one bit
// shorter. As an empty square takes one bit, a whole set always fills 256.
var boardBits = [8]uint8{shogi.Pawn: 4, 6, 6, 6, 8, 8, 6}

// handOrder is the order in which pieces off the board are written.
var handOrder = [...]shogi.PieceType{
	shogi.Pawn, shogi.Lance, shogi.Knight, shogi.Silver, shogi.Gold, shogi.Bishop, shogi.Rook,
}

var codes = [...][8]pieceCodes{
	HCPE: {
		shogi.Pawn:   {[4]uint8{0x1, 0x5, 0x9, 0xd}, [3]uint8{0x0, 0x4, 0x2}},
		shogi.Lance:  {[4]uint8{0x03, 0x13, 0x23, 0x33}, [3]uint8{0x01, 0x11, 0x09}},
		shogi.Knight: {[4]uint8{0x07, 0x17, 0x27, 0x37}, [3]uint8{0x03, 0x13, 0x0b}},
		shogi.Silver: {[4]uint8{0x0b, 0x1b, 0x2b, 0x3b}, [3]uint8{0x05, 0x15, 0x0d}},
		shogi.Gold:   {[4]uint8{0x0f, 0x2f}, [3]uint8{0x07, 0x17, 0x1d}},
		shogi.Bishop: {[4]uint8{0x1f, 0x5f, 0x9f, 0xdf}, [3]uint8{0x1f, 0x5f, 0x0f}},
		shogi.Rook:   {[4]uint8{0x3f, 0x7f, 0xbf, 0xff}, [3]uint8{0x3f, 0x7f, 0x2f}},
	},
	PSV: {
		shogi.Pawn:   {[4]uint8{0x1, 0x9, 0x5, 0xd}, [3]uint8{0x0, 0x4, 0x2}},
		shogi.Lance:  {[4]uint8{0x03, 0x23, 0x13, 0x33}, [3]uint8{0x01, 0x11, 0x09}},
		shogi.Knight: {[4]uint8{0x0b, 0x2b, 0x1b, 0x3b}, [3]uint8{0x05, 0x15, 0x0d}},
		shogi.Silver: {[4]uint8{0x07, 0x27, 0x17, 0x37}, [3]uint8{0x03, 0x13, 0x0b}},
		shogi.Gold:   {[4]uint8{0x0f, 0x2f}, [3]uint8{0x07, 0x17, 0x1b}},
		shogi.Bishop: {[4]uint8{0x1f, 0x9f, 0x5f, 0xdf}, [3]uint8{0x0f, 0x4f, 0x2f}},
		shogi.Rook:   {[4]uint8{0x3f, 0xbf, 0x7f, 0xff}, [3]uint8{0x1f, 0x5f, 0x3f}},
	},
}

var wholeSet = func() (n board.Tally) {
	for _, t := range handOrder {
		n += board.Tally(board.InASet[t]) * board.One(t)
	}
	return n
}()

// stepBits is how many bits of the board are decoded at a time.
const stepBits = 10

// A step is what the board's next bits mean: some empty squares, then a piece
// if all of its code is among them.
type step uint16

func newStep(bits, squares int, last shogi.Piece) step {
	return step(bits) | step(last)<<6 | step(squares)<<11
}

func (s step) bits() uint        { return uint(s & 63) }
func (s step) last() shogi.Piece { return shogi.Piece(s >> 6 & 31) }
func (s step) squares() uint     { return uint(s >> 11) }

// An offPiece is what the next bits mean after the board. It has no bits if they start no code.
type offPiece struct {
	// hands is what it adds to Black's hand and, 32 bits higher, to White's.
	hands uint64
	of    shogi.PieceType
	bits  uint8
}

// decoder is indexed by the stream's next bits.
type decoder struct {
	board [1 << stepBits]step
	off   [128]offPiece
}

var decoders = [...]*decoder{HCPE: newDecoder(&codes[HCPE]), PSV: newDecoder(&codes[PSV])}

// enter sets every entry whose index starts with a code.
func enter[T any](table []T, code, bits int, entry T) {
	for i := code; i < len(table); i += 1 << bits {
		table[i] = entry
	}
}

func newDecoder(codes *[8]pieceCodes) *decoder {
	d := new(decoder)
	for empty := 1; empty <= stepBits; empty++ {
		enter(d.board[:], 0, empty, newStep(empty, empty, shogi.NoPiece))
	}
	for _, t := range handOrder {
		bits := int(boardBits[t])
		for form, code := range codes[t].board {
			piece := shogi.NewPiece(shogi.Color(form%2), t)
			if form >= 2 {
				piece = piece.Promote()
			}
			for empty := 0; code != 0 && empty+bits <= stepBits; empty++ {
				enter(d.board[:], int(code)<<empty, empty+bits, newStep(empty+bits, empty+1, piece))
			}
		}
		unit := uint64(board.HandUnit[t])
		for place, hands := range [...]uint64{shogi.Black: unit, shogi.White: unit << 32, outOfPlay: 0} {
			enter(d.off[:], int(codes[t].off[place]), bits-1, offPiece{hands, t, uint8(bits - 1)})
		}
	}
	return d
}
