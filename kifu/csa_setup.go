package kifu

import (
	"errors"
	"fmt"

	"github.com/idaten-go/shogi"
)

// place reads a statement that starts with P.
func (p *csaParser) place(text string) error {
	if len(text) < 2 {
		return errors.New(`"P" is not a line of CSA`)
	}
	kind, list := text[1], text[2:]
	if p.setupLine == 0 && (kind == 'I' || list != "") {
		p.setupLine = p.in.number
	}
	c, isSide := colorOfSign(kind)
	switch {
	case '1' <= kind && kind <= '9':
		return p.rank(int(kind-'1'), list)
	case kind == 'I':
		p.setup.Squares = evenGame.Squares
	case !isSide:
		return fmt.Errorf("%.40q is not a line of CSA", text)
	}
	for ; list != ""; list = skipSpace(list[4:]) {
		if len(list) < 4 {
			return fmt.Errorf("%q is not a square and a piece, such as 82HI", list)
		}
		var err error
		switch sq, t := csaSquare(list), csaPiece(list[2:4]); {
		case isSide && list[:4] == "00AL":
			err = holdRest(&p.setup, c)
		case t == shogi.NoPieceType || sq == shogi.NoSquare && (!isSide || list[:2] != "00"):
			err = fmt.Errorf("%.4q is not a square and a piece, such as 82HI", list)
		case sq == shogi.NoSquare:
			err = hold(&p.setup, c, t, 1)
		case isSide && p.setup.Squares[sq] != shogi.NoPiece:
			err = fmt.Errorf("%s puts a second piece on %v", list[:4], sq)
		case isSide:
			p.setup.Squares[sq] = shogi.NewPiece(c, t)
		case p.setup.Squares[sq].Type() != t:
			err = fmt.Errorf("%s cannot be taken away: an even game has no such piece there", list[:4])
		default:
			p.setup.Squares[sq] = shogi.NoPiece
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// rank reads nine squares. Mail and web pages squeeze the spaces between them.
func (p *csaParser) rank(rank int, cells string) error {
	if p.ranks>>rank&1 != 0 {
		return fmt.Errorf("the rank P%d is given twice", rank+1)
	}
	p.ranks |= 1 << rank
	squares := 0
	for cells = skipSpace(cells); cells != ""; squares++ {
		piece, size := shogi.NoPiece, 1
		if cells[0] != '*' {
			c, ok := colorOfSign(cells[0])
			if !ok || len(cells) < 3 || csaPiece(cells[1:3]) == shogi.NoPieceType {
				return fmt.Errorf("%.3q in P%d is not a piece", cells, rank+1)
			}
			piece, size = shogi.NewPiece(c, csaPiece(cells[1:3])), 3
		}
		if squares < 9 {
			p.setup.Squares[shogi.NewSquare(8-squares, rank)] = piece
		}
		cells = skipSpace(cells[size:])
	}
	if squares != 9 {
		return fmt.Errorf("the rank P%d has %d squares, not 9", rank+1, squares)
	}
	return nil
}
