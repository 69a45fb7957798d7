package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/board"
)

// output is what becomes of the moves. A move advances kernel.out by 1<<output.
type output int

const (
	counter output = iota
	narrowList
	wideList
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

// mover gives the piece that stands on the destination, in every lane of a
// vector. Only a wide list asks.
type mover func() isa.Vec

// ours is a mover that is known when generating.
func (k *kernel) ours(t shogi.PieceType) mover {
	return func() isa.Vec { return k.SplatLanes(k.tables.field("Small").at(piece(k.us, t)).Mem, k.MaxLanes()) }
}

// computed is the mover first+n.
func (k *kernel) computed(first int, n isa.Value) mover {
	return func() isa.Vec { return k.SplatLanes(k.next(k.tables.field("Small").at(first), n).Mem, k.MaxLanes()) }
}

// write stores moves at the end of the list, leaving the end where it is.
func (k *kernel) write(moves isa.Vec, by mover) {
	if k.output == wideList {
		k.StorePairs(isa.At(k.out, 0), moves, by())
	} else {
		k.StoreLanes(isa.At(k.out, 0), moves)
	}
}

// advance moves the end on by n moves.
func (k *kernel) advance(n isa.Reg) {
	k.Set(k.out, k.Address(isa.At(k.out, 0).Indexed(n, 1<<k.output)))
}

func (k *kernel) offsets(shape board.Shape, bits isa.Reg) isa.Mem {
	return k.tables.field("Rows").at(int(shape), 0).next(bits).Mem
}

// passRow moves end on by a row. Every later store waits for this, so it is
// worth the quickest way.
func (k *kernel) passRow(end isa.Reg, of output, bits isa.Reg) {
	if k.QuickCount() {
		k.Set(end, k.Address(isa.At(end, 0).Indexed(k.Count(bits), 1<<of)))
	} else {
		k.Set(end, k.Add(end, k.tables.field("Advance").at(int(of), 0).next(bits).Mem))
	}
}

// row adds a move for each of up to eight set bits: base plus the bit's offset.
func (k *kernel) row(shape board.Shape, bits isa.Reg, base place, by mover) {
	if k.output != counter {
		k.write(k.AddBytes(k.offsets(shape, bits), base.Mem), by)
	}
	k.passRow(k.out, k.output, bits)
}

// promotingRow is row with the promotion flag.
func (k *kernel) promotingRow(shape board.Shape, bits isa.Reg, base place, by mover) {
	if k.output != counter {
		k.write(k.AddLanes(k.AddBytes(k.offsets(shape, bits), base.Mem), k.tables.field("Promote").Mem), by)
	}
	k.passRow(k.out, k.output, bits)
}

// one adds a move by a piece of ours of type t.
func (k *kernel) one(move isa.Value, t shogi.PieceType) {
	switch k.output {
	case narrowList:
		k.Store(isa.At(k.out, 0).Sized(2), move)
	case wideList:
		k.Store(isa.At(k.out, 0).Sized(4), k.Or(move, isa.Imm(shogi.NewMove32(0, shogi.NewPiece(k.us, t)))))
	case counter:
	}
	k.Set(k.out, k.Add(k.out, isa.Imm(1<<k.output)))
}
