package replies

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// theirChecks counts the checks among the replies, from the list of their checks
// after a pass.
//
// Take a move that captures nothing, gives no check, changes no pin and leaves our
// king where it is. A stepper's direct check survives it, being the same move
// whether or not it captures. Drops, slides and discovered checks need squares to
// be empty. So the square that the move fills takes away the checks that need it,
// and the square that it empties adds none unless it alone was in the way of one.
// Such a move, off the sensitive squares, "shares" their checks.
type theirChecks struct {
	// passed is the number of checks after a pass.
	passed uint64
	// lost is, by square, how many of them a piece of ours there would take away.
	lost [128]uint8
	// sensitive is the squares whose moves, from them or to them, do not share the checks.
	sensitive board.Set
	// steps is where their steps and jumps end.
	steps board.Set
	// diagonals is where their bishops and horses could go with our pieces off the
	// board, and straights is the same for their other sliders.
	diagonals, straights board.Set
}

// start finds the sensitive squares: our king's, those of our pieces that alone are in
// the way of a check, and those that bear on discovered checks. It also notes where
// their pieces can go, for mayReach.
func (c *theirChecks) start(r *Counter) {
	b := r.b
	c.passed, c.sensitive = 0, b.Of(r.us, shogi.King)
	if !c.sensitive.Any() {
		return
	}
	c.steps, c.diagonals, c.straights = r.pushes(), board.Set{}, board.Set{}
	if b.Hands[r.them&1] == 0 { // otherwise mayReach has no use for it
		for w := r.theirs.AndNot(r.forward).Walk(); w.More(); w = w.Next() {
			c.steps = c.steps.Or(board.T.StepAttacks[w.Square()+1][b.Squares[w.Square()&127]&31])
		}
	}
	view, king, ours := b.View(r.us), uint(b.King(r.us)), b.Of(r.us, board.Side)
	for types := typesIn(b.Hands[r.them&1]); types != 0; types &= types - 1 {
		twin := shogi.NewPiece(r.us, shogi.PieceType(bits.TrailingZeros32(types)/4))
		c.sensitive = c.sensitive.Or(board.Attacks(twin, king, r.occupied).And(ours))
	}

	// Any piece of ours may be the one that moves, so none stops a ray at first.
	// Next to the king, a slider may check by promoting.
	diagonals, straights := board.Attacks(shogi.Piece(shogi.Horse), king, r.theirs), board.Attacks(shogi.Piece(shogi.Dragon), king, r.theirs)
	for w := r.sliders.Walk(); w.More(); w = w.Next() {
		from := w.Square()
		piece := b.Squares[from&127]
		targets := board.Attacks(piece, from, r.theirs).AndNot(r.theirs)
		if piece.Type().Demote() == shogi.Bishop {
			c.diagonals, targets = c.diagonals.Or(targets), targets.And(diagonals)
		} else {
			c.straights, targets = c.straights.Or(targets), targets.And(straights)
		}
		for to := targets.Walk(); to.More(); to = to.Next() {
			if blockers := board.Between(from, to.Square()).Or(board.Between(king, to.Square())).And(ours); blockers.Count() == 1 {
				c.sensitive = c.sensitive.Or(blockers)
			}
		}
		if view.Threat(piece, from).Aligned != 0 {
			c.sensitive = c.sensitive.Or(r.discoveries(board.Between(king, from)))
		}
	}
}

// discoveries is the squares that bear on the checks that they may discover
// along line, which leads from a slider of theirs to our king.
func (r *Counter) discoveries(line board.Set) board.Set {
	shield := line.And(r.theirs)
	if !shield.Any() || shield.Several() || line.And(r.occupied).Count() > 2 {
		return board.Set{}
	}
	// Nearly every move of that piece checks, so all that changes its moves counts.
	sq := shield.Walk().Square()
	switch piece := r.b.Squares[sq&127]; {
	case piece.Type() == shogi.King:
		return board.Set{}.Not()
	case slideDirections[piece&31] != 0:
		return line.Or(board.Attacks(piece, sq, r.theirs))
	}
	return line
}

// needed is the squares that have to be empty for m to check the king directly.
func needed(m shogi.Move, king uint) board.Set {
	to := uint(m & 127)
	if m&board.DropFlag != 0 {
		return board.Between(king, to).Or(board.T.Square[to])
	}
	return board.Between(king, to).Or(board.Between(uint(m>>board.FromShift&127), to))
}

// weigh fills lost from their checks after a pass. It returns the squares for
// which that will not do, since a check that needs them may be discovered too.
func (c *theirChecks) weigh(worst *worstCase, checks []shogi.Move) (unsure board.Set) {
	c.passed = uint64(len(checks))
	clear(c.lost[:shogi.NumSquares])
	for _, m := range checks {
		squares := needed(m, worst.king)
		if worst.mayDiscover(m) {
			unsure = unsure.Or(squares)
			continue
		}
		for w := squares.Walk(); w.More(); w = w.Next() {
			c.lost[w.Square()&127]++
		}
	}
	return unsure
}

// areShared reports whether m, which r has just counted, shares their checks.
func (c *theirChecks) areShared(r *Counter, m shogi.Move) bool {
	o := &r.outcome
	return r.b.Squares[m&127] == shogi.NoPiece && o.checks == 0 && o.pinned == r.enemyKing.pinned &&
		!o.occupied.Xor(r.occupied).And(c.sensitive).Any()
}

// sum is the number of checks after moves that share them.
func (c *theirChecks) sum(moves []shogi.Move) uint64 {
	n := c.passed * uint64(len(moves))
	for _, m := range moves {
		n -= uint64(c.lost[m&127])
	}
	return n
}

// mayFollow reports false only if they have no check after m, which r has just counted.
func (c *theirChecks) mayFollow(r *Counter, m shogi.Move) bool {
	change, king := r.b.Change(m), r.b.King(r.us)
	if change.Lifted.Type() == shogi.King {
		king = shogi.Square(change.To())
	}
	return change.Captured != shogi.NoPiece || c.mayReach(r, king, r.outcome.occupied)
}

// mayReach reports false only if they have no check against our king on sq,
// after a pass or a move that captures nothing.
func (c *theirChecks) mayReach(r *Counter, sq shogi.Square, occupied board.Set) bool {
	if sq == shogi.NoSquare {
		return false
	}
	view, king := &board.T.Kings[r.us&1][sq+1], uint(sq)
	if r.b.Hands[r.them&1] != 0 || c.steps.Or(c.diagonals).Or(c.straights).And(view.Adjacent).Or(c.steps.And(view.Jumps)).Any() {
		return true
	}
	if c.diagonals.And(view.PinningBishops).Any() && c.diagonals.And(board.BishopAttacks(king, occupied)).Any() ||
		c.straights.And(view.PinningRooks).Any() && c.straights.And(board.RookAttacks(king, occupied)).Any() {
		return true
	}
	for w := r.sliders.And(view.PinningBishops.Or(view.PinningRooks)).Walk(); w.More(); w = w.Next() {
		if !board.Between(king, w.Square()).And(occupied).Several() {
			return true // it may discover a check
		}
	}
	return false
}
