package kifu

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/position"
)

var errNoPosition = errors.New("the position is nil")

// FormatMove writes a legal move of pos in a format's notation:
//
//	KIF  ２二角成(88)
//	KI2  ▲２二角成
//	CSA  +8822UM
//	JKF  {"color":0,"from":{"x":8,"y":8},"to":{"x":2,"y":2},"piece":"KA","promote":true,"capture":"KA"}
//	USI  8h2b+
//
// 同 is used if the last move of pos went to the same square.
func FormatMove(pos *position.Position, m shogi.Move, f Format) (string, error) {
	if err := checkMove(pos, m); err != nil {
		return "", err
	}
	switch f {
	case KIF, KIFU:
		return string(appendKIFMove(nil, pos, m)), nil
	case KI2, KI2U:
		return string(appendKI2Move(nil, pos, m)), nil
	case CSA:
		return string(appendCSAMove(nil, pos, m)), nil
	case JKF:
		text, err := json.Marshal(newJKFMove(pos, m))
		return string(text), err
	}
	return m.String(), f.check()
}

// ParseMove reads a move of pos in a format's notation; see [FormatMove]. KIF and
// KI2 each take the other's too. It refuses text that fits several moves, and
// returns a [*position.IllegalMoveError] for a move that breaks a rule.
func ParseMove(pos *position.Position, text string, f Format) (shogi.Move, error) {
	if pos == nil {
		return shogi.NoMove, errNoPosition
	}
	m, err := parseMove(pos, strings.TrimSpace(text), f)
	if err == nil {
		err = checkMove(pos, m)
	}
	if err != nil {
		return shogi.NoMove, fmt.Errorf("%.40q: %w", text, err)
	}
	return m, nil
}

func parseMove(pos *position.Position, text string, f Format) (shogi.Move, error) {
	var w written
	var ok bool
	switch f {
	case KIF, KIFU, KI2, KI2U:
		w, text, ok = cutJapaneseMove(text)
		ok = ok && text == ""
	case CSA:
		w, ok = parseCSAMove(text)
	case JKF:
		var m jkfMove
		if ok = json.Unmarshal([]byte(text), &m) == nil; ok {
			w, ok = m.written()
		}
	case USI:
		return shogi.ParseMove(text)
	default:
		return shogi.NoMove, f.check()
	}
	if !ok {
		return shogi.NoMove, fmt.Errorf("it is not a move in %s", strings.ToUpper(f.String()))
	}
	return w.resolve(pos)
}

func checkMove(pos *position.Position, m shogi.Move) error {
	switch {
	case pos == nil:
		return errNoPosition
	case pos.IsLegal(m):
		return nil
	}
	return pos.Clone().Play(m) // for the reason
}

// written is a move as some notation gives it, before a look at the board.
type written struct {
	color    shogi.Color
	hasColor bool
	from, to shogi.Square // NoSquare for an origin that is not given, and for 同
	piece    shogi.PieceType
	landed   bool // piece is as it stands after the move, as in CSA
	drop     bool
	promotes bool
	relative relative
}

// resolve finds the move that w names, which may be illegal. If w contradicts
// the board there is an error, and with it the move if w is complete without one.
func (w written) resolve(pos *position.Position) (m shogi.Move, err error) {
	us := pos.Turn()
	if w.to == shogi.NoSquare {
		if pos.LastMove().IsSpecial() {
			return shogi.NoMove, errors.New("there is no move before it for 同 to follow")
		}
		w.to = pos.LastMove().To()
	}
	if !w.drop && w.from == shogi.NoSquare {
		if w.hasColor && w.color != us {
			return shogi.NoMove, fmt.Errorf("it is %v's turn", us)
		}
		if w.from, err = w.origin(pos); err != nil {
			return shogi.NoMove, err
		}
		w.drop = w.from == shogi.NoSquare
	}
	if w.drop {
		if w.piece > shogi.Gold || w.promotes {
			return shogi.NoMove, errors.New("a king or a promoted piece cannot be dropped")
		}
		m = shogi.NewDrop(w.piece, w.to)
	} else {
		piece, there := shogi.NewPiece(us, w.piece), pos.Piece(w.from)
		if w.landed && there != piece && there.Promote() == piece {
			piece, w.promotes = there, true
		}
		if m = shogi.NewMove(w.from, w.to); w.promotes {
			m = shogi.NewPromotion(w.from, w.to)
		}
		if there != piece {
			err = fmt.Errorf("%v does not have %s on %v", us, pieceName(w.piece), w.from)
		}
	}
	if w.hasColor && w.color != us {
		err = fmt.Errorf("it is %v's turn", us)
	}
	return m, err
}

// origin finds the piece that moves when w does not say, or NoSquare for a drop.
func (w written) origin(pos *position.Position) (shogi.Square, error) {
	fitting := w.relative.narrow(rivals(pos, w.piece, w.to), w.piece, w.to, pos.Turn())
	// Some programs leave out a piece that is pinned, and so write no 左 or 打.
	legal := fitting
	for from := range fitting.Squares() {
		if !pos.IsLegal(shogi.NewMove(from, w.to)) && !pos.IsLegal(shogi.NewPromotion(from, w.to)) {
			legal.Clear(from)
		}
	}
	mayDrop := w.relative == relative{} && !w.promotes && w.piece <= shogi.Gold
	held := pos.Hand(pos.Turn()).Held(w.piece)
	switch {
	case !legal.IsEmpty():
		fitting = legal
	case mayDrop && held > 0 && (fitting.IsEmpty() || pos.IsLegal(shogi.NewDrop(w.piece, w.to))):
		return shogi.NoSquare, nil
	}
	from, found := fitting.Lowest()
	switch {
	case !found:
		return from, fmt.Errorf("%v does not have %s that can go to %v in that way", pos.Turn(), pieceName(w.piece), w.to)
	case fitting.Count() > 1:
		return from, fmt.Errorf("it is ambiguous: %d pieces can go to %v, and 左, 右, 直, 上, 寄 or 引 must say which", fitting.Count(), w.to)
	}
	return from, nil
}

// rivals is the mover's pieces of a type that reach a square, pinned or not.
func rivals(pos *position.Position, t shogi.PieceType, to shogi.Square) bitboard.Bitboard {
	// A piece reaches a square from where its enemy twin there would reach it.
	twin := shogi.NewPiece(pos.Turn().Opponent(), t)
	return bitboard.Attacks(twin, to, pos.Occupied()).And(pos.Pieces(pos.Turn(), t))
}

// movedType is the type of the piece that m moves, as it stands before. A foul
// may start on an empty square, and is then written as a pawn's move.
func movedType(pos *position.Position, m shogi.Move) shogi.PieceType {
	if m.IsDrop() {
		return m.DropType()
	}
	return max(pos.Piece(m.From()).Type(), shogi.Pawn)
}

// couldPromote reports whether m has the choice of promoting.
func couldPromote(pos *position.Position, m shogi.Move) bool {
	zone := bitboard.PromotionZone(pos.Turn())
	return !m.IsDrop() && movedType(pos, m).CanPromote() && (zone.Has(m.From()) || zone.Has(m.To()))
}

// retakes reports whether m goes where the last move went.
func retakes(pos *position.Position, m shogi.Move) bool {
	return !pos.LastMove().IsSpecial() && pos.LastMove().To() == m.To()
}
