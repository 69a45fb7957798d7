package movegen

import (
	"encoding/binary"

	"github.com/idaten-go/shogi/internal/core/board"
)

// rawBuffer is a buffer as bytes, for writing four moves with one store.
type rawBuffer = [2 * board.Capacity]byte

// output is a list being written, or only counted if bytes is nil. Stages take
// and return it by value, which keeps it in registers.
type output struct {
	bytes *rawBuffer
	n     uint
}

// row is one of [board.Tables.Rows] in 16-bit lanes, four to a word.
type row struct {
	front, back uint64
	len         uint
}

// pawnRow is [board.PawnRow] in the lanes of one word.
type pawnRow struct {
	offsets uint64
	len     uint
}

// inLanes times a value has it in all four lanes.
const inLanes = 0x0001_0001_0001_0001

var (
	rows     [len(board.T.Rows)][board.RowPatterns]row
	pawnRows [1 << board.PawnHashBits]pawnRow
)

func init() {
	for shape := range rows {
		for bits, offsets := range &board.T.Rows[shape] {
			rows[shape][bits] = row{inWord(offsets[:4]), inWord(offsets[4:]), uint(board.T.Advance[0][bits])}
		}
	}
	for i := range pawnRows {
		pawnRows[i] = pawnRow{inWord(board.T.PawnRows[i].Offsets[:]), uint(board.T.PawnRows[i].Len)}
	}
}

func inWord[T uint8 | uint16](offsets []T) uint64 {
	var word [8]byte
	for i, offset := range offsets {
		binary.NativeEndian.PutUint16(word[2*i:], uint16(offset))
	}
	return binary.NativeEndian.Uint64(word[:])
}

// one adds a move. No list reaches 1024 moves, so the mask here and below only
// spares a bounds check.
func (o output) one(m uint16) output {
	if o.bytes != nil {
		binary.NativeEndian.PutUint16(o.bytes[o.n&1023*2:], m)
	}
	return output{o.bytes, o.n + 1}
}

// row adds a row's moves: its offsets plus base, which fills four lanes.
func (o output) row(r *row, base uint64) output {
	front, back, n := r.front+base, r.back+base, r.len
	if o.bytes != nil {
		dst := o.bytes[o.n&1023*2:]
		binary.NativeEndian.PutUint64(dst, front)
		binary.NativeEndian.PutUint64(dst[8:], back)
	}
	return output{o.bytes, o.n + n}
}

// pawns adds the pushes of a group of files among word.
func (o output) pawns(group *board.PawnGroup, word uint64) output {
	row := &pawnRows[group.Hash(word)]
	if o.bytes != nil {
		binary.NativeEndian.PutUint64(o.bytes[o.n&1023*2:], row.offsets+lanes(&group.Base))
	}
	return output{o.bytes, o.n + row.len}
}

// lanes puts the base of an unpromoted board move in the four lanes of a word. A
// window's base can be just under zero, when its bit 0 is off the board. Taken as a
// signed number, it still adds up right in every lane.
func lanes(base *board.Lanes) uint64 { return uint64(int16(base[0])) * inLanes }

// promoting turns what lanes gives into promotions.
const promoting = board.PromoteFlag * inLanes
