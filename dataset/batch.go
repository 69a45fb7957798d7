package dataset

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

// A Batch fills the rows of training arrays, which lie in one piece of memory.
// Call Start, Add for each row, and Finish; and then the same for the next batch.
type Batch struct {
	options  Options
	capacity int // in rows
	size     int
	// offsets are multiples of a cache line, and a row size is 0 for an array that there is not.
	offsets, rowSizes [numArrays]int

	memory, own []byte
	rows        int
	open        bool // between Start and Finish
	mirror      position.Position
	stream      *stream // nil unless the planes go past the cache
}

// cacheSize is about the most that stays in a core's share of the cache.
const cacheSize = 4 << 20

// maxBatchBytes keeps a mistaken size from using up the machine's memory.
const maxBatchBytes = min(8<<30, math.MaxInt/8)

// NewBatch returns a batch with room for so many rows, and at least one. It refuses
// more than fit in 8 GiB, or on a 32-bit machine in 256 MiB.
func NewBatch(o Options, rows int) (*Batch, error) {
	if most := maxBatchBytes / o.rowSize(); rows > most {
		return nil, fmt.Errorf("%d rows are too many for one batch: at most %d fit", rows, most)
	}
	b := &Batch{options: o, capacity: max(rows, 1)}
	for _, a := range o.arrays() {
		b.offsets[a.id], b.rowSizes[a.id] = b.size, a.rowSize
		b.size += (b.capacity*a.rowSize + planes.LineSize - 1) / planes.LineSize * planes.LineSize
	}
	if o.Float32 && !o.Packed && b.size > cacheSize {
		b.stream = &stream{features2: make([]bitboard.Bitboard, planes.StreamGroup*o.features2Planes())}
	}
	return b, nil
}

// Arrays lists the arrays.
func (b *Batch) Arrays() []Array {
	arrays := b.options.arrays()
	for i := range arrays {
		arrays[i].Offset = b.offsets[arrays[i].id]
	}
	return arrays
}

// Size is the number of bytes of memory that the arrays need.
func (b *Batch) Size() int { return b.size }

// Len is the number of rows since Start.
func (b *Batch) Len() int { return b.rows }

// Bytes is the rows so far of the named array, or nil if there is none. For the name
// "" it is all of the memory.
func (b *Batch) Bytes(name string) []byte {
	if name == "" {
		return b.memory
	}
	if id := slices.Index(arrayNames[:], name); id >= 0 && b.rowSizes[id] != 0 && b.memory != nil {
		return b.latest(arrayID(id), b.rows)
	}
	return nil
}

// toLine is the distance from the start of memory to that of a cache line.
func toLine(memory []byte) uintptr {
	return -uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % planes.LineSize
}

// Start begins at the first row of memory, which must have [Batch.Size] bytes and start
// at a multiple of 64. With nil, the batch uses memory of its own.
func (b *Batch) Start(memory []byte) error {
	if memory == nil {
		if b.own == nil {
			b.own = make([]byte, b.size+planes.LineSize)
		}
		memory = b.own[toLine(b.own):]
	}
	if len(memory) < b.size || toLine(memory) != 0 {
		return fmt.Errorf("a batch needs %d bytes that start at a multiple of %d", b.size, planes.LineSize)
	}
	if b.memory, b.rows, b.open = memory[:b.size], 0, true; b.stream != nil {
		b.stream.reset()
	}
	return nil
}

// Finish completes the rows that have been added, and returns their number.
func (b *Batch) Finish() int {
	if b.open = false; b.stream != nil && b.stream.rows > 0 {
		b.flush()
	}
	return b.rows
}

// positionOnly stands in for a nil sample.
var positionOnly = Sample{Value: 0.5, Weight: 1}

// Add writes the next row: the position and its sample, or their mirror image. With
// a nil sample, only the planes and the mask mean anything. A score or a result that
// the sample lacks is written as 0, so leave such a sample out, or else that array.
func (b *Batch) Add(pos *position.Position, s *Sample, mirrored bool) error {
	if !b.open || b.rows == b.capacity {
		return errors.New("the batch is full, finished or not started")
	}
	s = cmp.Or(s, &positionOnly)
	if mirrored {
		setup := pos.Setup()
		for file := range 4 {
			left, right := (*[9]shogi.Piece)(setup.Squares[9*file:]), (*[9]shogi.Piece)(setup.Squares[9*(8-file):])
			*left, *right = *right, *left
		}
		if err := b.mirror.Reset(&setup); err != nil {
			return err
		}
		pos = &b.mirror
	}
	b.rows++
	label := b.options.label(s.Move, pos.Turn(), mirrored)
	binary.NativeEndian.PutUint16(b.row(labelArray), uint16(label))
	if !b.options.NoScore {
		binary.NativeEndian.PutUint16(b.row(scoreArray), uint16(s.Score))
		floats(b.row(valueArray))[0] = s.Value
	}
	if !b.options.NoResult {
		b.row(resultArray)[0] = byte(s.Result)
	}
	if b.options.Weight {
		floats(b.row(weightArray))[0] = s.Weight
	}
	if b.options.Policy {
		b.writePolicy(s, label, pos.Turn(), mirrored)
	}
	var err error
	if b.options.Mask {
		err = policy.LegalMask(b.row(maskArray), pos)
	}
	return cmp.Or(err, b.writePlanes(pos))
}

// latest is the last so many rows of an array.
func (b *Batch) latest(id arrayID, rows int) []byte {
	return b.memory[b.offsets[id]+(b.rows-rows)*b.rowSizes[id]:][:rows*b.rowSizes[id]]
}

func (b *Batch) row(id arrayID) []byte { return b.latest(id, 1) }

func floats(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
}

// writePolicy divides the visits by their sum, in float32 as dlshogi does. With
// no visits, all goes to the only candidate, or else to the move played.
func (b *Batch) writePolicy(s *Sample, played int, turn shogi.Color, mirrored bool) {
	shares := floats(b.row(policyArray))
	clear(shares)
	var sum uint64
	for _, v := range s.Visits {
		if !v.Move.IsSpecial() {
			sum += uint64(v.Count)
		}
	}
	if sum == 0 {
		if len(s.Visits) == 1 {
			played = b.options.label(s.Visits[0].Move, turn, mirrored)
		}
		if played != noLabel {
			shares[played] = 1
		}
		return
	}
	for _, v := range s.Visits {
		if label := b.options.label(v.Move, turn, mirrored); label != noLabel {
			shares[label] = float32(v.Count) / float32(sum)
		}
	}
}

func (b *Batch) writePlanes(pos *position.Position) error {
	switch {
	case b.stream != nil:
		if b.stream.add(board.Of(pos), b.options.features2Planes()); b.stream.rows == planes.StreamGroup {
			b.flush()
		}
		return nil
	case b.options.Packed:
		return policy.PackedPlanes(b.row(features1Array), b.row(features2Array), pos)
	case b.options.Float32:
		return policy.FloatPlanes(floats(b.row(features1Array)), floats(b.row(features2Array)), pos)
	default:
		return policy.BytePlanes(b.row(features1Array), b.row(features2Array), pos)
	}
}

// flush expands the planes that wait in the stream.
func (b *Batch) flush() {
	s := b.stream
	latest := func(id arrayID) []float32 { return floats(b.latest(id, s.rows)) }
	planes.Stream(latest(features1Array), s.features1[:s.rows*policy.Features1Planes])
	planes.Stream(latest(features2Array), s.features2[:s.rows*b.options.features2Planes()])
	s.reset()
}
