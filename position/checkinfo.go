package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/board"
)

// CheckInfo answers what a search asks of many moves at one node. It holds
// whenever its position is as it was when [Position.CheckInfo] was called, so
// moves may be made and unmade between questions. The zero value is of no use.
type CheckInfo struct {
	survey board.Survey
	// movers leads from a move's origin, drop flag included, to its bit in the
	// survey's checks. A promotion adds eight, as it does to a piece.
	movers [256]shogi.Piece
	board  *board.Board
}

// CheckInfo works out the checks and pins around both kings. Do computes none
// of this, so only the nodes that ask pay for it.
func (p *Position) CheckInfo() (info CheckInfo) {
	b := &p.board
	info.board = b
	b.Survey(&info.survey)
	*(*[96]shogi.Piece)(info.movers[:]) = [96]shogi.Piece(b.Squares[:])
	*(*[8]shogi.Piece)(info.movers[board.DropFlag>>board.FromShift:]) = dropped[b.Turn&1]
	if info.discoverers().Any() {
		info.addDiscoveries()
	}
	return info
}

// dropped is each side's pieces by the type in a drop.
var dropped = [2][8]shogi.Piece{{0, 1, 2, 3, 4, 5, 6, 7}, {16, 17, 18, 19, 20, 21, 22, 23}}

// addDiscoveries gives each discoverer bits of its own, which are also set on
// every square off its line. They are those that the enemy's pieces would have:
// there is room for eight, and a king has no more lines.
func (c *CheckInfo) addDiscoveries() {
	const both = 1 | 1<<board.Promoted
	them := c.board.Turn&1 ^ 1
	bit := shogi.Piece(them << 4)
	for w := c.discoverers().Walk(); w.More(); w = w.Next() {
		from := w.Square()
		checks := c.survey.Checks[:shogi.NumSquares]
		for to := range checks {
			checks[to] |= both << (bit & 31)
		}
		for on := board.Through(uint(c.board.King(them)), from).Walk(); on.More(); on = on.Next() {
			to := on.Square()
			checks[to] ^= (both &^ (checks[to] >> c.movers[from])) << bit
		}
		c.movers[from] = bit
		bit++
	}
}

func (c *CheckInfo) ours() board.Set        { return c.board.Of(c.board.Turn, board.Side) }
func (c *CheckInfo) discoverers() board.Set { return c.survey.Discoverers.And(c.ours()) }

// GivesCheck reports whether the candidate m checks the enemy king. To ask of
// several moves, [CheckInfo.GivesCheck] is faster.
func (p *Position) GivesCheck(m shogi.Move) bool {
	info := p.CheckInfo()
	return info.GivesCheck(m)
}

// InCheck reports whether the mover's king is attacked.
func (c *CheckInfo) InCheck() bool { return c.survey.Safety.InCheck() }

// Pinned is the mover's pieces that alone keep a slider off its king.
func (c *CheckInfo) Pinned() bitboard.Bitboard {
	return c.survey.Safety.Blockers.And(c.ours()).Bitboard()
}

// Discoverers is the mover's pieces that give check by leaving their line to the enemy king.
func (c *CheckInfo) Discoverers() bitboard.Bitboard { return c.discoverers().Bitboard() }

// CheckSquares is where a piece of the mover's of type t would attack the
// enemy king. It is empty for a king, which gives no check.
func (c *CheckInfo) CheckSquares(t shogi.PieceType) bitboard.Bitboard {
	b, them := c.board, c.board.Turn&1^1
	if t == shogi.GoldLike {
		t = shogi.Gold
	}
	if t > shogi.Dragon || t == shogi.King || b.Kings[them] == 0 {
		return bitboard.Bitboard{}
	}
	return board.Attacks(shogi.Piece(them<<4)|shogi.Piece(t), uint(b.King(them)), b.Occupied()).Bitboard()
}

// GivesCheck reports whether the candidate m checks the enemy king.
func (c *CheckInfo) GivesCheck(m shogi.Move) bool {
	bit := uint32(c.movers[uint8(uint32(m)>>board.FromShift)]) | uint32(m)>>12&board.Promoted
	return c.survey.Checks[m&127]&(1<<(bit&31)) != 0
}

// Legal reports whether the candidate m, from any mode, leaves the mover's king
// unattacked. For a move from elsewhere, ask [Position.IsPseudoLegal] first.
func (c *CheckInfo) Legal(m shogi.Move) bool {
	from, to, safety := uint(m>>board.FromShift&127), uint(m&127), &c.survey.Safety
	if m&board.DropFlag != 0 {
		return safety.Answers.Has(to)
	}
	king := c.board.King(c.board.Turn)
	if from == uint(king) {
		return c.board.View(c.board.Turn).Window(board.T.Square[to])&safety.Danger == 0
	}
	return safety.Answers.Has(to) && (!safety.Blockers.Has(from) || inLine(king, from, to))
}

// inLine reports whether to is on the line through king and from.
func inLine(king shogi.Square, from, to uint) bool {
	return king >= 0 && from < shogi.NumSquares && board.Through(uint(king), from).Has(to)
}
