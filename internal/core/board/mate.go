package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

// Leads is what the first part of [Board.MateInOne] finds: a mate from next to the
// king, and failing that which of the rarer kinds of check may still be one.
type Leads uint64

// The parts of [Leads].
const (
	// MateLead is the bits of the move.
	MateLead Leads = 1<<16 - 1
	// DiscoveryLead and KnightLead stand for those kinds of check.
	DiscoveryLead Leads = Centre << 16
	KnightLead          = Leads(KnightBit)
	// DistantLeads is the window's squares through which a slider might mate.
	DistantLeads = Leads(DistantField * WholeWindow)
	// FreeShift places the king's free squares, which are given with any lead.
	FreeShift = 32
)

// adjacentMateGeneric is the first part of [Board.MateInOne], which the other
// back ends do in a kernel. All try the checks in the same order.
func adjacentMateGeneric(b *Board, delicate uint64) Leads {
	free, drops, moves := b.prospects()
	if drops|moves == 0 {
		return 0
	}
	if (drops|moves)&(PieceFields*WholeWindow) != 0 {
		h := b.hunt(free, delicate)
		if m := h.adjacent(drops, moves); m != shogi.NoMove {
			return Leads(m)
		}
	}
	leads := Leads(drops|moves)&(KnightLead|DistantLeads) | Leads(moves&Centre)<<16
	if leads == 0 {
		return 0
	}
	return leads | Leads(free)<<FreeShift
}

// follow is the mate among leads, or NoMove.
func (b *Board) follow(leads Leads, delicate uint64) (m shogi.Move) {
	h := b.hunt(uint64(leads>>FreeShift&WholeWindow), delicate)
	if leads&KnightLead != 0 {
		m = h.knights()
	}
	if m == shogi.NoMove && leads&DistantLeads != 0 {
		m = h.distant(uint64(Fields(leads) / DistantField & WholeWindow))
	}
	if m == shogi.NoMove && leads&DiscoveryLead != 0 {
		m = h.discovered()
	}
	return m
}

func (b *Board) hunt(free, delicate uint64) hunt {
	return hunt{b, b.Turn & 1, uint(b.King(b.Turn ^ 1)), free, delicate, b.Occupied()}
}

// hunt tries the checks that [Board.prospects] has left. The first three kinds
// are single checks, which a guard refutes; a double check is a discovered one.
type hunt struct {
	b        *Board
	us       shogi.Color
	king     uint   // the defender's
	free     uint64 // squares of the window that the piece moved has to attack
	delicate uint64 // as in a [Survey]
	occupied Set
}

// lowest is the square of the lowest bit of a window.
func (h *hunt) lowest(window uint64) uint {
	return h.king - WindowCorner + uint(T.Search.Mates.Offsets[bits.TrailingZeros64(window)&63])
}

// guards is the defenders, other than the king, that can surely move to sq
// after any check that does not capture them or block their way.
func (h *hunt) guards(sq uint) Set {
	b, them := h.b, h.us^1
	guards := b.Attackers(them, sq, h.occupied).AndNot(T.Square[h.king&127])
	if !guards.Any() {
		return guards
	}
	// Any piece of ours may be the one to move, so none counts as a shield.
	return guards.AndNot(b.Blockers(them, b.Of(them, Side)))
}

