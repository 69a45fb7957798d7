package queries

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/bitboards"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Sizes and places in bytes, from the real types.
const (
	setSize   = int(unsafe.Sizeof(board.Set{}))
	sideSize  = 16 * setSize // one colour's part of Board.Sets or Sight.Aims
	sightSize = isa.Imm(unsafe.Sizeof(board.Sight{}))

	sets    = int(unsafe.Offsetof(board.Board{}.Sets))
	squares = int(unsafe.Offsetof(board.Board{}.Squares))
	kings   = int(unsafe.Offsetof(board.Board{}.Kings))
	turn    = int(unsafe.Offsetof(board.Board{}.Turn))

	squareSets = int(unsafe.Offsetof(board.T.Square))
	coords     = int(unsafe.Offsetof(board.T.Coord))
	between    = int(unsafe.Offsetof(board.T.Between)) + board.BetweenPad*setSize
	sights     = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Sights))
	order      = int(unsafe.Offsetof(board.T.Search) + unsafe.Offsetof(board.T.Search.Order))
	aims       = sights + int(unsafe.Offsetof(board.Sight{}.Aims))
	rays       = sights + int(unsafe.Offsetof(board.Sight{}.Rays))
	jumps      = sights + int(unsafe.Offsetof(board.Sight{}.Jumps))

	setLanes = setSize / 2 // the 16-bit lanes of a vector that holds one set
)

// query emits one kernel.
type query struct {
	isa.Machine
	board, tables isa.Reg
}

// stage heads a part of a kernel with the name of its function here, and of its twin in Go.
func (q query) stage(name string) { q.Comment(name) }

// words is a set in general registers or in memory.
type words struct{ low, high isa.Value }

// at is the set in memory.
func at(m isa.Mem) words { return words{m, m.Plus(8)} }

// sight is the base from which aims, rays and jumps reach the [board.Sight] of sq.
func (q query) sight(sq isa.Value) isa.Reg { return q.Add(q.Mul(sq, sightSize), q.tables) }

// side is the offset of the mover's sets. XOR with sideSize gives the enemy's.
func (q query) side() isa.Reg {
	return q.Mul(q.And(isa.At(q.board, turn).Sized(1), isa.Imm(1)), isa.Imm(sideSize))
}

// aimers is the pieces of one side that would attack a square on an empty board:
// each of its sets, ANDed with where that piece attacks the square from. A wide
// vector takes two types at once.
func (q query) aimers(sight isa.Reg, side isa.Value) isa.Vec {
	pieces, from := isa.At(q.Add(q.board, side), sets), isa.At(q.Add(sight, side), aims)
	lanes := q.MaxLanes()
	load := func(t shogi.PieceType) isa.Vec { return q.LoadLanes(pieces.Plus(int(t)*setSize), lanes) }
	var found []isa.Vec
	for t := shogi.Pawn; t <= shogi.Dragon; t += shogi.PieceType(lanes / setLanes) {
		var set isa.Vec
		switch {
		case lanes == setLanes && shogi.ProPawn <= t && t <= shogi.ProSilver:
			continue
		case lanes == setLanes && t == shogi.Gold: // with the four types that move like it
			set = bitboards.Union(q, []isa.Vec{load(t), load(shogi.ProPawn), load(shogi.ProLance), load(shogi.ProKnight), load(shogi.ProSilver)})
		default:
			set = load(t)
		}
		// Two unions are kept apart to the end, which halves the chain of ORs.
		if set = q.AndWords(set, from.Plus(int(t)*setSize)); len(found) == 2 {
			found = []isa.Vec{found[1], q.OrWords(found[0], set)}
		} else {
			found = append(found, set)
		}
	}
	all := bitboards.Union(q, found)
	if lanes > setLanes {
		return q.OrWords(q.FirstPair(all), q.LastPair(all))
	}
	return all
}

// aimingSliders is those of the [query.aimers] that aim by sliding.
func (q query) aimingSliders(sight isa.Reg, side isa.Value) isa.Vec {
	pieces, from := isa.At(q.Add(q.board, side), sets), isa.At(q.Add(sight, side), aims)
	var found []isa.Vec
	for _, t := range []shogi.PieceType{shogi.Lance, shogi.Bishop, shogi.Rook} {
		set := q.LoadLanes(pieces.Plus(int(t)*setSize), setLanes)
		if t != shogi.Lance {
			set = q.OrWords(set, pieces.Plus(int(t.Promote())*setSize))
		}
		found = append(found, q.AndWords(set, from.Plus(int(t)*setSize)))
	}
	return bitboards.Union(q, found)
}

// visible is the squares from which an aimer does attack the square of sight,
// without the copies in the high word. occupied is in each pair of a whole vector.
func (q query) visible(sight isa.Reg, occupied isa.Vec) isa.Vec {
	lines := bitboards.AllLines(q, isa.At(sight, rays), func(lanes int) isa.Vec {
		if lanes == setLanes {
			return q.FirstPair(occupied)
		}
		return occupied
	})
	return q.OrWords(lines, isa.At(sight, jumps))
}

// bitboard takes a set out of a vector, without the copies in its high word.
func (q query) bitboard(set isa.Vec) (low, high isa.Reg) {
	low, high = q.SplitPair(set)
	return low, q.Shr(high, isa.Imm(board.HiShared))
}

// pieceOn is the piece on a square.
func (q query) pieceOn(sq isa.Reg) isa.Mem { return isa.At(q.board, squares).Indexed(sq, 1).Sized(1) }

// pop takes the lowest square out of what [query.bitboard] gave.
func (q query) pop(low, high isa.Reg) isa.Reg {
	sq := q.IfZero(low, q.Add(q.Lowest(high), isa.Imm(board.HiStart+board.HiShared)), q.Lowest(low))
	q.Set(high, q.IfZero(low, q.ClearLowest(high), high))
	q.Set(low, q.ClearLowest(low))
	return sq
}

// square is the set of one square.
func (q query) square(sq isa.Reg) isa.Mem {
	return isa.At(q.tables, squareSets).Indexed(q.Add(sq, sq), setSize/2)
}

// occupied is all the pieces, less those at without.
func (q query) occupied(without isa.Mem) words {
	black := at(isa.At(q.board, sets+int(board.Side)*setSize))
	white := at(isa.At(q.board, sets+int(board.Side)*setSize+sideSize))
	return words{
		q.Xor(q.Or(black.low, white.low), without),
		q.Xor(q.Or(black.high, white.high), without.Plus(8)),
	}
}

// lines is the base from which [query.shield] reaches the lines that start at sq.
func (q query) lines(sq isa.Value) isa.Reg {
	return q.Add(q.Mul(sq, isa.Imm(shogi.NumSquares*setSize)), q.tables)
}

// shield is not zero if a piece stands between the square of lines and sq.
func (q query) shield(lines, sq isa.Reg, occupied words) isa.Reg {
	line := isa.At(lines, between).Indexed(q.Add(sq, sq), setSize/2)
	return q.Or(q.And(occupied.low, line), q.And(occupied.high, line.Plus(8)))
}
