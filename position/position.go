package position

import (
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Position is a board, two hands, the side to move and the moves made so far.
// Use it by pointer, and copy it with [Position.Clone] or [Position.CopyFrom].
// The zero value is an empty board with Black to move.
type Position struct {
	_ noCopy
	holder
	board   board.Board
	history []board.Played
	key     uint64 // of the board and the turn
	// firstNumber is the move number before the first step.
	firstNumber int
}

// holder lets the other packages of this module read the board, through
// board.Of and board.HistoryOf, which need the board and then the history to come first.
type holder = board.Holder

var (
	_ [0]struct{}                            = [unsafe.Offsetof(Position{}.board)]struct{}{}
	_ [unsafe.Sizeof(board.Board{})]struct{} = [unsafe.Offsetof(Position{}.history)]struct{}{}
)

// noCopy makes go vet flag a copy, which would share its history.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Clone returns an independent copy, with the history.
func (p *Position) Clone() *Position {
	clone := new(Position)
	clone.CopyFrom(p)
	return clone
}

// CopyFrom makes p an independent copy of src, reusing p's memory.
func (p *Position) CopyFrom(src *Position) {
	p.board, p.key, p.firstNumber = src.board, src.key, src.firstNumber
	p.history = append(p.history[:0], src.history...)
}

// Turn is the side to move.
func (p *Position) Turn() shogi.Color { return p.board.Turn }

// MoveNumber is the number of the next move, as in SFEN. It stops growing at
// [MaxMoveNumber].
func (p *Position) MoveNumber() int { return min(p.firstNumber+len(p.history), MaxMoveNumber) }

// Hand is the pieces that c holds.
func (p *Position) Hand(c shogi.Color) shogi.Hand { return p.board.Hands[c&1] }

// King is the square of c's king, or NoSquare if it has none.
func (p *Position) King(c shogi.Color) shogi.Square { return p.board.King(c) }

// Piece is the piece on sq: NoPiece if sq is empty or off the board.
func (p *Position) Piece(sq shogi.Square) shogi.Piece {
	if !sq.IsValid() {
		return shogi.NoPiece
	}
	return p.board.Squares[sq]
}

// Occupied is the squares that hold a piece.
func (p *Position) Occupied() bitboard.Bitboard { return p.board.Occupied().Bitboard() }

// Side is the squares of all c's pieces.
func (p *Position) Side(c shogi.Color) bitboard.Bitboard { return p.board.Of(c, board.Side).Bitboard() }

// Pieces is the squares of c's pieces of type t. GoldLike gives golds and the
// four promoted types that move like them.
func (p *Position) Pieces(c shogi.Color, t shogi.PieceType) bitboard.Bitboard {
	switch {
	case t < shogi.GoldLike:
		return p.board.Of(c, t).Bitboard()
	case t == shogi.GoldLike:
		return p.board.Golds(c).Bitboard()
	default:
		return bitboard.Bitboard{}
	}
}

// Attackers is the pieces of both sides that would attack sq if sliders were
// stopped by occupied and nothing else. It may include pieces outside occupied.
func (p *Position) Attackers(sq shogi.Square, occupied bitboard.Bitboard) bitboard.Bitboard {
	if !sq.IsValid() {
		return bitboard.Bitboard{}
	}
	return p.board.AllAttackers(uint(sq), board.SetOf(occupied)).Bitboard()
}

// Checkers is the pieces that attack the mover's king.
func (p *Position) Checkers() bitboard.Bitboard { return p.board.Checkers(p.board.Turn).Bitboard() }

// Blockers is the pieces, of either side, that alone keep an enemy slider from
// attacking c's king.
func (p *Position) Blockers(c shogi.Color) bitboard.Bitboard {
	return p.board.Blockers(c, p.board.Occupied()).Bitboard()
}

// Pinned is c's own pieces among [Position.Blockers].
func (p *Position) Pinned(c shogi.Color) bitboard.Bitboard { return p.Blockers(c).And(p.Side(c)) }

// Move32 adds to m the piece as it will stand after the move. A special move,
// or one that moves nothing of the mover's, gets NoPiece.
func (p *Position) Move32(m shogi.Move) shogi.Move32 {
	if !m.IsValid() {
		return shogi.Move32(m)
	}
	if m.IsDrop() {
		return shogi.NewMove32(m, p.board.Moved(m))
	}
	return shogi.NewMove32(m, landing(uint(p.board.Turn), m, uint(p.board.Squares[m.From()])))
}
