package perft

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/movegen"
)

// addStats adds the counts of a depth of at most tailDepth to sum.
func (w *walker) addStats(depth int, sum *Counts) {
	switch {
	case depth == 0:
		sum.Nodes++
	case depth == 1:
		w.addLastMoves(sum)
	case w.tail.leaves == Count && w.sorter.Prepare(board.Of(&w.pos)):
		w.addSharedReplies(sum)
	default:
		for _, m := range w.moves(depth) {
			w.pos.Do(m)
			w.addLastMoves(sum)
			w.pos.Undo()
		}
	}
}

// addSharedReplies adds the last two plies. It makes a move only for what its
// replies do not share with the replies to a pass.
func (w *walker) addSharedReplies(sum *Counts) {
	pos := &w.pos
	checks, threats := w.checksAfterPass()
	replies, promotions, captures, quiet, others := w.sorter.SumQuiet(w.moves(tailDepth))
	sum.add(&Counts{uint64(replies), uint64(captures), uint64(promotions), checks * uint64(len(quiet)), 0}, 1)
	if len(threats) > 0 {
		for _, m := range quiet {
			sum.Mates += w.matesAfter(m, threats)
		}
	}
	for _, m := range others {
		n, sharing := w.sorter.Sort(m)
		sum.Nodes += uint64(n.Moves())
		sum.Captures += uint64(n.Captures())
		sum.Promotions += uint64(n.Promotions())
		switch sharing {
		case board.NoChecks:
		case board.ChecksShared:
			sum.Checks += checks
			sum.Mates += w.matesAfter(m, threats)
		case board.CountShared:
			pos.Do(m)
			w.addChecks(sum)
			pos.Undo()
		case board.NothingShared:
			pos.Do(m)
			w.addLastMoves(sum)
			pos.Undo()
		}
	}
}

// checksAfterPass is the number of the opponent's checks if the mover passes,
// and those of them that might mate.
func (w *walker) checksAfterPass() (n uint64, threats []shogi.Move) {
	if !w.sorter.MayCheck() {
		return 0, nil
	}
	checks := &w.plies[0].list
	w.pos.Do(shogi.NullMove)
	movegen.Generate(&w.pos, movegen.LegalChecksAll, checks)
	w.pos.Undo()
	if checks.Len() == 0 {
		return 0, nil
	}
	return uint64(checks.Len()), w.sorter.Threats(checks.Moves())
}

// matesAfter is how many of checks, which are legal after m, mate.
func (w *walker) matesAfter(m shogi.Move, checks []shogi.Move) (n uint64) {
	if len(checks) == 0 {
		return 0
	}
	w.pos.Do(m)
	n = w.mates(checks)
	w.pos.Undo()
	return n
}

// mates is how many of checks mate.
func (w *walker) mates(checks []shogi.Move) (n uint64) {
	b := board.Of(&w.pos)
	const few = 2 // checks, which are tried sooner than they are ruled out together
	if len(checks) > few && b.MateInOne(board.AnyOrigin) == shogi.NoMove {
		return 0
	}
	for _, m := range checks {
		if b.Mates(m) {
			n++
		}
	}
	return n
}

// addLastMoves sorts the legal moves into kinds. Short of Play, it makes none.
func (w *walker) addLastMoves(sum *Counts) {
	pos, moves := &w.pos, w.moves(1)
	if w.tail.leaves == Play {
		for _, m := range moves {
			pos.Do(m)
			w.addLastMove(sum)
			pos.Undo()
		}
		return
	}
	var captures, promotions uint64
	for _, m := range moves {
		captures += (uint64(pos.Piece(m.To())) + 255) >> 8 // 1 for any piece, without a branch
		promotions += uint64(m >> 15)
	}
	sum.Nodes += uint64(len(moves))
	sum.Captures += captures
	sum.Promotions += promotions
	w.addChecks(sum)
}

// addChecks adds the checks of the position, and the mates among them.
func (w *walker) addChecks(sum *Counts) {
	checks := &w.plies[1].list
	movegen.Generate(&w.pos, movegen.LegalChecksAll, checks)
	sum.Checks += uint64(checks.Len())
	sum.Mates += w.mates(checks.Moves())
}

// addLastMove counts the move that was just made.
func (w *walker) addLastMove(sum *Counts) {
	sum.Nodes++
	if w.pos.Captured() != shogi.NoPiece {
		sum.Captures++
	}
	if w.pos.LastMove().IsPromotion() {
		sum.Promotions++
	}
	if w.pos.InCheck() {
		sum.Checks++
		if movegen.IsMated(&w.pos) {
			sum.Mates++
		}
	}
}
