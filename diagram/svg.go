package diagram

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

// SVGOptions is what a picture shows besides the position.
type SVGOptions struct {
	Names [2]string // the players', indexed by shogi.Color; 先手 and 後手 by default
}

// The layout, in pixels. From the top: White's name and hand, the board with its
// coordinates, and Black's hand and name.
const (
	cellWidth, cellHeight = 44, 48
	margin                = 12
	rim                   = 22 // the wood around the grid
	standHeight           = 52
	nameHeight            = 28
	gap                   = 8

	boardWidth, boardHeight = 9*cellWidth + 2*rim, 9*cellHeight + 2*rim
	boardTop                = nameHeight + standHeight + gap + margin/2
	gridLeft, gridTop       = margin + rim, boardTop + rim
	width, height           = boardWidth + 2*margin, 2*boardTop + boardHeight
)

const (
	ink, red     = "#1d1610", "#b3261e"
	wood, stand  = "#ecc477", "#d9ab5c"
	grain        = "#5b4220"
	highlight    = "#e2572b"
	fonts        = "'Hiragino Mincho ProN','Yu Mincho','Noto Serif CJK JP','Noto Serif JP',IPAexMincho,IPAMincho,serif"
	pieceOutline = "0,-21 14,-15.5 18.5,20 -18.5,20 -14,-15.5" // around the middle of its square
)

// pieceScales makes the stronger pieces larger, as in a real set.
var pieceScales = [16]float64{
	shogi.Pawn: .86, shogi.Lance: .89, shogi.Knight: .91, shogi.Silver: .95,
	shogi.Gold: .95, shogi.Bishop: .99, shogi.Rook: .99, shogi.King: 1.03,
}

// SVG returns a picture of the board as Black sees it, with both hands, the side
// to move and the last move. It stands alone, but for a Japanese font.
func SVG(pos *position.Position, opts SVGOptions) string {
	pos = orEmpty(pos)
	var p picture
	p.add(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`role="img" xml:lang="ja" font-family="%[3]s" text-anchor="middle" fill="%[4]s">`, width, height, fonts, ink)
	p.add(`<title>%s</title>`, pos.SFEN())
	p.add(`<rect width="%d" height="%d" rx="8" fill="#faf6ec"/>`, width, height)
	p.board(pos)
	for sq := range pos.Occupied().Squares() {
		x, y := corner(sq)
		p.piece(pos.Piece(sq), x+cellWidth/2, y+cellHeight/2)
	}
	for c := range shogi.Color(2) {
		p.hand(c, pos.Hand(c))
		p.name(c, opts.Names[c], c == pos.Turn())
	}
	p.add(`</svg>`)
	return p.String()
}

type picture struct{ strings.Builder }

func (p *picture) add(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// corner is the top left of a square.
func corner(sq shogi.Square) (x, y int) {
	return gridLeft + (8-sq.File())*cellWidth, gridTop + sq.Rank()*cellHeight
}

func (p *picture) board(pos *position.Position) {
	p.add(`<rect x="%d" y="%d" width="%d" height="%d" rx="4" fill="%s"/>`, margin, boardTop, boardWidth, boardHeight, wood)
	from, to := lastMove(pos)
	p.tint(from, "last-from", .2)
	p.tint(to, "last-to", .6)
	var lines strings.Builder
	for i := 1; i < 9; i++ {
		fmt.Fprintf(&lines, "M%d %dv%dM%d %dh%d", gridLeft+i*cellWidth, gridTop, 9*cellHeight, gridLeft, gridTop+i*cellHeight, 9*cellWidth)
	}
	p.add(`<path d="%s" stroke="%s" fill="none"/>`, &lines, grain)
	p.add(`<rect x="%d" y="%d" width="%d" height="%d" stroke="%s" stroke-width="2" fill="none"/>`, gridLeft, gridTop, 9*cellWidth, 9*cellHeight, grain)
	for i := range 4 { // the dots that mark the promotion zones
		p.add(`<circle cx="%d" cy="%d" r="3" fill="%s"/>`, gridLeft+(3+i%2*3)*cellWidth, gridTop+(3+i/2*3)*cellHeight, grain)
	}
	for i := range 9 {
		x, y := corner(shogi.NewSquare(i, i))
		p.add(`<text x="%d" y="%d" font-size="13" fill="%s">%d</text>`, x+cellWidth/2, gridTop-6, grain, i+1)
		p.add(`<text x="%d" y="%d" font-size="13" fill="%s">%s</text>`, gridLeft+9*cellWidth+rim/2, y+cellHeight/2+5, grain, glyph.Ranks[i])
	}
}

func (p *picture) tint(sq shogi.Square, class string, opacity float64) {
	if sq.IsValid() {
		x, y := corner(sq)
		p.add(`<rect class="%s" x="%d" y="%d" width="%d" height="%d" fill="%s" opacity="%g"/>`, class, x, y, cellWidth, cellHeight, highlight, opacity)
	}
}

// piece draws a piece whose middle is at x, y, upside down if it is White's.
func (p *picture) piece(piece shogi.Piece, x, y int) {
	color := ink
	if piece.IsPromoted() {
		color = red
	}
	p.add(`<g class="piece" transform="translate(%d %d) rotate(%d) scale(%g)">`+
		`<polygon points="%s" fill="#fdf0cf" stroke="%s" stroke-linejoin="round"/>`+
		`<text y="12" font-size="26" font-weight="bold" fill="%s">%s</text></g>`,
		x, y, 180*int(piece.Color()), pieceScales[piece.BaseType()], pieceOutline, grain, color, glyph.Kanji[piece.Type()])
}

func (p *picture) hand(c shogi.Color, hand shogi.Hand) {
	const pitch = boardWidth / len(glyph.HandOrder)
	top, x, step := boardTop+boardHeight+gap, margin+pitch/2-4, pitch
	if c == shogi.White {
		top, x, step = boardTop-gap-standHeight, x+pitch*(len(glyph.HandOrder)-1), -pitch
	}
	p.add(`<rect x="%d" y="%d" width="%d" height="%d" rx="4" fill="%s"/>`, margin, top, boardWidth, standHeight, stand)
	for t, n := range glyph.Held(hand) {
		p.piece(shogi.NewPiece(c, t), x, top+standHeight/2)
		if n > 1 {
			p.add(`<text x="%d" y="%d" font-size="15" font-weight="bold" text-anchor="start">%d</text>`, x+18, top+standHeight-8, n)
		}
		x += step
	}
}

// name draws a player's mark and name, and says whether it is to move.
func (p *picture) name(c shogi.Color, name string, toMove bool) {
	const fontSize, room = 16, boardWidth - 70
	baseline, fill := height-margin, ink
	if c == shogi.White {
		baseline, fill = nameHeight-2, "#fff"
	}
	if name == "" {
		name = glyph.Sides[c]
	}
	p.add(`<polygon points="%s" transform="translate(%d %d) scale(.38)" fill="%s" stroke="%s" stroke-width="3"/>`,
		pieceOutline, margin+9, baseline-6, fill, ink)
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(name)) // a Builder never fails
	// Most characters that are not ASCII take three bytes and twice the width.
	halfWidths := (len(name) + len([]rune(name))) / 2
	size := min(fontSize, float64(room)/(.56*float64(halfWidths)))
	p.add(`<text x="%d" y="%d" font-size="%.3g" text-anchor="start">%s</text>`, margin+22, baseline, max(size, 1), &escaped)
	if toMove {
		p.add(`<text x="%d" y="%d" font-size="14" font-weight="bold" text-anchor="end" fill="%s">手番</text>`, margin+boardWidth-2, baseline, red)
	}
}
