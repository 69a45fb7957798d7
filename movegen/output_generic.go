package movegen

import (
	"encoding/binary"

	"github.com/idaten-go/shogi/internal/board"
)

// rawBuffer is a buffer as bytes, for writing four moves with one store.
type rawBuffer = [2 * board.Capacity]byte

// output is a list being written, or only counted if bytes is nil.
type output struct {
	bytes *rawBuffer
	n     uint
}

// row is one of [board.Tables.Rows] in 16-bit lanes, four to a word.
type row struct {
	front, back uint64
	len         uint
}

// inLanes times a value has it in all four lanes.
const inLanes = 0x0001_0001_0001_0001

var (
	rows     [len(board.T.Rows)][512]row
	pawnRows [1 << board.PawnHashBits]row
)

func init() {
	for shape := range rows {
		for bits := range rows[shape] {
			rows[shape][bits] = newRow(board.T.Rows[shape][bits][:], uint(board.T.Advance[0][bits]))
		}
	}
	for i := range pawnRows {
		pawnRows[i] = newRow(board.T.PawnRows[i].Offsets[:], uint(board.T.PawnRows[i].Len))
	}
}

func newRow[T uint8 | uint16](offsets []T, n uint) row {
	var lanes [16]byte
	for i, offset := range offsets {
		binary.NativeEndian.PutUint16(lanes[2*i:], uint16(offset))
	}
	return row{binary.NativeEndian.Uint64(lanes[:]), binary.NativeEndian.Uint64(lanes[8:]), n}
}

// one adds a move. No list reaches 1024 moves, so the mask here and below only
// spares a bounds check.
func (o *output) one(m uint16) {
	if o.bytes != nil {
		binary.NativeEndian.PutUint16(o.bytes[o.n&1023*2:], m)
	}
	o.n++
}

// row adds a row's moves: its offsets plus base, which fills four lanes.
func (o *output) row(r *row, base uint64) {
	if o.bytes != nil {
		dst := o.bytes[o.n&1023*2:]
		binary.NativeEndian.PutUint64(dst, r.front+base)
		binary.NativeEndian.PutUint64(dst[8:], r.back+base)
	}
	o.n += r.len
}

// lanes spreads the base of an unpromoted board move. A window's can be just
// under zero; as a signed number it still adds up right in every lane.
func lanes(base *board.Lanes) uint64 { return uint64(int16(base[0])) * inLanes }

// promoting turns what lanes gives into promotions.
const promoting = board.PromoteFlag * inLanes
