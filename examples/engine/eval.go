package main

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// The evaluation is a sum over the pieces, from Black's view, so a move changes
// at most four of its terms.

var material = position.PieceValues{
	shogi.Pawn: 100, shogi.Lance: 300, shogi.Knight: 350, shogi.Silver: 500,
	shogi.Gold: 550, shogi.Bishop: 800, shogi.Rook: 950,
	shogi.ProPawn: 550, shogi.ProLance: 550, shogi.ProKnight: 550, shogi.ProSilver: 550,
	shogi.Horse: 1050, shogi.Dragon: 1250,
}

// exchangeValues counts a capture twice: one player loses the piece, and the
// other gains it unpromoted.
var exchangeValues = func() (values position.PieceValues) {
	for t := shogi.Pawn; t <= shogi.Dragon; t++ {
		values[t] = material[t] + material[t.Demote()]
	}
	return values
}()

func sign(c shogi.Color) int32 { return 1 - 2*int32(c) }

func onBoard(p shogi.Piece, sq shogi.Square) int32 {
	if p.Color() == shogi.White {
		sq = sq.FlipSide()
	}
	advance := int32(8 - sq.Rank())
	offCentre := int32(max(sq.File()-4, 4-sq.File()))
	value := material[p.Type()]
	switch p.Type() {
	case shogi.King:
		value += 20*min(offCentre, 3) - 30*min(advance, 3)
	case shogi.Pawn, shogi.Silver:
		value += 5*advance - 2*offCentre
	case shogi.Gold:
		value -= 5 * advance
	}
	return sign(p.Color()) * value
}

// inHand is a little more than the material, since a drop can go anywhere.
func inHand(c shogi.Color, t shogi.PieceType) int32 { return sign(c) * (material[t] + material[t]/10) }

// evaluate adds up every term. A search does so only at its root.
func evaluate(pos *position.Position) (sum int32) {
	for sq := range pos.Occupied().Squares() {
		sum += onBoard(pos.Piece(sq), sq)
	}
	for c := shogi.Black; c <= shogi.White; c++ {
		for t := shogi.Pawn; t <= shogi.Gold; t++ {
			sum += int32(pos.Hand(c).Held(t)) * inHand(c, t)
		}
	}
	return sum
}

// evalChange is what a move added to evaluate.
func evalChange(c position.Change) int32 {
	if c.Move == shogi.NullMove {
		return 0
	}
	us, to := c.Landed.Color(), c.Move.To()
	change := onBoard(c.Landed, to)
	if c.Move.IsDrop() {
		return change - inHand(us, c.Landed.Type())
	}
	if c.Captured != shogi.NoPiece {
		change += inHand(us, c.Captured.BaseType()) - onBoard(c.Captured, to)
	}
	return change - onBoard(c.Lifted, c.Move.From())
}
