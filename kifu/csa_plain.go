package kifu

import (
	"strings"
	"time"

	"github.com/idaten-go/shogi"
)

// plainMoves reads on for as long as each line is just a legal move, or the whole
// seconds that it took. Nearly all lines are. It stops before anything else, which
// the rest of the parser then reads or explains.
func (p *csaParser) plainMoves() {
	if !p.ready() || p.foul.cause != nil || p.hasEnded() {
		return
	}
	const moveSize = len("+7776FU")
	text, lines := p.in.ahead(), 0
	for len(text) > moveSize {
		m := p.plainMove(text[:moveSize])
		rest, ends := cutLineEnd(text[moveSize:])
		if !ends || m == shogi.NoMove || p.pos.Play(m) != nil {
			break
		}
		n := p.add(m)
		if text, lines = rest, lines+1; text == "" || text[0] != 'T' {
			continue
		}
		seconds, rest, ok := cutNumber(text[1:])
		if rest, ends = cutLineEnd(rest); ok && ends && seconds <= maxSeconds {
			n.Time, n.HasTime = time.Duration(seconds)*time.Second, true
			text, lines = rest, lines+1
		}
	}
	p.in.skipTo(text, lines)
}

// cutLineEnd cuts the LF or CRLF with which text begins.
func cutLineEnd(text string) (rest string, found bool) {
	if text != "" && text[0] == '\n' {
		return text[1:], true
	}
	return strings.CutPrefix(text, "\r\n")
}

// plainMove returns NoMove unless text names the mover and the piece that moves.
func (p *csaParser) plainMove(text string) shogi.Move {
	us, to, t := p.pos.Turn(), csaSquare(text[3:]), csaPiece(text[5:])
	if text[0] != "+-"[us&1] || to == shogi.NoSquare || t == shogi.NoPieceType {
		return shogi.NoMove
	}
	from, landed := csaSquare(text[1:]), shogi.NewPiece(us, t)
	switch moved := p.pos.Piece(from); {
	case moved == landed:
		return shogi.NewMove(from, to)
	case text[1:3] == "00" && t <= shogi.Gold:
		return shogi.NewDrop(t, to)
	case moved.Promote() == landed:
		return shogi.NewPromotion(from, to)
	}
	return shogi.NoMove
}
