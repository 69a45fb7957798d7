package board

import "github.com/idaten-go/shogi"

// Mates reports whether the candidate m gives a check that the enemy cannot
// answer. It makes no move, and does not ask whether m is legal.
func (b *Board) Mates(m shogi.Move) bool {
	them := b.Turn&1 ^ 1
	king := uint(b.Kings[them]) - 1
	if king >= shogi.NumSquares {
		return false
	}
	to, landed, view := uint(m&127), b.Moved(m), b.View(them)
	left, destination := Origin(m), T.Square[to]
	occupied := b.Occupied().AndNot(left).Or(destination)
	window := view.Window(occupied)

	// This is KingSafety, for the pieces as they stand after the move. danger is the
	// attacked bits of the king's window.
	var (
		danger          uint64
		checks, checker uint
		tied            = destination // defenders that cannot answer: captured or pinned
	)
	for w := b.Near(them).AndNot(left).Or(destination).Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		piece := b.Squares[sq&127]
		if sq == to {
			piece = landed
		}
		threat := view.Threat(piece, sq)
		attacked := uint64(threat.Steps)
		if threat.Rays != 0 {
			if threat.Aligned != 0 {
				if shield := Between(king, sq).And(occupied); !shield.Several() {
					tied = tied.Or(shield)
				}
			}
			if threat.Outside(sq).And(occupied).Any() {
				continue
			}
			attacked |= uint64(T.RayAttacks[uint64(threat.Rays)+window])
		}
		danger |= attacked
		if attacked&Centre != 0 {
			checks, checker = checks+1, sq
		}
	}
	if checks == 0 || view.Window(b.Of(them, Side).AndNot(destination).Not())&^danger != 0 {
		return false
	}
	if checks > 1 { // only the king can answer two
		return true
	}

	// A pinned piece stays on its own line, which the check's line meets only at the king.
	tied = tied.Or(T.Square[king])
	if b.Attackers(them, checker, occupied).AndNot(tied).Any() {
		return false
	}
	for w := Between(king, checker).Walk(); w.More(); w = w.Next() {
		if gap := w.Square(); b.Attackers(them, gap, occupied).AndNot(tied).Any() || b.canDrop(them, gap) || b.opensFile(m, gap) {
			return false
		}
	}
	return true
}

// canDrop reports whether c has a drop on the empty square sq, with which to block a check.
//
// A pawn that blocks may give check too, but the rule against mating with it never
// matters. The checker could take it, unless pinned. It would then stand next to its
// king, with the pinner on no line with c's king, and so free to take the checker.
func (b *Board) canDrop(c shogi.Color, sq uint) bool {
	hand, rank := b.Hands[c&1], int(sq%9)
	switch {
	case hand&Interposers != 0:
		return true
	case IsFar(c, DeadRanks[shogi.Pawn], rank):
		return false
	case hand&HandMask[shogi.Lance] != 0, hand&HandMask[shogi.Knight] != 0 && !IsFar(c, DeadRanks[shogi.Knight], rank):
		return true
	default:
		return hand&PawnsInHand != 0 && b.PawnFiles(c).Has(sq)
	}
}

// opensFile reports whether m, by taking the enemy's pawn on the file of the empty
// square sq, lets the enemy drop another there.
func (b *Board) opensFile(m shogi.Move, sq uint) bool {
	them, to := b.Turn&1^1, uint(m&127)
	return b.Squares[to].Type() == shogi.Pawn && to/9 == sq/9 &&
		b.Hands[them]&PawnsInHand != 0 && !IsFar(them, DeadRanks[shogi.Pawn], int(sq%9))
}
