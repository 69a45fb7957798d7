package mate

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// expand finds the children of f's node, and reports whether it is still open.
func (s *Solver) expand(f *frame) bool {
	f.children, f.delayed = f.children[:0], f.delayed[:0]
	f.loop, f.hasOlderChild, f.tryingDelayed, f.described = loop{}, false, false, false
	if f.mover == attacker {
		return s.expandChecks(f) && s.addDelayed(f)
	}
	return s.expandDefences(f) && s.addDelayed(f)
}

func (s *Solver) expandChecks(f *frame) bool {
	b, n := s.board(), f.node
	if (n.fresh || n.limit == 1) && f.depth == 0 && s.tryMateInOne(n) {
		s.conclude(f, n.value, loop{})
		return false
	}
	// More pieces of a type that the attacker holds give it no new check, but any other type might.
	f.lost = disproof(s.inHands()&held(n.attackerHand), unlimited)
	movegen.Generate(&s.scratch, movegen.LegalChecks, &s.list)
	checks := s.list.Moves()
	f.moves, f.king = len(checks), b.Kings[b.Turn&1^1]
	s.fetch(checks)
	if pawnDropBarred(b, checks) {
		f.lost.flags = pawnRule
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

// mateInOne is the proof of the present node by the mating move m. Its hand has the
// piece that m drops, and what the defender must not have if the check is a distant one.
func (s *Solver) mateInOne(m shogi.Move) value {
	b, hand := s.board(), shogi.Hand(0)
	if us := b.Turn & 1; b.Hands[us]&^held(b.Hands[us^1]) != 0 || !m.IsDrop() {
		s.scratch.Do(m)
		if _, between := checkLine(b); between.Any() {
			hand = withheld(b)
		}
		s.scratch.Undo()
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
	f.lost = proof(0, 0)
	f.between = board.Set{}
	king, last := uint(b.King(b.Turn)), f.node.move
	// A drop beside the king cannot be blocked, which saves looking for the checker.
	if !last.IsDrop() || !board.T.StepAttacks[king+1][shogi.King].Has(uint(last&127)) {
		if f.checker, f.between = checkLine(b); f.between.Any() {
			f.lost.hand = withheld(b)
		}
	}
	movegen.Generate(&s.scratch, movegen.LegalAll, &s.list)
	moves := s.list.Moves()
	if f.between.Any() {
		if i := slices.IndexFunc(moves, shogi.Move.IsDrop); i >= 0 {
			f.delayDrops(king, moves[i:])
			moves = moves[:i]
		}
	}
	f.moves, f.king = len(moves), b.Kings[b.Turn&1]
	s.fetch(moves)
	for _, m := range moves {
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
				f.delayed = append(f.delayed, shogi.NewDrop(t, shogi.Square(sq)))
			}
		}
	}
}

// defenceKind marks the defence m as an interposition, if futile ones are to be left out.
func (s *Solver) defenceKind(f *frame, m shogi.Move) kind {
	if s.futility && f.between.Has(uint(m&127)) {
		return interposed
	}
	return ordinary
}

// follow makes n the node that the move m leads to from parent, which is at pos.
func (n *node) follow(pos *position.Position, parent *node, mover role, m shogi.Move, k kind) {
	n.key, n.attackerHand, n.limit = pos.BoardKeyAfter(m), parent.attackerHand, addPlies(parent.limit, -1)
	n.value, n.loop, n.move, n.kind, n.fresh = value{}, loop{}, m, k, true
	if k&takesBack != 0 {
		n.limit = addPlies(parent.limit, 1)
	} else if mover == attacker {
		n.attackerHand = pos.HandAfter(m)
	}
}

// consider makes m a child of f, or accounts for it if it is settled. It reports
// whether the node is still open.
func (s *Solver) consider(f *frame, m shogi.Move, k kind) bool {
	b, count := s.board(), len(f.children)
	f.children = slices.Grow(f.children, 1)
	c := &f.children[:count+1][count]
	c.follow(&s.scratch, f.node, f.mover, m, k)
	switch {
	case c.limit < 0 && k&interposed == 0:
		// Out of plies, whatever the attacker holds.
		c.value = disproof(s.inHands()+handChange(b, m), c.limit)
	case *s.path.slot(c.key) != 0 && s.repeats(c):
	case s.table.first(c.tableKey()) != 0 && s.recall(f, c):
	case c.fresh && s.estimate(f, c):
	default:
		f.children = f.children[:count+1]
		return true
	}
	return s.countSettled(f, c)
}

// tryMateInOne settles n, the present position, if it has a mate in one, or has none and
// no plies for more. It reports whether it did.
func (s *Solver) tryMateInOne(n *node) bool {
	if m, ok := movegen.MateInOne(&s.scratch); ok {
		s.winning, n.value = m, s.mateInOne(m)
		return true
	}
	if n.limit > 1 || s.futility {
		return false
	}
	// More of a type that it holds is no use, while the defender keeps one to interpose.
	b := s.board()
	theirs := b.Hands[b.Turn&1^1]
	n.value = disproof((n.attackerHand+theirs-fewest(theirs, oneOfEach))&held(n.attackerHand), 1)
	return true
}

// estimate guesses the numbers of c, a child of f that has not been searched, unless
// tryMateInOne settles it. It reports whether that is so.
func (s *Solver) estimate(f *frame, c *node) (settled bool) {
	var g guess
	if f.mover == attacker {
		g = s.guessCheck(f, c.move)
	} else {
		s.scratch.Do(c.move)
		// If the parent has been expanded before, then this child has been tried already.
		settled = c.limit > 0 && (f.node.fresh || c.kind&delayedDrop != 0 || c.limit == 1) && s.tryMateInOne(c)
		if !settled {
			g = s.guessDefence(f, c.move)
		}
		s.scratch.Undo()
	}
	if !settled {
		proof, disproof := g.costs()
		c.numbers[attacker], c.numbers[defender] = max(c.numbers[attacker], proof), max(c.numbers[defender], disproof)
		return false
	}
	if s.path.barred > 0 && s.path.boardIsBarred(c.key) { // as in conclude
		c.flags, c.hand = c.flags|sameHand, c.attackerHand
	}
	if c.limit > 1 {
		s.table.settle(c.tableKey(), c.value, 1)
	}
	return true
}

// fetch starts to load the table's entries for the nodes after moves. Loads that
// do not wait for each other share their cache misses.
func (s *Solver) fetch(moves []shogi.Move) {
	if len(s.table.chains) <= cachedChains {
		return
	}
	t, sum := &s.table, uint32(0)
	var keys [16]uint64
	moves = moves[:min(len(moves), len(keys))]
	for i, m := range moves {
		keys[i] = s.scratch.BoardKeyAfter(m)
	}
	var firsts [16]uint32
	for i, key := range keys[:len(moves)] {
		c := t.chain(key)
		firsts[i] = c.first & -(c.filter >> (key >> 59) & 1)
	}
	for _, first := range firsts[:len(moves)] {
		sum += t.entries[first].next
	}
	s.fetched = sum
}
