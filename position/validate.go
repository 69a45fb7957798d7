package position

import (
	"encoding/binary"
	"fmt"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

var (
	sideNames = [2]string{"Black", "White"}
	typeNames = [8]string{1: "pawn", "lance", "knight", "silver", "bishop", "rook", "gold"}
)

// listOccupied lists the squares that hold something, eight at a time, which
// spares a branch a square that cannot be predicted.
func listOccupied(squares *[256]shogi.Piece, list *[128 + 8]uint8) (n uint64) {
	const inBytes, low = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	bytes := (*[128]byte)(unsafe.Pointer(squares))
	for first := uint64(0); first < shogi.NumSquares; first += 8 {
		word := binary.LittleEndian.Uint64(bytes[first:])
		bits := ((word&low + low) | word) &^ low * 0x0002040810204081 >> 56
		binary.LittleEndian.PutUint64(list[n&127:], binary.LittleEndian.Uint64(board.T.Rows[board.File][bits][:])+first*inBytes)
		n += board.T.Advance[0][bits]
	}
	return n
}

// checkCounts takes the pieces on the board.
func checkCounts(counts board.Tally, hands [2]shogi.Hand) error {
	for c, hand := range hands {
		if _, err := shogi.HandFromInt(int(hand)); err != nil {
			return fmt.Errorf("%s's hand %v has bits outside its fields", sideNames[c], hand)
		}
	}
	// No field of the sum overflows, and from the lance's on they are four bits wide.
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

func checkPlacement(b *board.Board, c shogi.Color) error {
	for t := shogi.Pawn; t <= shogi.Knight; t++ {
		// Both words start at rank a, so one mask serves both.
		ranks := board.FarRanks(c, board.DeadRanks[t]) * board.RankA
		if dead := b.Of(c, t).And(board.Set{Lo: ranks, Hi: ranks}); dead.Any() {
			return fmt.Errorf("the %s on %v can never move", typeNames[t], shogi.Square(dead.Walk().Square()))
		}
	}
	// Subtracting one from every file clears its first pawn, or its top bit if it has none.
	pawns := b.Of(c, shogi.Pawn)
	second := func(word uint64) uint64 {
		word >>= c&1 ^ 1 // a pawn is never on its last rank
		return word & ((word | 256*board.RankA) - board.RankA)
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
