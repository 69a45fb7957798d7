package board

import "github.com/idaten-go/shogi"

// Safety is what the enemy does to one king.
type Safety struct {
	// Danger is the bits of the king's window that are attacked once the king
	// has left, and CheckDanger those that its checkers attack.
	Danger, CheckDanger uint64
	// Blockers is the pieces, of either side, that alone keep a slider off the king.
	Blockers Set
	// Answers is where another piece may move: anywhere out of check, to capture
	// or block one checker, and nowhere against two.
	Answers Set
}

// InCheck reports whether the king is attacked.
func (s *Safety) InCheck() bool { return s.Danger&Centre != 0 }

// View is the tables for c's king.
func (b *Board) View(c shogi.Color) *KingView { return &T.Kings[c&1][b.Kings[c&1]] }

// Window gathers the king's neighbours from s into nine bits. The king's own bit
// stays clear, so a slider's ray passes through it.
func (v *KingView) Window(s Set) uint64 {
	word := s.Lo
	if v.Half != 0 {
		word = s.Hi
	}
	return v.Step.Window(word)
}

// Through is the whole line through the king and sq.
func (v *KingView) Through(sq uint) Set { return Through(uint(v.Square), sq) }

// Threat is what an enemy piece on sq does to the king's window.
func (v *KingView) Threat(piece shogi.Piece, sq uint) *Threat {
	return &T.Threats[v.Origin+T.Coord[sq]+uint64(piece)]
}

// ByType is c's half of Board.Sets.
func (b *Board) ByType(c shogi.Color) *[16]Set { return (*[16]Set)(b.Sets[c&1<<4:]) }

// Near is the enemies that could attack the window of c's king on an empty board.
func (b *Board) Near(c shogi.Color) Set {
	v, them := b.View(c), b.ByType(c^1)
	return Set{
		them[Side].Lo&v.Near.Lo | them[shogi.Knight].Lo&v.Knights.Lo | them[shogi.Lance].Lo&v.Lances.Lo |
			(them[shogi.Bishop].Lo|them[shogi.Horse].Lo)&v.Bishops.Lo | (them[shogi.Rook].Lo|them[shogi.Dragon].Lo)&v.Rooks.Lo,
		them[Side].Hi&v.Near.Hi | them[shogi.Knight].Hi&v.Knights.Hi | them[shogi.Lance].Hi&v.Lances.Hi |
			(them[shogi.Bishop].Hi|them[shogi.Horse].Hi)&v.Bishops.Hi | (them[shogi.Rook].Hi|them[shogi.Dragon].Hi)&v.Rooks.Hi,
	}
}

// Aiming is c's pieces that might attack the square of v, a view of the other
// colour: those next to it, and those that would reach it on an empty board.
// Each is in its own half only.
func (b *Board) Aiming(c shogi.Color, v *KingView) Set {
	sets := b.ByType(c)
	return sets[Side].And(v.Adjacent).Or(sets[shogi.Knight].And(v.Jumps)).Or(sets[shogi.Lance].And(v.PinningLances)).
		Or(sets[shogi.Bishop].Or(sets[shogi.Horse]).And(v.PinningBishops)).
		Or(sets[shogi.Rook].Or(sets[shogi.Dragon]).And(v.PinningRooks))
}

// KingSafety fills s for c's king, in one pass over the enemies near it.
func (b *Board) KingSafety(c shogi.Color, occupied Set, s *Safety) {
	b.WeighThreats(c, b.Near(c), occupied, s)
}

// WeighThreats fills s with what some of the enemies do to c's king.
func (b *Board) WeighThreats(c shogi.Color, enemies, occupied Set, s *Safety) {
	s.CheckDanger, s.Blockers, s.Answers = 0, Set{}, Set{LoAll, HiAll}
	view, danger := b.View(c), uint64(0)
	window := view.Window(occupied)
	for w := enemies.Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		threat := view.Threat(b.Squares[sq&127], sq)
		attacked := uint64(threat.Steps)
		if threat.Rays != 0 { // it slides through the window, unless it is blocked
			if threat.Aligned != 0 {
				if shield := Between(uint(b.King(c)), sq).And(occupied); !shield.Several() {
					s.Blockers = s.Blockers.Or(shield)
				}
			}
			if threat.Outside(sq).And(occupied).Any() {
				continue
			}
			attacked |= threat.RayAttacks(window)
		}
		danger |= attacked
		if attacked&Centre != 0 {
			// The answers to two checks have no square in common.
			s.CheckDanger |= attacked
			s.Answers = s.Answers.And(Between(uint(b.King(c)), sq).Or(T.Square[sq&127]))
		}
	}
	s.Danger = danger
}

// Blockers is [Safety.Blockers] for c's king without the rest.
func (b *Board) Blockers(c shogi.Color, occupied Set) (blockers Set) {
	v, them, king := b.View(c), b.ByType(c^1), uint(b.King(c))
	snipers := them[shogi.Lance].And(v.PinningLances).
		Or(them[shogi.Bishop].Or(them[shogi.Horse]).And(v.PinningBishops)).
		Or(them[shogi.Rook].Or(them[shogi.Dragon]).And(v.PinningRooks))
	for w := snipers.Walk(); w.More(); w = w.Next() {
		if shield := Between(king, w.Square()).And(occupied); !shield.Several() {
			blockers = blockers.Or(shield)
		}
	}
	return blockers
}

// PawnDropMates reports whether the mover would mate by dropping a pawn on the
// empty square in front of the enemy king.
func (b *Board) PawnDropMates() bool {
	them := b.Turn ^ 1
	view, theirs := b.View(them), b.Of(them, Side)
	occupied := b.Occupied().Or(view.Front)
	var s Safety
	b.KingSafety(them, occupied, &s)
	if view.Window(theirs.Not())&^s.Danger != 0 {
		return false
	}
	// No pin runs through the pawn, so a pinned piece cannot take it.
	takers := b.Attackers(them, view.Front.Walk().Square(), occupied)
	return !takers.AndNot(s.Blockers).AndNot(b.Of(them, shogi.King)).Any()
}
