package layers

import (
	"slices"
	"unsafe"
)

// A Bank is the memory of one evaluator: numbered rows as wide as an accumulator,
// and what passes between the layers. Its methods check the numbers that they are
// given, so no call can take a kernel outside it.
type Bank struct {
	Layout
	rows    []int16
	numRows uint32
}

// Layout is what the assembly reads of a [Bank].
type Layout struct {
	Rows    *int16
	Width   int
	Scratch *Scratch
	Sums    [2]Sum // the mover's and the other player's
}

// Scratch holds the inputs of each layer, and the first layer's outputs.
type Scratch struct {
	Inputs  [2 * MaxWidth]uint8
	Outputs [MaxOutputs + 2*Group]int32
	Hidden  [2 * (MaxOutputs + 2*Group)]uint8
}

// A Sum asks for row Dst to become Src plus Change, in wrapping arithmetic. Dst may be Src.
type Sum struct{ Dst, Src, Change uint32 }

// A Swap puts one row of weights into an accumulator and takes another out. Each
// is given by the index of its first weight.
type Swap struct{ In, Out uint32 }

// NewBank divides memory, which is quickest if it starts on a cache line, into rows. It panics on a
// width that no stack can have.
func NewBank(memory []int16, width int) *Bank {
	checkWidth(width)
	scratch := (*Scratch)(unsafe.Pointer(&Aligned[byte](int(unsafe.Sizeof(Scratch{})))[0]))
	return &Bank{Layout{Rows: unsafe.SliceData(memory), Width: width, Scratch: scratch}, slices.Clip(memory), uint32(len(memory) / width)}
}

// Aligned returns n zeros that start on a cache line, so that no vector lies across two.
func Aligned[T byte | int16](n int) []T {
	const line = 64
	room := make([]T, n+line)
	skip := int(-uintptr(unsafe.Pointer(&room[0])) % line / unsafe.Sizeof(room[0]))
	return room[skip : skip+n : skip+n]
}

// Row is the values of row i.
func (b *Bank) Row(i uint32) []int16 { return b.rows[int(i)*b.Width:][:b.Width:b.Width] }

// Add carries out a sum.
func (b *Bank) Add(s Sum) { addRow(b.Row(s.Dst), b.Row(s.Src), b.Row(s.Change)) }

// SwapRows sets row dst to row src with the swaps made, of which there is at least one.
func (b *Bank) SwapRows(dst, src uint32, weights []int16, swaps []Swap) {
	_ = swaps[0]
	for _, s := range swaps {
		_ = weights[int(max(s.In, s.Out)):][b.Width-1]
	}
	swapRows(b.Row(dst), b.Row(src), weights, swaps)
}

// Propagate carries out the bank's two Sums, neither of which may read what the other
// writes. It returns the raw score of the accumulators that they make.
func (b *Bank) Propagate(s *Stack) int32 {
	us, them := &b.Sums[0], &b.Sums[1]
	if max(us.Dst, us.Src, us.Change, them.Dst, them.Src, them.Change) >= b.numRows || s.width != b.Width {
		panic("layers: a sum or a stack does not fit the bank")
	}
	return propagate(b, s)
}
