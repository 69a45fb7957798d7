package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// output is what becomes of the moves. One move advances kernel.out by
// 1<<output: one for a count, and two or four bytes in a list.
type output int

const (
	counter    output = iota
	narrowList        // of Move
	wideList          // of Move32
)

// start is the first value of kernel.out.
func (k *kernel) start() isa.Value {
	if k.output == counter {
		return isa.Imm(0)
	}
	return k.Arg("out")
}

// result is the number of moves so far.
func (k *kernel) result() isa.Reg { return k.Shr(k.Sub(k.out, k.start()), isa.Imm(k.output)) }

// A landed finds the piece that a move leaves on its destination, as [board.Lanes].
// Only a wide list needs it, so the others never call it.
type landed func() ref

// ours is the mover's piece of a type that is known when generating.
func (k *kernel) ours(t shogi.PieceType) landed {
	return func() ref { return k.forward().field("Pieces").at(int(t)) }
}

// held is the piece in a register, plus promotion: 0 or [board.Promoted].
func (k *kernel) held(piece isa.Reg, promotion int) landed {
	return func() ref { return k.index(k.tables.field("Small"), promotion, piece) }
}

// write stores moves at the end of the list, leaving the end where it is.
func (k *kernel) write(moves isa.Vec, piece landed) {
	if k.output == wideList {
		k.StorePairs(isa.At(k.out, 0), moves, k.SplatLanes(piece().Mem, k.MaxLanes()))
	} else {
		k.StoreLanes(isa.At(k.out, 0), moves)
	}
}

// advance moves the end on by n moves.
func (k *kernel) advance(n isa.Reg) {
	k.Set(k.out, k.Address(isa.At(k.out, 0).Indexed(n, 1<<k.output)))
}

// offsets is the row of [board.Tables.Rows] for nine bits.
func (k *kernel) offsets(shape board.Shape, bits isa.Reg) isa.Mem {
	return k.index(k.tables.field("Rows").at(int(shape)), 0, bits).Mem
}

// passRow moves end on by as many moves as bits has set. Every later store
// waits for this, so it takes the quickest way that the instruction set has.
func (k *kernel) passRow(end isa.Reg, of output, bits isa.Reg) {
	if k.QuickCount() {
		k.Set(end, k.Address(isa.At(end, 0).Indexed(k.Count(bits), 1<<of)))
	} else {
		k.Set(end, k.Add(end, k.index(k.tables.field("Advance").at(int(of)), 0, bits).Mem))
	}
}

// row adds a move for each of up to eight set bits: base plus the bit's offset.
// It always stores eight, and the next row overwrites those too many.
func (k *kernel) row(shape board.Shape, bits isa.Reg, base ref, piece landed) {
	if k.output != counter {
		k.write(k.AddBytes(k.offsets(shape, bits), base.Mem), piece)
	}
	k.passRow(k.out, k.output, bits)
}

// promotingRow is row with the promotion flag.
func (k *kernel) promotingRow(shape board.Shape, bits isa.Reg, base ref, piece landed) {
	if k.output != counter {
		k.write(k.AddLanes(k.AddBytes(k.offsets(shape, bits), base.Mem), k.tables.field("Promote").Mem), piece)
	}
	k.passRow(k.out, k.output, bits)
}

// one adds a single move.
func (k *kernel) one(move isa.Value, piece landed) {
	const moveBytes = 2
	if k.output != counter {
		k.Store(isa.At(k.out, 0).Sized(moveBytes), move)
	}
	if k.output == wideList {
		k.Store(isa.At(k.out, moveBytes).Sized(moveBytes), piece().at(0).Mem)
	}
	k.Set(k.out, k.Add(k.out, isa.Imm(1<<k.output)))
}
