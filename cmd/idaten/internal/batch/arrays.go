// Package batch turns samples into the rows of training arrays.
package batch

import (
	"fmt"
	"unsafe"

	"github.com/idaten-go/shogi/cmd/idaten/internal/npy"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/policy"
)

// Options says which arrays there are, and in what form.
type Options struct {
	Float32      bool // planes as float32, not uint8
	Packed       bool // planes as bits
	EnteringKing bool // 119 planes in features2
	Compact      bool // compact labels, in the masks and the policy too
	Mask         bool // add the legal masks
	Policy       bool // add the shares of the visits
}

// SetPlanes takes the name of a layout.
func (o *Options) SetPlanes(name string) error {
	if o.EnteringKing = name == "entering-king"; !o.EnteringKing && name != "dlshogi" {
		return fmt.Errorf("must be dlshogi or entering-king, not %.32q", name)
	}
	return nil
}

// ID names an array.
type ID int

// The arrays. Score, Result and Value are the value targets.
const (
	Features1 ID = iota
	Features2
	Label
	Score
	Result
	Value
	Mask
	Policy
	NumArrays
)

func (id ID) String() string {
	return [...]string{"features1", "features2", "label", "score", "result", "value", "mask", "policy"}[id]
}

// Array is the type and the shape of one array's rows.
type Array struct {
	ID ID
	npy.Layout
}

func (o Options) features2Planes() int {
	if o.EnteringKing {
		return policy.EnteringKingPlanes
	}
	return policy.Features2Planes
}

// Arrays lists the arrays.
func (o Options) Arrays() (arrays []Array) {
	add := func(id ID, t npy.Type, row ...int) { arrays = append(arrays, Array{id, npy.Layout{Type: t, Row: row}}) }
	cell, labels := npy.Uint8, policy.NumLabels
	if o.Float32 {
		cell = npy.Float32
	}
	if o.Compact {
		labels = policy.NumCompactLabels
	}
	if o.Packed {
		add(Features1, npy.Uint8, policy.PackedFeatures1Size)
		add(Features2, npy.Uint8, (o.features2Planes()+7)/8)
	} else {
		add(Features1, cell, policy.Features1Planes, 9, 9)
		add(Features2, cell, o.features2Planes(), 9, 9)
	}
	add(Label, npy.Int16)
	add(Score, npy.Int16)
	add(Result, npy.Int8)
	add(Value, npy.Float32)
	if o.Mask {
		add(Mask, npy.Bool, labels)
	}
	if o.Policy {
		add(Policy, npy.Float32, labels)
	}
	return arrays
}

// Layout is where the arrays lie in one piece of memory, each with room for Rows rows.
type Layout struct {
	Options
	Rows int
	// Offsets are multiples of a cache line.
	Offsets [NumArrays]int
	Size    int

	rowSizes [NumArrays]int // 0 for an array that there is not
}

// RowSize is the number of bytes in a row of all the arrays.
func (o Options) RowSize() (size int) {
	for _, a := range o.Arrays() {
		size += a.RowSize()
	}
	return size
}

// Layout lays out so many rows.
func (o Options) Layout(rows int) *Layout {
	l := &Layout{Options: o, Rows: rows}
	for _, a := range o.Arrays() {
		l.Offsets[a.ID], l.rowSizes[a.ID] = l.Size, a.RowSize()
		l.Size += (rows*a.RowSize() + planes.LineSize - 1) / planes.LineSize * planes.LineSize
	}
	return l
}

// Allocate returns memory for the arrays, which starts at a cache line.
func (l *Layout) Allocate() []byte {
	memory := make([]byte, l.Size+planes.LineSize)
	return memory[-uintptr(unsafe.Pointer(&memory[0]))%planes.LineSize:][:l.Size]
}

// Bytes is some rows of one array in memory.
func (l *Layout) Bytes(memory []byte, id ID, first, rows int) []byte {
	return memory[l.Offsets[id]+first*l.rowSizes[id]:][:rows*l.rowSizes[id]]
}
