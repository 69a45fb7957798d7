package record

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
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

// inASet is the number of pieces of each type.
var inASet = [8]int{shogi.Pawn: 18, 4, 4, 4, 2, 2, 4}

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

// A tally counts pieces, in one byte for each unpromoted type.
type tally uint64

func one(t shogi.PieceType) tally { return 1 << (8 * t) }

func (n tally) of(t shogi.PieceType) int { return int(uint8(n >> (8 * t))) }

var wholeSet = func() (n tally) {
	for _, t := range handOrder {
		n += tally(inASet[t]) * one(t)
	}
	return n
}()

// A symbol is what the stream's next bits mean. It has no bits if they start no code.
type symbol struct {
	count tally
	// hand is what it adds to its owner's hand.
	hand  shogi.Hand
	owner shogi.Color
	piece shogi.Piece
	bits  uint8
}

// decoder is indexed by the next eight bits.
type decoder struct{ board, off [256]symbol }

var decoders = [...]*decoder{HCPE: newDecoder(&codes[HCPE]), PSV: newDecoder(&codes[PSV])}

func newDecoder(codes *[8]pieceCodes) *decoder {
	enter := func(table *[256]symbol, code uint8, s symbol) {
		for i := int(code); i < len(table); i += 1 << s.bits {
			table[i] = s
		}
	}
	d := new(decoder)
	for _, t := range handOrder {
		for c := range shogi.Color(2) {
			piece, bits := shogi.NewPiece(c, t), boardBits[t]
			enter(&d.board, codes[t].board[c], symbol{count: one(t), piece: piece, bits: bits})
			if t.CanPromote() {
				enter(&d.board, codes[t].board[2+c], symbol{count: one(t), piece: piece.Promote(), bits: bits})
			}
			enter(&d.off, codes[t].off[c], symbol{count: one(t), hand: board.HandUnit[t], owner: c, bits: bits - 1})
		}
		enter(&d.off, codes[t].off[outOfPlay], symbol{count: one(t), bits: boardBits[t] - 1})
	}
	return d
}
