package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// MateInOne is a legal move that checks and leaves no reply, or NoMove. known is
// the board's survey, or nil.
func (b *Board) MateInOne(known *Survey) shogi.Move {
	free, drops, moves := b.prospects()
	if drops|moves == 0 {
		return shogi.NoMove
	}
	us, them := b.Turn&1, b.Turn&1^1
	h := hunt{b: b, known: known, us: us, king: uint(b.King(them)), free: free, occupied: b.Occupied()}
	// Any piece of ours may be the one to move, so none counts as a shield.
	h.tied = b.Blockers(them, b.Of(them, Side))
	if m := h.adjacent(drops, moves); m != shogi.NoMove {
		return m
	}
	if (drops|moves)&knightBit != 0 {
		if m := h.knights(); m != shogi.NoMove {
			return m
		}
	}
	if lines := uint64(drops / distantField & wholeWindow); lines != 0 {
		if m := h.distant(lines); m != shogi.NoMove {
			return m
		}
	}
	if moves&Centre != 0 {
		return h.discovered()
	}
	return shogi.NoMove
}

// hunt tries the checks that [Board.prospects] has left. The first three kinds
// are single checks, which a guard refutes; a double check is a discovered one.
type hunt struct {
	b     *Board
	known *Survey
	us    shogi.Color
	king  uint   // the defender's
	free  uint64 // squares of the window that the piece moved has to attack
	// tied is the defenders that are pinned, or may be after the move.
	occupied, tied Set
}

// windowOffsets is how far each bit of a window is from its centre.
var windowOffsets = [16]int{-10, -9, -8, -1, 0, 1, 8, 9, 10}

// lowest is the square of the lowest bit of a window.
func (h *hunt) lowest(window uint64) uint {
	return uint(int(h.king) + windowOffsets[bits.TrailingZeros64(window)&15])
}

// guards is the defenders, other than the king, that can surely move to sq
// after any check that does not capture them or block their way.
func (h *hunt) guards(sq uint) Set {
	them := h.us ^ 1
	return h.b.Attackers(them, sq, h.occupied).AndNot(h.tied.Or(T.Square[h.king&127]))
}

// adjacent tries the checks from next to the king. A pawn may not be dropped to mate.
func (h *hunt) adjacent(drops, moves fields) shogi.Move {
	squares := (drops | moves) / lanceField & (distantField/lanceField - 1)
	squares |= squares>>18 | squares>>36
	for window := uint64(squares|squares>>9) & wholeWindow; window != 0; window &= window - 1 {
		to, bit := h.lowest(window), fields(window&-window)
		if h.guards(to).Any() {
			continue
		}
		if drops&(bit*pieceFields) != 0 {
			for _, t := range [...]shogi.PieceType{shogi.Gold, shogi.Silver, shogi.Rook, shogi.Bishop, shogi.Lance} {
				if m := drop(t, to); drops&(bit*fieldOf[t]) != 0 && h.mates(m) {
					return m
				}
			}
		}
		if moves&(bit*pieceFields) != 0 {
			if m := h.moveTo(to, h.b.Attackers(h.us, to, h.occupied)); m != shogi.NoMove {
				return m
			}
		}
	}
	return shogi.NoMove
}

// knights tries a knight's checks.
func (h *hunt) knights() shogi.Move {
	b := h.b
	for w := aims(h.us, h.king)[shogi.Knight].AndNot(b.Of(h.us, Side)).Walk(); w.More(); w = w.Next() {
		to := w.Square()
		if h.guards(to).Any() {
			continue
		}
		if m := h.dropOn(to, shogi.Knight); m != shogi.NoMove {
			return m
		}
		if m := h.moveTo(to, aims(h.us, to)[shogi.Knight].And(b.Of(h.us, shogi.Knight))); m != shogi.NoMove {
			return m
		}
	}
	return shogi.NoMove
}

