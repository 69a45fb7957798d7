package position

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

const digits = "0123456789"

var errFairyFEN = errors.New("this is Fairy-Stockfish FEN, not SFEN: it has the hands in brackets and calls Black w")

// handOrder is the order of a hand in canonical SFEN.
var handOrder = [...]shogi.PieceType{
	shogi.Rook, shogi.Bishop, shogi.Gold, shogi.Silver, shogi.Knight, shogi.Lance, shogi.Pawn,
}

// SFEN returns the position, without its history, in canonical form: the hands
// are in the order R B G S N L P, Black's first.
func (p *Position) SFEN() string {
	text := p.appendRanks(make([]byte, 0, 160))
	text = append(text, ' ', "bw"[p.Turn()], ' ')
	text = append(p.appendHands(text), ' ')
	return string(strconv.AppendInt(text, int64(p.MoveNumber()), 10))
}

// String returns [Position.SFEN].
func (p *Position) String() string { return p.SFEN() }

func (p *Position) appendRanks(text []byte) []byte {
	for rank := range 9 {
		if rank > 0 {
			text = append(text, '/')
		}
		inGap := false
		for file := 8; file >= 0; file-- {
			piece := p.Piece(shogi.NewSquare(file, rank))
			switch {
			case piece != shogi.NoPiece:
				text = append(text, piece.String()...)
			case inGap:
				text[len(text)-1]++ // the digit that counts this run of empty squares
			default:
				text = append(text, '1')
			}
			inGap = piece == shogi.NoPiece
		}
	}
	return text
}

func (p *Position) appendHands(text []byte) []byte {
	if p.Hand(shogi.Black).IsEmpty() && p.Hand(shogi.White).IsEmpty() {
		return append(text, '-')
	}
	for c := range shogi.Color(2) {
		for _, t := range handOrder {
			n := p.Hand(c).Held(t)
			if n > 1 {
				text = strconv.AppendInt(text, int64(n), 10)
			}
			if n > 0 {
				text = append(text, shogi.NewPiece(c, t).String()...)
			}
		}
	}
	return text
}

// parseSFEN fills an empty s from the fields of an SFEN. Whether the position
// obeys the rules is for Reset to say.
func (s *Setup) parseSFEN(rest *words) error {
	if err := s.parseBoard(rest.field()); err != nil {
		return err
	}
	if err := s.parseTurn(rest.field()); err != nil {
		return err
	}
	if err := s.parseHands(rest.field()); err != nil {
		return err
	}
	return s.parseMoveNumber(rest.field())
}

func (s *Setup) parseBoard(field string) error {
	const want = `want nine ranks separated by "/", or "startpos"`
	switch ranks := strings.Count(field, "/") + 1; {
	case field == "":
		return errors.New("no board: " + want)
	case ranks == 1:
		return fmt.Errorf("no board in %.32q: %s", field, want)
	case strings.Contains(field, "["):
		return errFairyFEN
	case ranks != 9:
		return fmt.Errorf("the board has %d ranks, not 9", ranks)
	}
	for rank, row := range strings.Split(field, "/") {
		squares, err := s.parseRank(rank, row)
		if err != nil {
			return fmt.Errorf("rank %c: %w", 'a'+rank, err)
		}
		if squares != 9 {
			return fmt.Errorf("rank %c has %d squares, not 9", 'a'+rank, squares)
		}
	}
	return nil
}

// parseRank returns the number of squares that row describes, and places the
// pieces of the first nine.
func (s *Setup) parseRank(rank int, row string) (squares int, err error) {
	for row != "" {
		if '1' <= row[0] && row[0] <= '9' {
			squares += int(row[0] - '0')
			row = row[1:]
			continue
		}
		var piece shogi.Piece
		if piece, row, err = cutPiece(row); err != nil {
			return 0, err
		}
		if squares < 9 {
			s.Squares[shogi.NewSquare(8-squares, rank)] = piece
		}
		squares++
	}
	return squares, nil
}

