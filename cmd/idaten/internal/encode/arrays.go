package encode

import (
	"encoding/binary"
	"errors"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cmd/idaten/internal/npy"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// The arrays that a run can write.
const (
	features1 = iota
	features2
	label
	score
	result
	mask
	numArrays
)

var fileNames = [numArrays]string{"features1.npy", "features2.npy", "label.npy", "score.npy", "result.npy", "mask.npy"}

// Array is one file of the output.
type Array struct {
	Name string
	npy.Layout
	id int
}

// arraysFor lists what a run writes. Only records have scores and results.
func arraysFor(opts Options, fromRecords bool) (arrays []Array) {
	add := func(id int, t npy.Type, row ...int) {
		arrays = append(arrays, Array{fileNames[id], npy.Layout{Type: t, Row: row}, id})
	}
	cell, labels := npy.Uint8, policy.NumLabels
	if opts.Float32 {
		cell = npy.Float32
	}
	if opts.Compact {
		labels = policy.NumCompactLabels
	}
	add(features1, cell, policy.Features1Planes, 9, 9)
	add(features2, cell, policy.Features2Planes, 9, 9)
	add(label, npy.Int16)
	if fromRecords {
		add(score, npy.Int16)
		add(result, npy.Int8)
	}
	if opts.Mask {
		add(mask, npy.Bool, labels)
	}
	return arrays
}

// A sample is a position and a legal move in it. A game gives no score or result.
type sample struct {
	setup position.Setup
	record.Record
}

// A block holds consecutive rows of every array.
type block struct {
	opts   Options
	arrays []Array
	data   [numArrays][]byte
	rows   int
	pos    position.Position
}

func newBlock(opts Options, arrays []Array, rows int) *block {
	b := &block{opts: opts, arrays: arrays}
	for _, a := range arrays {
		// Allocating floats aligns the bytes for any type of value.
		floats := make([]float32, rows*a.RowSize()/4+1)
		b.data[a.id] = unsafe.Slice((*byte)(unsafe.Pointer(&floats[0])), 4*len(floats))
	}
	return b
}

// fill replaces the rows with those of samples.
func (b *block) fill(samples []sample) error {
	b.rows = 0
	for i := range samples {
		s := &samples[i]
		if err := b.pos.Reset(&s.setup); err != nil {
			return err
		}
		err := b.add(&b.pos, s.Move, s)
		if err == nil && b.opts.Mirror {
			err = b.add(b.pos.MirrorFile(), s.Move.MirrorFile(), s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *block) add(pos *position.Position, m shogi.Move, s *sample) error {
	var row [numArrays][]byte
	for _, a := range b.arrays {
		size := a.RowSize()
		row[a.id] = b.data[a.id][b.rows*size:][:size]
	}
	b.rows++

	l, err := policy.LabelOf(m, pos.Turn())
	number := uint16(l)
	if b.opts.Compact {
		c, _ := l.Compact() // every legal move has one
		number = uint16(c)
	}
	binary.NativeEndian.PutUint16(row[label], number)
	if row[score] != nil {
		binary.NativeEndian.PutUint16(row[score], uint16(s.Score))
		row[result][0] = byte(s.Result)
	}
	if row[mask] != nil {
		err = errors.Join(err, policy.LegalMask(row[mask], pos))
	}
	if b.opts.Float32 {
		return errors.Join(err, policy.FloatPlanes(asFloats(row[features1]), asFloats(row[features2]), pos))
	}
	return errors.Join(err, policy.BytePlanes(row[features1], row[features2], pos))
}

func asFloats(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(&data[0])), len(data)/4)
}

// bytes is the filled rows of one array.
func (b *block) bytes(a Array) []byte { return b.data[a.id][:b.rows*a.RowSize()] }
