package mate

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/movegen"
)

// expand finds the children of f's node, and reports whether it is still open.
func (s *Solver) expand(f *frame) bool {
	f.children, f.waiting = f.children[:0], f.waiting[:0]
	f.loop, f.hasOlderChild, f.delaying, f.surveyed = loop{}, false, false, false
	if f.mover == attacker {
		return s.expandChecks(f) && s.refill(f)
	}
	return s.expandDefences(f) && s.refill(f)
}

func (s *Solver) expandChecks(f *frame) bool {
	b, n := s.board(), f.node
	if n.fresh && n.limit >= 1 && n.kind&interposed == 0 || n.limit == 1 && !s.futility {
		if m, ok := movegen.MateInOne(&s.scratch); ok {
			s.winning = m
			s.conclude(f, s.mateInOne(m), loop{})
			return false
		}
		if n.limit == 1 && !s.futility {
			// More of a type that it holds is no use, while the defender keeps one to interpose.
			theirs := b.Hands[b.Turn&1^1]
			s.conclude(f, disproof((n.holds+theirs-fewest(theirs, oneOfEach))&held(n.holds), 1), loop{})
			return false
		}
	}
	// Any type that the attacker lacks might give it a new check.
	f.failed = disproof(s.inHands()&held(n.holds), unlimited)
	movegen.Generate(&s.scratch, movegen.LegalChecks, &s.list)
	checks := s.list.Moves()
	if pawnDropBarred(b, checks) {
		f.failed.flags = pawnRule
	}
	if n.kind&interposed != 0 {
		recapture := takeBack(b, n.move)
		for _, m := range checks {
			if m&^board.PromoteFlag == recapture && !s.consider(f, m, takesBack) {
				return false
			}
		}
	}
	for _, m := range checks {
		if !s.consider(f, m, ordinary) {
			return false
		}
	}
	return true
}

// mateInOne is the proof of the present node by the mating move m.
func (s *Solver) mateInOne(m shogi.Move) value {
	b, hand := s.board(), shogi.Hand(0)
	if us := b.Turn & 1; b.Hands[us]&^held(b.Hands[us^1]) != 0 || !m.IsDrop() {
		captured := b.Make(m)
		if _, between := checkLine(b); between.Any() {
			hand = withheld(b)
		}
		b.Unmake(m, captured)
	}
	return proof(handBefore(b, m, hand), 1)
}

// checkLine is the piece that checks the mover, and where it can be blocked.
// Against two there is no such square.
func checkLine(b *board.Board) (checker shogi.Square, between board.Set) {
	checkers := b.Checkers(b.Turn).Walk()
	if checkers.Next().More() {
		return shogi.NoSquare, board.Set{}
	}
	return shogi.Square(checkers.Square()), board.Between(uint(b.King(b.Turn)), checkers.Square())
}

// withheld is the attacker's pieces of the types that the defender, who is to
// move, has none of. A proof against a distant check needs them all, as the
// defender could interpose any that it had.
func withheld(b *board.Board) shogi.Hand { return b.Hands[b.Turn&1^1] &^ held(b.Hands[b.Turn&1]) }

func (s *Solver) expandDefences(f *frame) bool {
	b := s.board()
	f.failed = proof(0, 0)
	f.between = board.Set{}
	king, last := uint(b.King(b.Turn)), f.node.move
	if !last.IsDrop() || !board.T.StepAttacks[king+1][shogi.King].Has(uint(last&127)) {
		if f.checker, f.between = checkLine(b); f.between.Any() {
			f.failed.hand = withheld(b)
		}
	}
	movegen.Generate(&s.scratch, movegen.LegalAll, &s.list)
	moves := s.list.Moves()
	for i, m := range moves {
		if m.IsDrop() {
			f.delayDrops(king, moves[i:])
			break
		}
		if !s.consider(f, m, s.defenceKind(f, m)) {
			return false
		}
	}
	return true
}

// delayDrops queues the interposing drops, to be tried one at a time: the proof
// against one mostly settles the others through the table. Those nearest the
// king go first, and of those the piece that is of least use to the attacker.
func (f *frame) delayDrops(king uint, drops []shogi.Move) {
	var types [81]uint8
	for _, m := range drops {
		types[m.To()] |= 1 << m.DropType()
	}
	step := (int(king) - int(f.checker)) / (f.between.Count() + 1)
	for sq := int(f.checker) + step; sq != int(king); sq += step {
		for _, t := range [...]shogi.PieceType{shogi.Rook, shogi.Bishop, shogi.Gold, shogi.Silver, shogi.Knight, shogi.Lance, shogi.Pawn} {
			if types[sq]>>t&1 != 0 {
				f.waiting = append(f.waiting, shogi.NewDrop(t, shogi.Square(sq)))
			}
		}
	}
}

// defenceKind marks the defence m as an interposition, if futile ones are to be left out.
func (s *Solver) defenceKind(f *frame, m shogi.Move) kind {
	if s.futility && blocks(s.board(), f.between, m) {
		return interposed
	}
	return ordinary
}

// child is the node that the move m leads to from n, the present one.
func (s *Solver) child(n *node, mover role, m shogi.Move, k kind) node {
	b := s.board()
	c := node{key: n.key ^ keyChange(b, m), holds: n.holds, move: m, limit: addPlies(n.limit, -1), kind: k, fresh: true}
	if k&takesBack != 0 {
		c.limit = addPlies(n.limit, 1)
	} else if mover == attacker {
		c.holds += board.HandUnit[b.Squares[m&127]&15] - board.HandUnit[m.DropType()&7]
	}
	return c
}

// consider makes m a child of f, or accounts for it if it is settled. It reports
// whether the node is still open.
func (s *Solver) consider(f *frame, m shogi.Move, k kind) bool {
	c := s.child(f.node, f.mover, m, k)
	switch {
	case c.limit < 0 && k&interposed == 0:
		// Out of plies, whatever the attacker holds. A drop needs the defender to keep that piece.
		c.value = disproof(s.inHands()+board.HandUnit[s.board().Squares[m&127]&15]-board.HandUnit[m.DropType()&7], c.limit)
	case *s.path.slot(c.key) != 0 && s.repeats(&c):
	case s.recall(f, &c):
	default:
		if c.fresh {
			guess := s.estimate(f, m)
			c.cost = [2]uint32{max(c.cost[attacker], guess[attacker]), max(c.cost[defender], guess[defender])}
		}
		f.children = append(f.children, c)
		return true
	}
	return s.absorb(f, &c)
}
