package kifu

import (
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

// cutMark reads the ▲ or △ that says whose move follows.
func cutMark(text string) (c shogi.Color, rest string, ok bool) {
	switch r, rest := cutRune(text); r {
	case '▲', '▼', '☗':
		return shogi.Black, rest, true
	case '△', '▽', '☖':
		return shogi.White, rest, true
	}
	return 0, text, false
}

// cutKanjiPiece returns NoPieceType if text does not begin with a piece.
func cutKanjiPiece(text string) (shogi.PieceType, string) {
	r, rest := cutRune(text)
	if r != '成' {
		return kanjiPiece(r), rest
	}
	r, rest = cutRune(rest)
	if t := kanjiPiece(r); t.CanPromote() {
		return t.Promote(), rest
	}
	return shogi.NoPieceType, text
}

func kanjiPiece(r rune) shogi.PieceType {
	switch r {
	case '王':
		return shogi.King
	case '竜':
		return shogi.Dragon
	}
	for t, kanji := range kanjiRunes {
		if r == kanji {
			return shogi.PieceType(t)
		}
	}
	return shogi.NoPieceType
}

var kanjiRunes = []rune("\x00" + strings.Join(glyph.Kanji[:], ""))

// cutSquare reads a file and a rank, in digits of any kind, or returns NoSquare.
func cutSquare(text string) (shogi.Square, string) {
	file, rest := cutRune(text)
	rank, rest := cutRune(rest)
	if sq := shogi.NewSquare(digit(file)-1, digit(rank)-1); sq != shogi.NoSquare {
		return sq, rest
	}
	return shogi.NoSquare, text
}

// cutJapaneseMove reads a move of KIF or KI2. All but the destination and the
// piece is optional:
//
//	▲  ７六 or 同  銀  左  上  成, 不成 or 打  (77)
func cutJapaneseMove(text string) (w written, rest string, ok bool) {
	w.color, rest, w.hasColor = cutMark(text)
	w.from = shogi.NoSquare
	w.to, rest = cutSquare(skipSpace(rest))
	if r, after := cutRune(rest); r == '同' || r == '仝' {
		rest = after
	} else if w.to == shogi.NoSquare {
		return w, text, false
	}
	if w.piece, rest = cutKanjiPiece(skipSpace(rest)); w.piece == shogi.NoPieceType {
		return w, text, false
	}
	rest = w.cutWords(rest)

	// A time is in brackets too, but has more than two digits.
	if r, inside := cutRune(skipSpace(rest)); r == '(' || r == '（' {
		from, after := cutSquare(inside)
		after, fromHand := strings.CutPrefix(after, "00")
		if r, after = cutRune(after); (r == ')' || r == '）') && fromHand == (from == shogi.NoSquare) {
			w.from, w.drop = from, w.drop || fromHand
			return w, after, w.drop == fromHand
		}
	}
	return w, rest, true
}

// cutWords reads what may follow the piece.
func (w *written) cutWords(text string) string {
	for {
		r, rest := cutRune(text)
		switch r {
		case '左':
			w.relative.side = 'L'
		case '直':
			w.relative.side = 'C'
		case '右':
			w.relative.side = 'R'
		case '上', '行', '入':
			w.relative.motion = 'U'
		case '寄':
			w.relative.motion = 'M'
		case '引', '下':
			w.relative.motion = 'D'
		case '打':
			w.drop = true
			return rest
		case '成':
			w.promotes = true
			return rest
		case '生':
			return rest
		default:
			return strings.TrimPrefix(text, "不成")
		}
		text = rest
	}
}

// appendDestinationAndPiece writes what KIF and KI2 have in common.
func appendDestinationAndPiece(text []byte, pos *position.Position, m shogi.Move) []byte {
	if retakes(pos, m) {
		text = append(text, "同　"...)
	} else {
		text = append(append(text, glyph.Files[m.To().File()]...), glyph.Ranks[m.To().Rank()]...)
	}
	t := movedType(pos, m)
	if t >= shogi.ProLance && t <= shogi.ProSilver {
		text, t = append(text, "成"...), t.Demote()
	}
	return append(text, glyph.Kanji[t]...)
}

func appendDigits(text []byte, sq shogi.Square) []byte {
	return append(text, byte('1'+sq.File()), byte('1'+sq.Rank()))
}

func appendKIFMove(text []byte, pos *position.Position, m shogi.Move) []byte {
	text = appendDestinationAndPiece(text, pos, m)
	switch {
	case m.IsDrop():
		return append(text, "打"...)
	case m.IsPromotion():
		text = append(text, "成"...)
	}
	return append(appendDigits(append(text, '('), m.From()), ')')
}

var marks = [2]string{"▲", "△"}

func appendKI2Move(text []byte, pos *position.Position, m shogi.Move) []byte {
	text = appendDestinationAndPiece(append(text, marks[pos.Turn()]...), pos, m)
	if m.IsDrop() {
		if needsDropMark(pos, m) {
			text = append(text, "打"...)
		}
		return text
	}
	r := relativeOf(pos, m)
	text = append(append(text, relativeKanji[r.side]...), relativeKanji[r.motion]...)
	switch {
	case m.IsPromotion():
		text = append(text, "成"...)
	case couldPromote(pos, m):
		text = append(text, "不成"...)
	}
	return text
}
