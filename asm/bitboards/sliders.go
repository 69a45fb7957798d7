package bitboards

import (
	"slices"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/raymask"
)

// The places in a row of the table.
const (
	rowSize       = isa.Imm(unsafe.Sizeof(raymask.Square{}))
	diagonalsLow  = int(unsafe.Offsetof(raymask.Square{}.DiagonalsLow))
	diagonalsHigh = int(unsafe.Offsetof(raymask.Square{}.DiagonalsHigh))
	rankLow       = int(unsafe.Offsetof(raymask.Square{}.RankLow))
	rankHigh      = int(unsafe.Offsetof(raymask.Square{}.RankHigh))
	north         = int(unsafe.Offsetof(raymask.Square{}.North))
	south         = int(unsafe.Offsetof(raymask.Square{}.South))
)

// Occupancy gives the occupied squares in each pair of a vector of so many lanes.
type Occupancy func(lanes int) isa.Vec

// A slider works out the attacks from the square whose rays are at row.
type slider func(m isa.Machine, row isa.Mem, occupied Occupancy) isa.Vec

// each applies a slider to n squares. An invalid one attacks nothing.
func each(attacks slider) func(isa.Machine) {
	return func(m isa.Machine) {
		dst, squares, occupied := m.Arg("dst"), m.Arg("squares"), m.Arg("occupied")
		n, rays := m.Arg("n"), m.Arg("rays")
		invalid, next := m.Label("invalid"), m.Label("next")
		cursors := []isa.Cursor{{Pointer: dst, Size: setSize}, {Pointer: squares, Size: 1}, {Pointer: occupied, Size: setSize}}
		isa.Repeat(m, n, 1, cursors, func() {
			sq := m.Load(isa.At(squares, 0).Sized(1))
			m.JumpIfAbove(sq, isa.Imm(shogi.NumSquares-1), invalid)
			row := m.Add(rays, m.Mul(sq, rowSize))
			blockers := func(lanes int) isa.Vec { return m.SplatPair(isa.At(occupied, 0), lanes) }
			m.StoreLanes(isa.At(dst, 0), attacks(m, isa.At(row, 0), blockers))
			m.Mark(next)
		})
		m.Return(nil)

		m.Mark(invalid)
		m.Store(isa.At(dst, 0), isa.Imm(0))
		m.Store(isa.At(dst, 8), isa.Imm(0))
		m.Jump(next)
	}
}

func minusOne(m isa.Machine, lanes int) isa.Vec {
	return m.Constant(slices.Repeat([]uint64{1<<64 - 1}, lanes/4)...)
}

// upToBlocker is the part of each word of ray up to and including its lowest
// blocker, where borrow is -1. Where borrow is 0 it is empty.
func upToBlocker(m isa.Machine, ray, blockers, borrow isa.Vec) isa.Vec {
	return m.AndWords(m.XorWords(m.AddWords(blockers, borrow), blockers), ray)
}

// southward needs no borrow between the words, since a file lies within one.
func southward(m isa.Machine, row isa.Mem, occupied Occupancy) isa.Vec {
	ray := m.LoadLanes(row.Plus(south), setLanes)
	return upToBlocker(m, ray, m.AndWords(ray, occupied(setLanes)), minusOne(m, setLanes))
}

// northward smears each blocker over the squares that it hides.
func northward(m isa.Machine, row isa.Mem, occupied Occupancy) isa.Vec {
	ray := m.LoadLanes(row.Plus(north), setLanes)
	hidden := m.ShrWords(m.AndWords(ray, occupied(setLanes)), 1)
	for _, by := range []int{1, 2, 4} {
		hidden = m.OrWords(hidden, m.ShrWords(hidden, by))
	}
	return m.AndNotWords(ray, hidden)
}

// across is the attacks along lines that cross the files, whose low and high
// words are stored as [raymask.Square] describes. A wide vector takes two
// lines, which is four rays, at once.
func across(m isa.Machine, lines int, lowRays, highRays isa.Mem, occupied Occupancy) isa.Vec {
	lanes := min(m.MaxLanes(), lines*setLanes)
	forwards := occupied(lanes)
	backwards := m.ReverseBytes(forwards)
	lowOccupied, highOccupied := m.LowWords(forwards, backwards), m.HighWords(forwards, backwards)

	var lows, highs []isa.Vec
	for at := 0; at < lines*setSize; at += 2 * lanes {
		low, high := m.LoadLanes(lowRays.Plus(at), lanes), m.LoadLanes(highRays.Plus(at), lanes)
		blockers := m.AndWords(low, lowOccupied)
		lows = append(lows, upToBlocker(m, low, blockers, minusOne(m, lanes)))
		highs = append(highs, upToBlocker(m, high, m.AndWords(high, highOccupied), m.ZeroWords(blockers)))
	}
	low, high := Union(m, lows), Union(m, highs)
	all := m.OrWords(m.LowWords(low, high), m.ReverseBytes(m.HighWords(low, high)))
	if lanes > setLanes {
		return m.OrWords(m.FirstPair(all), m.LastPair(all))
	}
	return all
}

// Union is the OR of some vectors.
func Union(m isa.Machine, vectors []isa.Vec) isa.Vec {
	all := vectors[0]
	for _, v := range vectors[1:] {
		all = m.OrWords(all, v)
	}
	return all
}

func bishop(m isa.Machine, row isa.Mem, occupied Occupancy) isa.Vec {
	return across(m, 2, row.Plus(diagonalsLow), row.Plus(diagonalsHigh), occupied)
}

func rook(m isa.Machine, row isa.Mem, occupied Occupancy) isa.Vec {
	return Union(m, []isa.Vec{
		northward(m, row, occupied),
		southward(m, row, occupied),
		across(m, 1, row.Plus(rankLow), row.Plus(rankHigh), occupied),
	})
}

// AllLines is a bishop's and a rook's attacks together, from the square whose
// [raymask.Square] is at rays.
func AllLines(m isa.Machine, rays isa.Mem, occupied Occupancy) isa.Vec {
	return m.OrWords(bishop(m, rays, occupied), rook(m, rays, occupied))
}