// distant tries the sliders' checks from further off, through the empty squares
// of lines. The defender holds nothing that it could drop just anywhere.
func (h *hunt) distant(lines uint64) shogi.Move {
	b, s := h.b, h.b.sets(h.us)
	sliders := s[shogi.Lance].Or(s[shogi.Bishop]).Or(s[shogi.Rook]).Or(s[shogi.Horse]).Or(s[shogi.Dragon])
	for ; lines != 0; lines &= lines - 1 {
		gap := h.lowest(lines)
		line := Through(h.king, gap)
		// The check may capture a guard on the line itself, or cut it off.
		if h.guards(gap).AndNot(line).Any() {
			continue
		}
		for to := 2*gap - h.king; to < shogi.NumSquares && line.Has(to); to += gap - h.king {
			piece := b.Squares[to]
			if piece != shogi.NoPiece && piece.Color() == h.us {
				break
			}
			for _, t := range [...]shogi.PieceType{shogi.Rook, shogi.Bishop, shogi.Lance} {
				if m := h.dropOn(to, t); m != shogi.NoMove {
					return m
				}
			}
			if m := h.moveTo(to, b.Attackers(h.us, to, h.occupied).And(sliders)); m != shogi.NoMove {
				return m
			}
			if piece != shogi.NoPiece {
				break
			}
		}
	}
	return shogi.NoMove
}

// discovered tries the moves that take a piece off a slider's line to the king.
func (h *hunt) discovered() shogi.Move {
	b, ours := h.b, h.b.Of(h.us, Side)
	for w := b.Blockers(h.us^1, h.occupied).And(ours).Walk(); w.More(); w = w.Next() {
		from := w.Square()
		targets := Attacks(b.Squares[from&127], from, h.occupied).AndNot(ours).AndNot(Through(h.king, from))
		for t := targets.Walk(); t.More(); t = t.Next() {
			if m := h.move(from, t.Square(), 0); m != shogi.NoMove {
				return m
			}
		}
	}
	return shogi.NoMove
}

func drop(t shogi.PieceType, to uint) shogi.Move {
	return DropFlag | shogi.Move(t)<<FromShift | shogi.Move(to)
}

// dropOn tries a drop, if there is such a one. A piece that checks is not dead.
func (h *hunt) dropOn(to uint, t shogi.PieceType) shogi.Move {
	b := h.b
	if b.Hands[h.us&1]&HandMask[t&7] == 0 || b.Squares[to&127] != shogi.NoPiece {
		return shogi.NoMove
	}
	if m := drop(t, to); h.closes(shogi.NewPiece(h.us, t), to, Centre) && h.mates(m) {
		return m
	}
	return shogi.NoMove
}

// moveTo tries the direct checks of some pieces that can move to a square.
func (h *hunt) moveTo(to uint, pieces Set) shogi.Move {
	for w := pieces.AndNot(h.b.Of(h.us, shogi.King)).Walk(); w.More(); w = w.Next() {
		if m := h.move(w.Square(), to, Centre); m != shogi.NoMove {
			return m
		}
	}
	return shogi.NoMove
}

// move tries a board move with and without promotion. check is Centre if the
// piece itself has to give check.
func (h *hunt) move(from, to uint, check uint64) shogi.Move {
	piece, m := h.b.Squares[from&127], shogi.Move(from<<FromShift|to)
	if zone := FarRanks(h.us, 3); piece.Type().CanPromote() && (zone>>(from%9)|zone>>(to%9))&1 != 0 {
		if h.closes(piece|Promoted, to, check) && h.mates(m|PromoteFlag) {
			return m | PromoteFlag
		}
	}
	if h.closes(piece, to, check) && !isFar(h.us, DeadRanks[piece&15], int(to%9)) && h.mates(m) {
		return m
	}
	return shogi.NoMove
}

// closes reports whether piece on to could attack every free square, and check.
func (h *hunt) closes(piece shogi.Piece, to uint, check uint64) bool {
	view := h.b.View(h.us ^ 1)
	return (h.free|check)&^(view.Threat(piece, to).uncovered()|view.Window(T.Square[to&127])) == 0
}

func (h *hunt) mates(m shogi.Move) bool {
	if h.known != nil {
		return h.known.Legal(m) && h.b.Mates(m)
	}
	return h.b.Mates(m) && !h.b.Exposes(m)
}
