// Package diagram draws a position: in kanji for a terminal, as the BOD and CSA
// text that other shogi programs read, and as an SVG picture.
//
// Every function takes a nil position for an empty board.
package diagram

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

const border = "+---------------------------+\n"

// BOD returns the board diagram of KIF and KI2 files. It holds the move number.
func BOD(pos *position.Position) string {
	pos = orEmpty(pos)
	var b strings.Builder
	writeBoard(&b, pos, shogi.NoSquare)
	if played := pos.MoveNumber() - 1; played > 0 {
		fmt.Fprintf(&b, "手数＝%d\n", played)
	}
	if pos.Turn() == shogi.White {
		b.WriteString("後手番\n")
	}
	return b.String()
}

// Kanji returns a board for people to read in a terminal. White's pieces follow
// a v, as in [BOD]. The piece that moved last follows a * if it is Black's and a
// V if it is White's.
func Kanji(pos *position.Position) string {
	pos = orEmpty(pos)
	var b strings.Builder
	_, to := lastMove(pos)
	writeBoard(&b, pos, to)
	fmt.Fprintf(&b, "%d手目　%s番\n", pos.MoveNumber(), glyph.Sides[pos.Turn()])
	return b.String()
}

func writeBoard(b *strings.Builder, pos *position.Position, marked shogi.Square) {
	b.WriteString("後手の持駒：" + handText(pos.Hand(shogi.White)) + "\n")
	b.WriteString("  ９ ８ ７ ６ ５ ４ ３ ２ １\n" + border)
	for rank := range 9 {
		b.WriteByte('|')
		for file := 8; file >= 0; file-- {
			sq := shogi.NewSquare(file, rank)
			piece, prefixes := pos.Piece(sq), " v"
			if sq == marked {
				prefixes = "*V"
			}
			b.WriteByte(prefixes[piece.Color()])
			b.WriteString(cmp.Or(glyph.Kanji[piece.Type()], "・"))
		}
		b.WriteString("|" + glyph.Ranks[rank] + "\n")
	}
	b.WriteString(border + "先手の持駒：" + handText(pos.Hand(shogi.Black)) + "\n")
}

func handText(hand shogi.Hand) string {
	var held []string
	for t, n := range glyph.Held(hand) {
		held = append(held, glyph.Kanji[t]+glyph.Count(n))
	}
	return cmp.Or(strings.Join(held, "　"), "なし")
}

// CSA returns the lines of a CSA file that give a position: the nine ranks, the
// hands and the side to move.
func CSA(pos *position.Position) string {
	pos = orEmpty(pos)
	var b strings.Builder
	for rank := range 9 {
		fmt.Fprintf(&b, "P%d", rank+1)
		for file := 8; file >= 0; file-- {
			if piece := pos.Piece(shogi.NewSquare(file, rank)); piece == shogi.NoPiece {
				b.WriteString(" * ")
			} else {
				b.WriteString(glyph.Signs[piece.Color()] + glyph.CSA[piece.Type()])
			}
		}
		b.WriteByte('\n')
	}
	for c := range shogi.Color(2) {
		if !pos.Hand(c).IsEmpty() {
			b.WriteString("P" + glyph.Signs[c])
			for t, n := range glyph.Held(pos.Hand(c)) {
				b.WriteString(strings.Repeat("00"+glyph.CSA[t], n))
			}
			b.WriteByte('\n')
		}
	}
	return b.String() + glyph.Signs[pos.Turn()] + "\n"
}

func orEmpty(pos *position.Position) *position.Position {
	if pos == nil {
		return new(position.Position)
	}
	return pos
}

// lastMove returns NoSquare for a square that the last move does not have.
func lastMove(pos *position.Position) (from, to shogi.Square) {
	if m := pos.LastMove(); !m.IsSpecial() {
		return m.From(), m.To()
	}
	return shogi.NoSquare, shogi.NoSquare
}
