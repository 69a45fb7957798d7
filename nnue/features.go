package nnue

import "github.com/idaten-go/shogi"

// A family says which rows of weights a position activates. Each player has a view
// of the position, in which every piece has a number. The piece's row is that
// number, counted from a first row that may depend on the player's own king.
type family struct {
	name string
	// rowsPerKing is the rows for each square of the player's king, or 0 if all
	// squares share their rows.
	rowsPerKing int
	// kings is whether the two kings have rows of their own. foeKing is then the
	// number of the other player's king on square 0. The own king's is firstKing.
	kings   bool
	foeKing int
	// mirrored views are turned by file, so that the own king is on files 1 to 5.
	mirrored bool
	sfnn     bool // see layers.Stack
}

var families = []*family{
	{name: "halfkp", rowsPerKing: firstKing},
	{name: "kp", kings: true, foeKing: firstKing + shogi.NumSquares},
	{name: "sfnn", rowsPerKing: firstKing + shogi.NumSquares, kings: true, foeKing: firstKing, mirrored: true, sfnn: true},
	{name: "sfnn_halfka2", rowsPerKing: firstKing + shogi.NumSquares, kings: true, foeKing: firstKing, sfnn: true},
}

const knownFamilies = "the known ones are halfkp, kp, sfnn and sfnn_halfka2"

// The numbers of the pieces: 0 for one that is out of play, then those in hand,
// those on the board, and the kings.
const (
	firstOnBoard = 90
	firstKing    = 1548
)

const (
	piecesInSet = 38 // the kings aside
	unmirrored  = 45 // the squares of files 1 to 5
	sfnnStacks  = 9
)

// firstInHand is the number of the first piece of a type in the own and the foe's hand.
var firstInHand = [...][2]int{
	shogi.Pawn: {1, 20}, shogi.Lance: {39, 44}, shogi.Knight: {49, 54}, shogi.Silver: {59, 64},
	shogi.Gold: {69, 74}, shogi.Bishop: {79, 82}, shogi.Rook: {85, 88},
}

// kindOf orders the types on the board. Promoted minor pieces count as golds.
var kindOf = [...]int{
	shogi.Pawn: 0, shogi.Lance: 1, shogi.Knight: 2, shogi.Silver: 3,
	shogi.Gold: 4, shogi.ProPawn: 4, shogi.ProLance: 4, shogi.ProKnight: 4, shogi.ProSilver: 4,
	shogi.Bishop: 5, shogi.Horse: 6, shogi.Rook: 7, shogi.Dragon: 8,
}

func (f *family) rows() int {
	switch {
	case f.rowsPerKing == 0:
		return f.foeKing + shogi.NumSquares
	case f.mirrored:
		return unmirrored * f.rowsPerKing
	}
	return shogi.NumSquares * f.rowsPerKing
}

func (f *family) stacks() int {
	if f.sfnn {
		return sfnnStacks
	}
	return 1
}

// A numbering gives the number of each item in one view.
type numbering [numItems]uint16

// A view is how a player sees the position while its king is on some square.
type view struct {
	numbers  *numbering
	firstRow uint32
	// bucket is the same for just those of a player's views that have the same rows.
	bucket uint8
	// third is which third of the board the king is in. It picks an SFNN's stack.
	third  uint8
	player shogi.Color
}

// numKings counts the places of a king as a board holds them: 0 if it is missing,
// and otherwise its square plus one. It is rounded up, so that a mask checks an index.
const numKings = 128

// kingSquare puts a missing king on its starting square, 5i or 5a.
func kingSquare(c shogi.Color, king uint8) int {
	if king == 0 {
		return seenFrom(c, 44, false)
	}
	return int(king) - 1
}

// views lists both players' views by the place of their king.
func (f *family) views() (views [2][numKings]view) {
	for c := range shogi.Color(2) {
		plain, mirrored := f.number(c, false), f.number(c, true)
		for king := range uint8(shogi.NumSquares + 1) {
			sq := kingSquare(c, king)
			v, seen := view{numbers: plain, player: c}, seenFrom(c, sq, false)
			if f.mirrored && seen >= unmirrored {
				v.numbers, seen = mirrored, seenFrom(c, sq, true)
			}
			if f.rowsPerKing != 0 {
				v.firstRow, v.bucket = uint32(seen*f.rowsPerKing), uint8(sq)
			}
			if f.sfnn {
				v.third = uint8(seen % 9 / 3)
			}
			views[c][king] = v
		}
	}
	return views
}

// seenFrom is a square in c's view. White turns the board around.
func seenFrom(c shogi.Color, sq int, mirrored bool) int {
	if c == shogi.White {
		sq = shogi.NumSquares - 1 - sq
	}
	if mirrored {
		sq = (8-sq/9)*9 + sq%9
	}
	return sq
}

func (f *family) number(viewer shogi.Color, mirrored bool) *numbering {
	numbers := new(numbering)
	for owner := range shogi.Color(2) {
		foe := int(owner ^ viewer)
		for t := shogi.Pawn; t <= shogi.Dragon; t++ {
			first := firstOnBoard + shogi.NumSquares*(2*kindOf[t]+foe)
			if t == shogi.King {
				if !f.kings {
					continue // with one number everywhere, its moves change nothing
				}
				first = [2]int{firstKing, f.foeKing}[foe]
			}
			for sq := range shogi.NumSquares {
				numbers[onBoard(shogi.NewPiece(owner, t), uint(sq))] = uint16(first + seenFrom(viewer, sq, mirrored))
			}
			if t <= shogi.Gold {
				for held := range maxHeld {
					numbers[inHand(owner, t, held)] = uint16(firstInHand[t][foe] + held)
				}
			}
		}
	}
	return numbers
}