// cutPiece reads the piece with which a text that is not empty begins.
func cutPiece(text string) (piece shogi.Piece, rest string, err error) {
	text, promoted := strings.CutPrefix(text, "+")
	piece, err = shogi.ParsePiece(text[:min(1, len(text))])
	switch {
	case promoted && (text == "" || strings.Contains(digits, text[:1])):
		return 0, "", errors.New("+ stands before its piece, not after")
	case err != nil:
		return 0, "", fmt.Errorf("%.1q is not a piece: want one of P L N S G B R K, in either case", text)
	case !promoted:
		return piece, text[1:], nil
	case piece.Type() == shogi.Gold:
		return 0, "", errors.New("a gold cannot be promoted")
	case piece.Type() == shogi.King:
		return 0, "", errors.New("a king cannot be promoted")
	}
	return piece.Promote(), text[1:], nil
}

func (s *Setup) parseTurn(field string) error {
	switch field {
	case "b":
		s.Turn = shogi.Black
	case "w":
		s.Turn = shogi.White
	case "":
		return errors.New("the side to move is missing: want b or w after the board")
	default:
		return fmt.Errorf("the side to move is not b or w but %.32q", field)
	}
	return nil
}

func (s *Setup) parseHands(field string) error {
	if field == "-" {
		return nil
	}
	if strings.Trim(field, digits) == "" {
		return errors.New("the hands are missing: want the pieces in hand, or - for none, after the side to move")
	}
	var counts [2][shogi.Gold + 1]int
	for rest := field; rest != ""; {
		n, piece, after, err := cutHeld(rest)
		if err != nil {
			return fmt.Errorf("hands %.32q: %w", field, err)
		}
		counts[piece.Color()][piece.Type()] += n
		rest = after
	}
	for c := range s.Hands {
		for _, t := range handOrder {
			var err error
			if s.Hands[c], err = s.Hands[c].Add(t, counts[c][t]); err != nil {
				return fmt.Errorf("%s holds %d %ss, a set has %d", sideNames[c], counts[c][t], typeNames[t], board.InASet[t])
			}
		}
	}
	return nil
}

// cutHeld reads the piece in hand, with its optional count, with which text begins.
func cutHeld(text string) (n int, piece shogi.Piece, rest string, err error) {
	rest = strings.TrimLeft(text, digits)
	if rest == "" {
		return 0, 0, "", errors.New("a count stands before its piece, not after")
	}
	n = 1
	if count := text[:len(text)-len(rest)]; count != "" {
		// A count is held to 255, so that adding up all that the longest text
		// can repeat does not overflow an int of 32 bits.
		parsed, err := strconv.ParseUint(count, 10, 8)
		if err != nil || parsed == 0 {
			return 0, 0, "", fmt.Errorf("the count %.32s is out of range", count)
		}
		n = int(parsed)
	}
	switch piece, rest, err = cutPiece(rest); {
	case err != nil:
		return 0, 0, "", err
	case piece.Type() == shogi.King:
		return 0, 0, "", errors.New("a king cannot be in hand")
	case piece.IsPromoted():
		return 0, 0, "", errors.New("a promoted piece cannot be in hand")
	}
	return n, piece, rest, nil
}

func (s *Setup) parseMoveNumber(field string) error {
	if field == "" {
		s.MoveNumber = 1
		return nil
	}
	// For a number too large for an int, Atoi returns the nearest int, which the
	// range checks below then refuse.
	n, err := strconv.Atoi(field)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return fmt.Errorf(`unexpected %.32q after the hands: want a move number, "moves" or nothing`, field)
	case n < 0:
		return fmt.Errorf("negative move number %.32q", field)
	case n > MaxMoveNumber:
		return fmt.Errorf("move number out of range: %.32q is over %d", field, MaxMoveNumber)
	}
	s.MoveNumber = n
	return nil
}
