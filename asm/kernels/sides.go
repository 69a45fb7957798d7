package kernels

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// This file has all that depends on the side to move. A kernel either has a copy
// for each colour, where these are constants, or one copy that reads them through
// pointers in its frame. Such a read is a load, so a stage asks only once.

// eitherColour is [kernel.colour] in a copy that serves both.
const eitherColour shogi.Color = 2

// findSides sets the pointers that depend on the side to move, and occupied.
func (k *kernel) findSides() {
	b := pointee[board.Board](k.Arg("b"))
	k.tables = pointee[board.Tables](k.Arg("t"))
	sets, sideBytes := b.field("Sets"), sizeOf[setsByType]()
	black, white := refTo[setsByType](sets.Mem), refTo[setsByType](sets.Plus(sideBytes))
	if k.colour == eitherColour {
		turn := k.Load(b.field("Turn").Mem)
		k.us = black.from(k.Add(k.Mul(turn, isa.Imm(sideBytes)), b.Base))
		k.Store(k.theirPointer, k.Add(k.Mul(k.Xor(turn, isa.Imm(1)), isa.Imm(sideBytes)), b.Base))
		k.Store(k.forwardPointer, k.index(k.tables.field("Forward"), 0, turn).Base)
		k.Store(k.linesPointer, k.index(k.tables.field("Lines"), 0, turn).Base)
	} else {
		k.us = [2]ref{black, white}[k.colour]
	}
	k.assign(k.occupied.set(), k.or(k.setOf(black, board.Side), k.setOf(white, board.Side)))
}

func (k *kernel) board() ref {
	if k.colour == eitherColour {
		return pointee[board.Board](k.Arg("b"))
	}
	return pointee[board.Board](k.us.Base)
}

// ourColour and theirColour are constants or fresh registers.
func (k *kernel) ourColour() isa.Value {
	if k.colour == eitherColour {
		return k.Load(k.board().field("Turn").Mem)
	}
	return isa.Imm(k.colour)
}

func (k *kernel) theirColour() isa.Value {
	if k.colour == eitherColour {
		return k.Xor(k.ourColour(), isa.Imm(1))
	}
	return isa.Imm(k.colour.Opponent())
}

func (k *kernel) ourSets() ref { return k.us }

func (k *kernel) theirSets() ref {
	if k.colour == eitherColour {
		return k.us.from(k.Load(k.theirPointer))
	}
	return refTo[setsByType](k.board().field("Sets").Plus(int(k.colour.Opponent()) * sizeOf[setsByType]()))
}

// forward is the mover's [board.Forward].
func (k *kernel) forward() ref {
	if k.colour == eitherColour {
		return k.tables.field("Forward").at(0).from(k.Load(k.forwardPointer))
	}
	return k.tables.field("Forward").at(int(k.colour))
}

// lines gives the mover's [board.Line] of each kind through a square. They lie at
// fixed distances from one another, so one register reaches them all.
func (k *kernel) lines(sq square) func(kind int) ref {
	lines, origin := k.tables.field("Lines").at(0), isa.Value(k.linesPointer)
	if k.colour != eitherColour {
		lines, origin = k.tables.field("Lines").at(int(k.colour)), k.tables.Base
	}
	base := k.Add(k.Mul(sq.bit, isa.Imm(sizeOf[board.Line]())), origin)
	return func(kind int) ref { return lines.at(kind, sq.start).from(base) }
}

// pushed is a word of pawns moved one rank forward. Black's go towards bit 0.
func (k *kernel) pushed(pawns isa.Value, forward ref) isa.Reg {
	switch k.colour {
	case shogi.Black:
		return k.Shr(pawns, isa.Imm(1))
	case shogi.White:
		return k.Shl(pawns, isa.Imm(1))
	}
	return k.Shr(k.Mul(pawns, forward.field("PawnFactor").Mem), isa.Imm(1))
}

// inland finds the mover's [board.InlandRanks] in a set: they start so many bits
// into each file of the shifted set.
func (k *kernel) inland(s set, forward ref) (shifted set, skipped int) {
	if k.colour != eitherColour {
		return s, int(board.T.Forward[k.colour].InlandStart)
	}
	start := k.Load(forward.field("InlandStart").Mem)
	return both(func(h half) isa.Value { return k.Shr(s[h], start) }), 0
}

// byKingAt is the entry of a table by colour and king. king is a square plus one.
func (k *kernel) byKingAt(table ref, colour, king isa.Value) ref {
	if c, ok := colour.(isa.Imm); ok {
		return k.index(table.at(int(c)), 0, king)
	}
	return k.index(table.at(0), 0, k.Add(k.Mul(colour, isa.Imm(table.at(0).typ.Len())), king))
}

// byKing is byKingAt for the square where that colour's king stands.
func (k *kernel) byKing(table ref, colour isa.Value) ref {
	return k.byKingAt(table, colour, k.kingOf(colour))
}

// kingOf is the square of a colour's king plus one, or 0 if it has none.
func (k *kernel) kingOf(colour isa.Value) isa.Mem {
	return k.index(k.board().field("Kings"), 0, colour).Mem
}

func (k *kernel) ourView() ref { return k.byKing(k.tables.field("Kings"), k.ourColour()) }

func (k *kernel) theirView() ref { return k.byKing(k.tables.field("Kings"), k.theirColour()) }
