package position

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
)

// CheckInfo is a node's checks and pins, found once. It answers what a search
// asks of many moves, and movegen's GenerateWith and MateInOneWith take it. It
// holds whenever its position is as it was when [Position.CheckInfo] was called,
// so moves may be made and unmade between questions. The zero value is of no use.
type CheckInfo struct {
	surveyHolder //nolint:unused // it gives CheckInfo the method that board.SurveyOf asks for
	survey       board.Survey
}

// surveyHolder lets package movegen read the survey, through board.SurveyOf,
// which needs the survey to come first.
type surveyHolder = board.SurveyHolder //nolint:unused // only other packages need its method

var _ [0]struct{} = [unsafe.Offsetof(CheckInfo{}.survey)]struct{}{}

// CheckInfo works out the checks and pins around both kings. Do computes none
// of this, so only the nodes that ask pay for it.
func (p *Position) CheckInfo() (info CheckInfo) {
	p.board.Survey(&info.survey)
	info.survey.Board = &p.board
	return
}

// Reset makes c the [Position.CheckInfo] of p. It spares a search the copy of a result.
func (c *CheckInfo) Reset(p *Position) {
	c.survey = board.Survey{}
	p.board.Survey(&c.survey)
	c.survey.Board = &p.board
}

// GivesCheck reports whether the candidate m checks the enemy king. To ask of
// several moves, [CheckInfo.GivesCheck] is faster.
func (p *Position) GivesCheck(m shogi.Move) bool {
	info := p.CheckInfo()
	return info.GivesCheck(m)
}

// Position is the position that c describes.
func (c *CheckInfo) Position() *Position {
	return (*Position)(unsafe.Pointer(c.survey.Board)) // a position starts with its board
}

// InCheck reports whether the mover's king is attacked.
func (c *CheckInfo) InCheck() bool { return c.survey.InCheck }

// Pinned is the mover's pieces that alone keep a slider off its king.
func (c *CheckInfo) Pinned() bitboard.Bitboard { return c.survey.Pinned.Bitboard() }

// Discoverers is the mover's pieces that give check by leaving their line to the enemy king.
func (c *CheckInfo) Discoverers() bitboard.Bitboard { return c.survey.Discoverers.Bitboard() }

// CheckSquares is where a piece of the mover's of type t would attack the
// enemy king. It is empty for a king, which gives no check.
func (c *CheckInfo) CheckSquares(t shogi.PieceType) bitboard.Bitboard {
	b, them := c.survey.Board, c.survey.Board.Turn&1^1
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
	return givesCheck(&c.survey, m, (*board.Survey).ChecksDirectly, (*board.Survey).GivesCheck)
}

// Legal reports whether the candidate m, from any mode, leaves the mover's king
// unattacked. For a move from elsewhere, ask [Position.IsPseudoLegal] first.
func (c *CheckInfo) Legal(m shogi.Move) bool { return legal(&c.survey, m, (*board.Survey).Legal) }

// givesCheck and legal settle most moves in a few instructions, and call the full
// test for the rest. They take the tests as parameters because the compiler inlines a
// function that calls a parameter, but not one of this size that calls by name.

func givesCheck(s *board.Survey, m shogi.Move, direct, full func(*board.Survey, shogi.Move) bool) bool {
	if s.Uncovering&(1<<(uint(m)>>board.FromShift&63)) == 0 {
		return direct(s, m)
	}
	return full(s, m)
}

func legal(s *board.Survey, m shogi.Move, full func(*board.Survey, shogi.Move) bool) bool {
	return s.Risky&(1<<(uint(m)>>board.FromShift&63)) == 0 || full(s, m)
}
