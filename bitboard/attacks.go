package bitboard

import "github.com/idaten-go/shogi"

// Attacks returns the squares that p attacks from sq. A sliding piece stops at
// the first square of occupied in each direction, and attacks it whoever stands
// there. Whether sq itself is in occupied makes no difference.
func Attacks(p shogi.Piece, sq shogi.Square, occupied Bitboard) Bitboard {
	if !sq.IsValid() || int(p) >= len(gaitOf) {
		return Bitboard{}
	}
	steps := stepAttacks[uint8(sq)][gaitOf[p]]
	switch p.Type() {
	case shogi.Lance:
		return LanceAttacks(p.Color(), sq, occupied)
	case shogi.Bishop, shogi.Horse:
		return steps.Or(BishopAttacks(sq, occupied))
	case shogi.Rook, shogi.Dragon:
		return steps.Or(RookAttacks(sq, occupied))
	default:
		return steps
	}
}

// LanceAttacks returns the squares that c's lance attacks from sq, as [Attacks] does.
func LanceAttacks(c shogi.Color, sq shogi.Square, occupied Bitboard) Bitboard {
	if !sq.IsValid() || c > shogi.White {
		return Bitboard{}
	}
	return sliderViews[uint8(sq)].alongFile(occupied).And(rays[uint8(sq)][north+compass(c)])
}

// BishopAttacks returns the squares that a bishop attacks from sq, as [Attacks] does.
func BishopAttacks(sq shogi.Square, occupied Bitboard) Bitboard {
	if !sq.IsValid() {
		return Bitboard{}
	}
	view, inner := &sliderViews[uint8(sq)], innerFiles(occupied)
	reach := &filesInReach[view.file]
	return view.rising.attacks(reach, inner).Or(view.falling.attacks(reach, inner))
}

// RookAttacks returns the squares that a rook attacks from sq, as [Attacks] does.
func RookAttacks(sq shogi.Square, occupied Bitboard) Bitboard {
	if !sq.IsValid() {
		return Bitboard{}
	}
	view := &sliderViews[uint8(sq)]
	return view.level.attacks(&filesInReach[view.file], innerFiles(occupied)).Or(view.alongFile(occupied))
}

// A gait is a pattern of single steps. White's follows Black's.
type gait uint8

const (
	noGait gait = iota
	kingGait
	pawnGait
	knightGait = pawnGait + 2
	silverGait = knightGait + 2
	goldGait   = silverGait + 2
	gaitEnd    = goldGait + 2
)

var (
	gaitOf      = buildGaits()
	stepAttacks = buildStepAttacks()
)

func buildGaits() (gaits [32]gait) {
	for c := range shogi.White + 1 {
		set := func(g gait, types ...shogi.PieceType) {
			for _, t := range types {
				gaits[shogi.NewPiece(c, t)] = g
			}
		}
		set(kingGait, shogi.King, shogi.Horse, shogi.Dragon)
		set(pawnGait+gait(c), shogi.Pawn)
		set(knightGait+gait(c), shogi.Knight)
		set(silverGait+gait(c), shogi.Silver)
		set(goldGait+gait(c), shogi.Gold, shogi.ProPawn, shogi.ProLance, shogi.ProKnight, shogi.ProSilver)
	}
	return gaits
}

func buildStepAttacks() (table [shogi.NumSquares][gaitEnd]Bitboard) {
	for sq := range shogi.Square(shogi.NumSquares) {
		file, rank := sq.File(), sq.Rank()
		ahead := func(ranks int) Bitboard { return FromSquare(shogi.NewSquare(file, rank+ranks)) }
		beside := func(ranks int) Bitboard {
			return File(file - 1).Or(File(file + 1)).And(Rank(rank + ranks))
		}
		row := &table[sq]
		for c, forward := range [2]int{-1, 1} {
			front := ahead(forward).Or(beside(forward))
			row[pawnGait+gait(c)] = ahead(forward)
			row[knightGait+gait(c)] = beside(2 * forward)
			row[silverGait+gait(c)] = front.Or(beside(-forward))
			row[goldGait+gait(c)] = front.Or(beside(0)).Or(ahead(-forward))
		}
		row[kingGait] = row[goldGait].Or(row[silverGait])
	}
	return table
}
