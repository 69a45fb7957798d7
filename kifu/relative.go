package kifu

import (
	"cmp"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/position"
)

// relative tells a piece from others of its type that reach the same square, by
// the rules of the Japan Shogi Association. Its parts are JKF's letters, or 0.
type relative struct {
	side   byte // where it stood, as its player sees it: L 左, R 右, or C 直, straight behind
	motion byte // U 上, forward; M 寄, sideways; D 引, back
}

var relativeKanji = map[byte]string{'L': "左", 'C': "直", 'R': "右", 'U': "上", 'M': "寄", 'D': "引"}

// wayOf is both parts for a move of c's.
func wayOf(from, to shogi.Square, c shogi.Color) relative {
	if c == shogi.White {
		from, to = from.FlipSide(), to.FlipSide()
	}
	return relative{"RCL"[1+cmp.Compare(from.File(), to.File())], "DMU"[1+cmp.Compare(from.Rank(), to.Rank())]}
}

// isPair reports whether a type has only two pieces, which are then left and
// right of each other wherever they go, and never take 直.
func isPair(t shogi.PieceType) bool { return t.Demote() == shogi.Bishop || t.Demote() == shogi.Rook }

// narrow keeps those of the origins that fit r.
func (r relative) narrow(origins bitboard.Bitboard, t shogi.PieceType, to shogi.Square, c shogi.Color) bitboard.Bitboard {
	var fitting, straight bitboard.Bitboard
	for from := range origins.Squares() {
		switch way := wayOf(from, to, c); {
		case r.motion != 0 && r.motion != way.motion:
		case r.side == 0 || r.side == way.side && (r.side != 'C' || way.motion == 'U'):
			fitting.Set(from)
		case way.side == 'C' && r.side != 'C':
			straight.Set(from)
		}
	}
	if fitting.IsEmpty() && isPair(t) {
		return straight // it is left of a twin on the right, and right of one on the left
	}
	return fitting
}

// relativeOf returns the fewest words that name the piece of the board move m:
// none, else its motion, else its side, else both.
func relativeOf(pos *position.Position, m shogi.Move) relative {
	t, us := movedType(pos, m), pos.Turn()
	origins, way := rivals(pos, t, m.To()), wayOf(m.From(), m.To(), us)
	if origins.Count() < 2 {
		return relative{}
	}
	choices := []relative{{motion: way.motion}, {side: way.side}, way}
	if way.side == 'C' && isPair(t) {
		choices = []relative{{motion: way.motion}, {side: 'L'}, {side: 'R'}}
	}
	for _, r := range choices {
		if r.narrow(origins, t, m.To(), us) == bitboard.FromSquare(m.From()) {
			return r
		}
	}
	return relative{} // only for a foul
}

// needsDropMark reports whether a piece on the board could go where m drops its like.
func needsDropMark(pos *position.Position, m shogi.Move) bool {
	return m.IsDrop() && !rivals(pos, m.DropType(), m.To()).IsEmpty()
}
