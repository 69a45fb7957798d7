package position

import (
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

var (
	sideNames = [2]string{"Black", "White"}
	typeNames = [8]string{1: "pawn", "lance", "knight", "silver", "bishop", "rook", "gold"}
)

// listOccupied lists the squares that hold a piece, and returns their number. It
// takes eight squares at a time, since a branch on each could not be predicted.
func listOccupied(squares *[256]shogi.Piece, list *[128 + 8]uint8) (n uint64) {
	const (
		everyByte = 0x0101010101010101
		lowSeven  = 0x7f * everyByte
		// Multiplying by this packs the top bits of eight bytes into the top byte.
		packTops = 0x0002040810204081
	)
	bytes := (*[128]byte)(unsafe.Pointer(squares))
	for first := uint64(0); first < shogi.NumSquares; first += 8 {
		word := binary.LittleEndian.Uint64(bytes[first:])
		tops := ((word&lowSeven + lowSeven) | word) &^ lowSeven // of each byte that is not zero
		bits := tops * packTops >> 56
		// A file's row of offsets is just the numbers of the set bits.
		offsets := binary.LittleEndian.Uint64(board.T.Rows[board.File][bits][:])
		binary.LittleEndian.PutUint64(list[n&127:], offsets+first*everyByte)
		n += board.T.Advance[0][bits]
	}
	return n
}

// checkCounts refuses more pieces of a type than a set has. counts is those on the board.
func checkCounts(counts board.Tally, hands [2]shogi.Hand) error {
	for c, hand := range hands {
		if _, err := shogi.HandFromInt(int(hand)); err != nil {
			return fmt.Errorf("%s's hand %v has bits outside its fields", sideNames[c], hand)
		}
	}
	// Adding the hands adds their counts, since each field has room to spare. The
	// pawns' field is the low byte, and each later type's the next four bits.
	held := uint(hands[shogi.Black] + hands[shogi.White])
	n := counts.Of(shogi.Pawn) + int(held&255)
	for t := shogi.Pawn; t <= shogi.Gold; t++ {
		if n > board.InASet[t] {
			return fmt.Errorf("%d %ss, a set has %d", n, typeNames[t], board.InASet[t])
		}
		n = counts.Of(t+1) + int(held>>(4*t+4)&15)
	}
	return nil
}

// checkPlacement refuses a piece of c's that can never move, and two pawns on a file.
func checkPlacement(b *board.Board, c shogi.Color) error {
	for t := shogi.Pawn; t <= shogi.Knight; t++ {
		// Both words start at rank a, so one mask serves both.
		ranks := board.FarRanks(c, board.DeadRanks[t]) * board.RankA
		if dead := b.Of(c, t).And(board.Set{Lo: ranks, Hi: ranks}); dead.Any() {
			return fmt.Errorf("the %s on %v can never move", typeNames[t], shogi.Square(dead.Walk().Square()))
		}
	}
	// second keeps all but the first pawn of each file, as x & (x-1) would for one.
	// Each file's top bit is set beforehand, to keep the borrow out of the next file.
	pawns := b.Of(c, shogi.Pawn)
	second := func(word uint64) uint64 {
		const topBits = board.RankA << 8
		word >>= c&1 ^ 1 // White has no pawn on the top rank, and this moves Black's off it
		return word & ((word | topBits) - board.RankA)
	}
	if second(pawns.Lo)|second(pawns.Hi) == 0 {
		return nil
	}
	var files uint
	for w := b.Of(c, shogi.Pawn).Walk(); w.More(); w = w.Next() {
		file := w.Square() / 9
		if files>>file&1 != 0 {
			return fmt.Errorf("two %v pawns on file %d", c, file+1)
		}
		files |= 1 << file
	}
	return nil
}