// adjacent tries the checks from next to the king. A pawn may not be dropped to mate.
func (h *hunt) adjacent(drops, moves Fields) shogi.Move {
	squares := (drops | moves) / LanceField & (DistantField/LanceField - 1)
	squares |= squares>>18 | squares>>36
	for window := uint64(squares|squares>>9) & WholeWindow; window != 0; window &= window - 1 {
		to, bit := h.lowest(window), Fields(window&-window)
		if h.guards(to).Any() {
			continue
		}
		for types := uint64(drops & (bit * PieceFields)); types != 0; types &= types - 1 {
			if m := T.Search.Mates.Drops[bits.TrailingZeros64(types)&63] | shogi.Move(to); h.mates(m) {
				return m
			}
		}
		if moves&(bit*PieceFields) != 0 {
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
	b, them := h.b, h.us^1
	for ; lines != 0; lines &= lines - 1 {
		gap := h.lowest(lines)
		// Only the types that check from the gap can do so from beyond it.
		types := T.Search.Checks[them&1][h.king+1][gap&127]
		slider, beyond := shogi.Rook, 2*gap-h.king
		if types&(1<<shogi.Bishop) != 0 {
			slider = shogi.Bishop
		}
		sliders, held := b.Of(h.us, slider).Or(b.Of(h.us, slider|Promoted)), HandMask[slider]
		if types&(1<<shogi.Lance) != 0 {
			sliders, held = sliders.Or(b.Of(h.us, shogi.Lance)), held|HandMask[shogi.Lance]
		}
		held &= b.Hands[h.us&1]
		if held == 0 && !sliders.Any() || b.canDrop(them, gap) {
			continue
		}
		line := Through(h.king, gap)
		// The check may capture a guard on the line itself, or cut it off.
		if h.guards(gap).AndNot(line).Any() {
			continue
		}
		for to := beyond; to < shogi.NumSquares && line.Has(to); to += gap - h.king {
			if b.Of(h.us, Side).Has(to) {
				break
			}
			if m := h.slideTo(to, slider, sliders, held); m != shogi.NoMove {
				return m
			}
			if b.Squares[to] != shogi.NoPiece {
				break
			}
		}
	}
	return shogi.NoMove
}

// slideTo tries the distant checks from one square: by the pieces held, which
// are lances or of the type slider, and by the sliders on the board.
func (h *hunt) slideTo(to uint, slider shogi.PieceType, sliders Set, held shogi.Hand) shogi.Move {
	for _, t := range [...]shogi.PieceType{slider, shogi.Lance} {
		if held&HandMask[t&7] != 0 {
			if m := h.dropOn(to, t); m != shogi.NoMove {
				return m
			}
		}
	}
	for w := sliders.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		if T.Search.Sights[to].Aims[h.b.Squares[from&127]&31].Has(from) && !Between(to, from).And(h.occupied).Any() {
			if m := h.move(from, to, Centre); m != shogi.NoMove {
				return m
			}
		}
	}
	return shogi.NoMove
}

// discovered tries the moves that take a piece off a slider's line to the king.
func (h *hunt) discovered() shogi.Move {
	b, them, ours := h.b, h.us^1, h.b.Of(h.us, Side)
	for w := b.Blockers(them, h.occupied).And(ours).Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := b.Squares[from&127]
		targets := Attacks(piece, from, h.occupied).AndNot(ours).AndNot(Through(h.king, from))
		// aiming is where the piece, promoted or not, could attack a square from.
		aiming := func(sq uint) Set {
			aims := &T.Search.Sights[sq].Aims
			return aims[piece&31].Or(aims[(piece|T.Search.Mates.Promotion[piece&31])&31])
		}
		if b.Hands[them&1]&Interposers != 0 { // a drop on from answers all but a double check
			targets = targets.And(aiming(h.king))
		}
		for free := h.free; free != 0; free &= free - 1 {
			sq := h.lowest(free)
			targets = targets.And(aiming(sq).Or(T.Square[sq&127]))
		}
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
	if zone := &T.Search.Mates.Zone[h.us&1]; T.Search.Mates.Promotion[piece&31]&(zone[from&127]|zone[to&127]) != 0 {
		if h.closes(piece|Promoted, to, check) && h.mates(m|PromoteFlag) {
			return m | PromoteFlag
		}
	}
	if h.closes(piece, to, check) && !IsFar(h.us, DeadRanks[piece&15], int(to%9)) && h.mates(m) {
		return m
	}
	return shogi.NoMove
}

// closes reports whether piece on to could attack every free square, and check.
func (h *hunt) closes(piece shogi.Piece, to uint, check uint64) bool {
	view := h.b.View(h.us ^ 1)
	return (h.free|check)&^(view.Threat(piece, to).Uncovered()|view.Window(T.Square[to&127])) == 0
}

func (h *hunt) mates(m shogi.Move) bool {
	return h.b.Mates(m) && (h.delicate>>(m>>FromShift&63)&1 == 0 || !h.b.Exposes(m))
}
