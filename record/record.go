package record

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// Record is what a training record says about its position. The position, with
// its move number, is passed beside it so that one can be reused.
type Record struct {
	// Move is legal or special: some programs store none, resign or win.
	Move shogi.Move
	// Score is the evaluation, from the mover's view.
	Score  int16
	Result Result
	// Flags are kept in HCPE only: PSV has no room for them.
	Flags Flags
}

// Where the fields lie. Each format ends with a byte of padding.
const (
	scoreAt     = 32
	moveAt      = 34
	winnerAt    = 36 // HCPE: the winner and the flags
	numberAt    = 36 // PSV
	psvResultAt = 38
)

// Decode reads one record from data, which must be [Format.Size] bytes long,
// and makes pos its position. HCPE has no move number and gives 1.
//
// It refuses a corrupt position, a move that is neither legal nor special, and
// an unknown result or flag. pos is then valid, but may have changed.
func (f Format) Decode(data []byte, pos *position.Position) (Record, error) {
	if err := f.check(); err != nil {
		return Record{}, err
	}
	if len(data) != f.Size() {
		return Record{}, fmt.Errorf("a record in %v has %d bytes, not %d", f, f.Size(), len(data))
	}
	number := 1
	if f == PSV {
		number = int(binary.LittleEndian.Uint16(data[numberAt:]))
	}
	if err := f.unpack((*Packed)(data), number, pos); err != nil {
		return Record{}, err
	}
	m, err := f.UnpackMove(binary.LittleEndian.Uint16(data[moveAt:]))
	if err != nil {
		return Record{}, err
	}
	rec := Record{Move: m, Score: int16(binary.LittleEndian.Uint16(data[scoreAt:]))}
	if f == PSV {
		rec.Result = Result(data[psvResultAt])
	} else if rec.Result, rec.Flags, err = unpackResult(data[winnerAt], pos.Turn()); err != nil {
		return Record{}, err
	}
	if err := rec.check(pos); err != nil {
		return Record{}, err
	}
	return rec, nil
}

func (r Record) check(pos *position.Position) error {
	if !r.Move.IsSpecial() && !pos.IsLegal(r.Move) {
		return whyIllegal(pos, r.Move)
	}
	return cmp.Or(r.Result.check(), r.Flags.check())
}

// whyIllegal lets Play say why. Only a copy of pos is ours to change.
func whyIllegal(pos *position.Position, m shogi.Move) error { return pos.Clone().Play(m) }

// Append appends the record of pos to dst, with zero for padding. It refuses,
// returning dst as it was, a position without both kings, whatever
// [Format.Decode] would refuse, and in PSV a move number over 65,535.
func (f Format) Append(dst []byte, pos *position.Position, rec Record) ([]byte, error) {
	code, err := f.Pack(pos)
	if err != nil {
		return dst, err
	}
	move, err := f.PackMove(rec.Move)
	if err != nil {
		return dst, err
	}
	if err := rec.check(pos); err != nil {
		return dst, err
	}
	var data [maxSize]byte
	copy(data[:], code[:])
	binary.LittleEndian.PutUint16(data[scoreAt:], uint16(rec.Score))
	binary.LittleEndian.PutUint16(data[moveAt:], move)
	switch {
	case f == PSV && pos.MoveNumber() > math.MaxUint16:
		return dst, fmt.Errorf("move number %d is over %v's limit of %d", pos.MoveNumber(), f, math.MaxUint16)
	case f == PSV:
		binary.LittleEndian.PutUint16(data[numberAt:], uint16(pos.MoveNumber()))
		data[psvResultAt] = uint8(rec.Result)
	default:
		data[winnerAt] = packResult(rec.Result, rec.Flags, pos.Turn())
	}
	return append(dst, data[:f.Size()]...), nil
}
