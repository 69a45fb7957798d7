// Package oracle holds the rules of shogi in their slowest and most obvious
// form, for tests to compare the fast code with. Only tests may import it.
//
// It walks a plain array by files and ranks and shares no table with the code
// that it checks. It trusts its input.
package oracle

import (
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
)

// Position is a board, the hands and the turn, with no history. No method
// changes it, and it can be copied and compared with ==.
type Position struct {
	Squares [shogi.NumSquares]shogi.Piece
	Hands   [2]shogi.Hand
	Turn    shogi.Color
}

// handOrder lists what a hand can hold, in the order of canonical SFEN.
var handOrder = [...]shogi.PieceType{
	shogi.Rook, shogi.Bishop, shogi.Gold, shogi.Silver, shogi.Knight, shogi.Lance, shogi.Pawn,
}

// Parse reads a canonical SFEN and ignores its move number. It may panic on
// anything else.
func Parse(sfen string) Position {
	fields := strings.Fields(sfen)
	p := Position{Turn: must(shogi.ParseColor(fields[1]))}
	for rank, row := range strings.Split(fields[0], "/") {
		file, name := 8, ""
		for _, c := range row {
			switch {
			case isDigit(c):
				file -= int(c - '0')
			case c == '+':
				name = "+"
			default:
				p.Squares[shogi.NewSquare(file, rank)] = must(shogi.ParsePiece(name + string(c)))
				file, name = file-1, ""
			}
		}
	}
	n := 0
	for _, c := range strings.TrimPrefix(fields[2], "-") {
		if isDigit(c) {
			n = n*10 + int(c-'0')
			continue
		}
		piece := must(shogi.ParsePiece(string(c)))
		p.Hands[piece.Color()] = must(p.Hands[piece.Color()].Add(piece.Type(), max(n, 1)))
		n = 0
	}
	return p
}

// SFEN returns the canonical SFEN, with the move number 1.
func (p Position) SFEN() string {
	rows := make([]string, 9)
	for rank := range rows {
		rows[rank] = p.rowText(rank)
	}
	return strings.Join(rows, "/") + " " + p.Turn.String()[:1] + " " + p.handsText() + " 1"
}

func (p Position) rowText(rank int) string {
	text, gap := "", 0
	for file := 8; file >= 0; file-- {
		piece := p.Squares[shogi.NewSquare(file, rank)]
		if piece == shogi.NoPiece {
			gap++
		}
		if gap > 0 && (piece != shogi.NoPiece || file == 0) {
			text, gap = text+strconv.Itoa(gap), 0
		}
		text += piece.String()
	}
	return text
}

func (p Position) handsText() string {
	text := ""
	for c, hand := range p.Hands {
		for _, t := range handOrder {
			n := hand.Held(t)
			if n > 1 {
				text += strconv.Itoa(n)
			}
			if n > 0 {
				text += shogi.NewPiece(shogi.Color(c), t).String()
			}
		}
	}
	if text == "" {
		return "-"
	}
	return text
}

// After returns the position that follows m, which is one of the candidates or
// [shogi.NullMove].
func (p Position) After(m shogi.Move) Position {
	us := p.Turn
	p.Turn = us.Opponent()
	switch {
	case m == shogi.NullMove:
	case m.IsDrop():
		p.Hands[us] = must(p.Hands[us].Sub(m.DropType(), 1))
		p.Squares[m.To()] = shogi.NewPiece(us, m.DropType())
	default:
		if captured := p.Squares[m.To()]; captured != shogi.NoPiece {
			p.Hands[us] = must(p.Hands[us].Add(captured.BaseType(), 1))
		}
		piece := p.Squares[m.From()]
		if m.IsPromotion() {
			piece = piece.Promote()
		}
		p.Squares[m.From()], p.Squares[m.To()] = shogi.NoPiece, piece
	}
	return p
}

// King returns the square of c's king, or [shogi.NoSquare] if it has none.
func (p Position) King(c shogi.Color) shogi.Square {
	king := shogi.NewPiece(c, shogi.King)
	for sq := range shogi.Square(shogi.NumSquares) {
		if p.Squares[sq] == king {
			return sq
		}
	}
	return shogi.NoSquare
}

func isDigit(c rune) bool { return '0' <= c && c <= '9' }

func must[T any](v T, err error) T {
	if err != nil {
		panic("oracle: " + err.Error())
	}
	return v
}
