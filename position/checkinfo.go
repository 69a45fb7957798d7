package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/board"
)

// CheckInfo answers what a search asks of many moves at one node. It holds
// whenever its position is as it was when [Position.CheckInfo] was called, so
// moves may be made and unmade between questions.
type CheckInfo struct {
	board  *board.Board
	safety board.Safety
	pinned board.Set
	// discoverers is the mover's pieces that shield the enemy king from its sliders.
	discoverers  board.Set
	checkSquares [16]board.Set
}

// CheckInfo works out the checks and pins around both kings. Do computes none
// of this, so only the nodes that ask pay for it.
func (p *Position) CheckInfo() (info CheckInfo) {
	b := &p.board
	occupied, ours := b.Occupied(), b.Of(b.Turn, board.Side)
	info.board = b
	b.KingSafety(b.Turn, occupied, &info.safety)
	b.CheckSquares(occupied, &info.checkSquares)
	info.pinned = info.safety.Blockers.And(ours)
	info.discoverers = b.Blockers(b.Turn^1, occupied).And(ours)
	return info
}

// GivesCheck reports whether the candidate m checks the enemy king. To ask of
// several moves, [CheckInfo.GivesCheck] is faster.
func (p *Position) GivesCheck(m shogi.Move) bool {
	info := p.CheckInfo()
	return info.GivesCheck(m)
}

// InCheck reports whether the mover's king is attacked.
func (c *CheckInfo) InCheck() bool { return c.safety.InCheck() }

// Pinned is the mover's pieces that alone keep a slider off its king.
func (c *CheckInfo) Pinned() bitboard.Bitboard { return c.pinned.Bitboard() }

// Discoverers is the mover's pieces that give check by leaving their line to the enemy king.
func (c *CheckInfo) Discoverers() bitboard.Bitboard { return c.discoverers.Bitboard() }

// CheckSquares is where a piece of the mover's of type t would attack the
// enemy king. It is empty for a king, which gives no check.
func (c *CheckInfo) CheckSquares(t shogi.PieceType) bitboard.Bitboard {
	switch {
	case t < shogi.GoldLike:
		return c.checkSquares[t].Bitboard()
	case t == shogi.GoldLike:
		return c.checkSquares[shogi.Gold].Bitboard()
	default:
		return bitboard.Bitboard{}
	}
}

// GivesCheck reports whether the candidate m checks the enemy king.
func (c *CheckInfo) GivesCheck(m shogi.Move) bool {
	from, to := uint(m>>board.FromShift&127), uint(m&127)
	if m&board.DropFlag != 0 {
		return c.checkSquares[from&15].Has(to)
	}
	landed := uint(c.board.Squares[from]) | uint(m>>15)*board.Promoted
	if c.checkSquares[landed&15].Has(to) {
		return true
	}
	return c.discoverers.Has(from) && !inLine(c.board.King(c.board.Turn^1), from, to)
}

// Legal reports whether the candidate m, from any mode, leaves the mover's king
// unattacked. For a move from elsewhere, ask [Position.IsPseudoLegal] first.
func (c *CheckInfo) Legal(m shogi.Move) bool {
	from, to := uint(m>>board.FromShift&127), uint(m&127)
	if m&board.DropFlag != 0 {
		return c.safety.Answers.Has(to)
	}
	king := c.board.King(c.board.Turn)
	if from == uint(king) {
		return c.board.View(c.board.Turn).Window(board.T.Square[to])&c.safety.Danger == 0
	}
	return c.safety.Answers.Has(to) && (!c.pinned.Has(from) || inLine(king, from, to))
}

// inLine reports whether to is on the line through king and from.
func inLine(king shogi.Square, from, to uint) bool {
	return king >= 0 && from < shogi.NumSquares && board.Through(uint(king), from).Has(to)
}
