package position

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// effects is what Do looks up, by the mover and a piece. Each table gives 0 for what
// that side may not do, so one load both checks a move and says what it does.
var effects = func() (e struct {
	// landings is what a piece becomes, by [landing]'s index.
	landings [128]shogi.Piece
	// captures is what taking a piece adds to the hand, by the piece XOR 16 times the mover.
	captures [32]shogi.Hand
}) {
	for t := shogi.Pawn; t <= shogi.Dragon; t++ {
		for c := range shogi.Color(2) {
			piece := shogi.NewPiece(c, t)
			e.landings[4*uint(piece)+2*uint(c)] = piece
			if t.CanPromote() {
				e.landings[4*uint(piece)+2*uint(c)+1] = piece.Promote()
			}
		}
		e.captures[16+t] = board.HandUnit[t]
	}
	return e
}()

// landing is what piece becomes by the board move m, or NoPiece if it is not
// the mover's or cannot promote as m says.
func landing(us uint, m shogi.Move, piece uint) shogi.Piece {
	return effects.landings[4*(piece&31)+(2*(us&1)+uint(m)>>15)]
}

// Do makes a move that a generator gave, or NullMove, which passes the turn.
// For any other move use [Position.Play].
//
// Do panics, with the position unchanged, on a move that would make the board
// inconsistent, and on a null move in check. After another illegal move the
// answers are unspecified but safe, and Undo restores the position.
func (p *Position) Do(m shogi.Move) {
	// This is board.Apply, unrolled for each kind of move and with its checks:
	// calling that would take two thirds more instructions. Every call here is
	// the last thing done, so that nothing is kept on the stack.
	n := len(p.history)
	if n >= cap(p.history) {
		p.growAndDo(m)
		return
	}
	history := p.history[:n+1]
	p.history = p.history[:n+1]
	b, s := &p.board, &history[n]
	us, to := uint(b.Turn)&1, uint(m)&127
	captured := uint(b.Squares[to]) & 31
	s.Key, s.Hand, s.Move, s.Captured = p.key, b.Hands[us], m, shogi.Piece(captured)
	if to >= shogi.NumSquares {
		p.doUnusual()
		return
	}

	if m&board.DropFlag != 0 {
		t := uint(m)>>board.FromShift - board.DropFlag>>board.FromShift // the type, unless the promotion flag is set too
		if t > 7 || captured != 0 || s.Hand&board.HandMask[t] == 0 {
			p.doUnusual()
			return
		}
		piece, destination := (us<<4|t)&31, &squares[to]
		s.Piece, b.Squares[to] = shogi.Piece(piece), shogi.Piece(piece)
		b.Hands[us] -= board.HandUnit[t]
		b.Turn = shogi.Color(us ^ 1)
		p.key ^= destination.keys[piece] ^ whiteKey
		b.Flip(piece, destination.set)
		return
	}

	from := uint(m) >> board.FromShift & 127
	piece := uint(b.Squares[from]) & 31
	s.Piece = shogi.Piece(piece)
	landed := uint(landing(us, m, piece)) & 31
	if landed == 0 {
		p.doUnusual()
		return
	}
	destination := &squares[to]
	if captured != 0 {
		taken := effects.captures[(captured^us<<4)&31]
		if taken == 0 {
			p.doUnusual()
			return
		}
		b.Hands[us] += taken
		p.key ^= destination.keys[captured]
		b.Flip(captured, destination.set)
	}
	b.Squares[from], b.Squares[to] = shogi.NoPiece, shogi.Piece(landed)
	b.Turn = shogi.Color(us ^ 1)
	if piece&15 == uint(shogi.King) {
		b.Kings[us] = uint8(to + 1)
	}
	origin := &squares[from]
	p.key ^= origin.keys[piece] ^ destination.keys[landed] ^ whiteKey
	b.Shift(piece, origin.set, landed, destination.set)
}

//go:noinline
func (p *Position) growAndDo(m shogi.Move) {
	p.history = append(make([]board.Played, 0, 2*len(p.history)+32), p.history...)
	p.Do(m)
}

// doUnusual drops the step that Do began. It then passes the turn for a null
// move, and refuses anything else.
func (p *Position) doUnusual() {
	m := p.history[len(p.history)-1].Move
	p.history = p.history[:len(p.history)-1]
	if m != shogi.NullMove {
		panic(fmt.Sprintf("position: Do(%v): %s", m, p.flaw(m)))
	}
	if p.board.InCheck() {
		panic("position: null move in check")
	}
	p.history = append(p.history, board.Played{Key: p.key, Hand: p.Hand(p.Turn()), Move: m})
	p.key ^= whiteKey
	p.board.Turn ^= 1
}

// Undo takes back the last move or null move. It panics if there is none.
func (p *Position) Undo() {
	n := len(p.history) - 1
	if n < 0 {
		panic("position: Undo with nothing to undo")
	}
	b, s := &p.board, &p.history[n]
	us := uint(b.Turn)&1 ^ 1
	p.history, p.key = p.history[:n], s.Key
	b.Turn, b.Hands[us] = shogi.Color(us), s.Hand
	m, piece := uint(s.Move), uint(s.Piece)&31
	to := m & 127
	destination := board.T.Square[to]
	if m&board.DropFlag != 0 {
		b.Squares[to] = shogi.NoPiece
		b.Flip(piece, destination)
		return
	}
	if piece == 0 { // a null move
		return
	}
	from, landed, taken := m>>board.FromShift&127, uint(b.Squares[to])&31, uint(s.Captured)&31
	b.Squares[from], b.Squares[to] = shogi.Piece(piece), shogi.Piece(taken)
	if taken != 0 {
		b.Flip(taken, destination)
	}
	if piece&15 == uint(shogi.King) {
		b.Kings[us] = uint8(from + 1)
	}
	b.Shift(piece, board.T.Square[from], landed, destination)
}

// Ply is the number of moves, null moves included, that Undo can take back.
func (p *Position) Ply() int { return len(p.history) }

// LastMove is the move that Undo would take back, with its piece as it now
// stands. It is NoMove if there is none.
func (p *Position) LastMove() shogi.Move32 {
	if len(p.history) == 0 {
		return shogi.Move32(shogi.NoMove)
	}
	s := &p.history[len(p.history)-1]
	return shogi.NewMove32(s.Move, s.Landed())
}

// Captured is the piece that the last move took, as it stood on the board, or NoPiece.
func (p *Position) Captured() shogi.Piece {
	if len(p.history) == 0 {
		return shogi.NoPiece
	}
	return p.history[len(p.history)-1].Captured
}

// History is the moves made so far, oldest first, in a new slice.
func (p *Position) History() []shogi.Move {
	moves := make([]shogi.Move, len(p.history))
	for i := range p.history {
		moves[i] = p.history[i].Move
	}
	return moves
}
