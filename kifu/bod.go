package kifu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// bod gathers what the lines before the moves of KIF or KI2 say of the start.
type bod struct {
	handicap string
	setup    position.Setup
	ranks    int
	hasTurn  bool
	hands    [4]string // by owner
	played   int       // the moves that led to the diagram
	line     int       // where the start is first spoken of
}

// An owner of a hand is a colour, or one of a problem's two parts.
const (
	attacker = 2
	defender = 3
)

// owners has what may come before 持駒. Problems often show the attacker's hand alone.
var owners = map[string]int{
	"先手": 0, "下手": 0, "▲": 0, "☗": 0, "▲先手": 0, "☗先手": 0,
	"後手": 1, "上手": 1, "△": 1, "☖": 1, "△後手": 1, "☖後手": 1,
	"": attacker, "攻方": attacker, "攻め方": attacker, "詰方": attacker, "詰め方": attacker,
	"玉方": defender, "受方": defender, "受け方": defender, "守備方": defender,
}

// rank reads a line such as "|v香v桂 ・ ・ ・ ・ ・ 銀 ・|一".
func (d *bod) rank(text string) error {
	if d.ranks == 9 {
		return errors.New("the diagram has more than nine ranks")
	}
	cells, label, _ := strings.Cut(text[1:], "|")
	if r, _ := cutRune(skipSpace(label)); digit(r) != 0 && digit(r) != d.ranks+1 {
		return fmt.Errorf("the diagram has rank %d where rank %d belongs", digit(r), d.ranks+1)
	}
	squares := 0
	for cells = skipSpace(cells); cells != ""; squares++ {
		c, cell := shogi.Black, cells
		switch cells[0] {
		case 'v', 'V':
			c, cells = shogi.White, cells[1:]
		case '^', '*':
			cells = cells[1:]
		}
		t, rest := cutKanjiPiece(cells)
		if t == shogi.NoPieceType {
			var r rune
			if r, rest = cutRune(cells); !strings.ContainsRune("・･·.", r) {
				return fmt.Errorf("%.2q in the diagram is not a piece", cell)
			}
		} else if squares < 9 {
			d.setup.Squares[shogi.NewSquare(8-squares, d.ranks)] = shogi.NewPiece(c, t)
		}
		cells = skipSpace(rest)
	}
	if d.ranks++; squares != 9 {
		return fmt.Errorf("rank %d of the diagram has %d squares, not 9", d.ranks, squares)
	}
	return nil
}

// hand notes a hand. Its owner's colour may not be known before the diagram is.
func (d *bod) hand(owner, text string) error {
	i, ok := owners[owner]
	switch {
	case !ok:
		return fmt.Errorf("%.20q does not tell whose hand this is: write 先手の持駒 or 後手の持駒", owner)
	case d.hands[i] != "":
		return errHandTwice
	case !meansNone(text):
		d.hands[i] = text
	}
	return addHand(new(position.Setup), shogi.Black, d.hands[i])
}

var errHandTwice = errors.New("a hand is given twice: write 先手の持駒 and 後手の持駒 once each")

func meansNone(text string) bool {
	return text == "なし" || text == "無し" || text == "ナシ" || text == "無"
}

// meansTheRest reports whether a hand is all the pieces that are nowhere else.
func meansTheRest(text string) bool {
	return slices.Contains([]string{"残り全部", "残り駒全部", "残り全て", "残りすべて", "残り", "残部"}, text)
}

func isHand(text string) bool {
	return text != "" && addHand(new(position.Setup), shogi.Black, text) == nil
}

// addHand reads pieces with their counts, such as "飛　歩十二" or "金2銀".
func addHand(s *position.Setup, c shogi.Color, text string) error {
	if meansTheRest(text) {
		return holdRest(s, c)
	}
	for text != "" {
		t, rest := cutKanjiPiece(text)
		if t == shogi.NoPieceType {
			return fmt.Errorf("%.8q in the hand is not a piece", text)
		}
		n, rest := cutCount(rest)
		if err := hold(s, c, t, n); err != nil {
			return err
		}
		text = skipSpace(strings.TrimLeft(rest, "、，,・枚"))
	}
	return nil
}

// cutCount reads a number such as 十二, 12 or １２. Where there is none it returns 1.
func cutCount(text string) (n int, rest string) {
	for rest = text; n < 100; {
		r, after := cutRune(rest)
		switch {
		case r == '十':
			n, rest = max(n, 1)*10, after
			if r, after = cutRune(rest); digit(r) != 0 {
				return n + digit(r), after
			}
			return n, rest
		case digit(r) != 0 || r == '0' || r == '０':
			n, rest = 10*n+digit(r), after
		case rest == text:
			return 1, text
		default:
			return n, rest
		}
	}
	return n, rest
}

// handicapSpellings brings the ways in which people write a handicap to one.
var handicapSpellings = strings.NewReplacer(
	"ち", "", "飛車", "飛", "左香", "香", "右五", "五", "10", "十", "１０", "十",
	"2", "二", "3", "三", "4", "四", "5", "五", "6", "六", "7", "七", "8", "八",
	"２", "二", "３", "三", "４", "四", "５", "五", "６", "六", "７", "七", "８", "八")

func presetNamed(name string) int {
	if name == "" || name == presets[0].kif {
		return 0
	}
	name = handicapSpellings.Replace(name)
	return slices.IndexFunc(presets, func(p preset) bool { return handicapSpellings.Replace(p.kif) == name })
}

// finish returns the start position. If no line has said whose turn it is at a
// diagram, the first move does, if there is one.
func (d *bod) finish(first *written, site string) (*position.Setup, error) {
	if s := lishogiStart(d.handicap, site); s != nil && d.ranks == 0 {
		return s, nil
	}
	s, h := &d.setup, presetNamed(d.handicap)
	switch {
	case d.ranks == 0 && h < 0:
		return nil, fmt.Errorf("%.20q is not a handicap of standard shogi, and there is no diagram", d.handicap)
	case d.ranks == 0:
		s.Squares = presets[h].setup.Squares
	case d.ranks < 9:
		return nil, fmt.Errorf("the diagram has %d ranks, not 9", d.ranks)
	}
	switch {
	case d.hasTurn:
	case d.ranks > 0 && first != nil && first.hasColor:
		s.Turn = first.color
	case d.ranks > 0 && first != nil && first.from != shogi.NoSquare:
		s.Turn = s.Squares[first.from].Color()
	case h > 0:
		s.Turn = shogi.White
	}
	s.MoveNumber = min(d.played, position.MaxMoveNumber) + 1
	return s, d.dealHands()
}

// dealHands fills the hands of the start. The attacker is the side without a king,
// or else the side to move.
func (d *bod) dealHands() error {
	s := &d.setup
	attacks := s.Turn
	if d.hands[attacker]+d.hands[defender] != "" {
		hasKing := func(c shogi.Color) bool { return slices.Contains(s.Squares[:], shogi.NewPiece(c, shogi.King)) }
		if hasKing(attacks) && !hasKing(attacks.Opponent()) {
			attacks = attacks.Opponent()
		}
	}
	var hands [2]string
	for c := range shogi.Color(2) {
		byPart := d.hands[attacker+int(c^attacks)]
		if hands[c] = d.hands[c] + byPart; d.hands[c] != "" && byPart != "" {
			return errHandTwice
		}
	}
	first := shogi.Black
	if meansTheRest(hands[first]) {
		first = shogi.White
	}
	return cmp.Or(addHand(s, first, hands[first]), addHand(s, first.Opponent(), hands[first.Opponent()]))
}
