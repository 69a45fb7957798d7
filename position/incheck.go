package position

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// InCheck reports whether the mover's king is attacked.
func (p *Position) InCheck() bool {
	b, n := &p.board, len(p.history)
	us := uint(b.Turn) & 1
	king := uint(b.Kings[us]) - 1
	if king >= shogi.NumSquares {
		return false
	}
	if n == 0 {
		return b.Unsafe(king)
	}

	// Any check is the last move's: by the piece that landed, or by a slider on
	// the line through the king and the origin. A drop's or a null move's origin
	// is some square, which costs at most a closer look.
	m, types := uint(p.history[n-1].Move), &board.T.Search.Checks[us][king+1]
	from, to := m>>board.FromShift&127, m&127
	if uint32(types[to])&(1<<(b.Squares[to]&15)) != 0 {
		return m != uint(shogi.NullMove) && !board.Between(king, to).And(b.Occupied()).Any() || b.Unsafe(king)
	}
	// The origin is on a line with the king if a bishop or a rook would check from it.
	line := uint(types[from]) & (1<<shogi.Bishop | 1<<shogi.Rook)
	if line == 0 {
		return false
	}
	// A rook's type is a bishop's plus one.
	theirs, slider := (*[16]board.Set)(b.Sets[(us^1)<<4:]), uint(shogi.Bishop)+(line>>shogi.Rook&1)
	sliders := theirs[slider].Or(theirs[slider+board.Promoted]).Or(theirs[shogi.Lance])
	return sliders.And(board.Through(king, from)).Any() && b.Unsafe(king)
}
