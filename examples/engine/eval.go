package main

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// An evaluator scores a position for the mover. It is an *nnue.Evaluator, which
// follows Do and Undo by itself, or else builtIn.
type evaluator interface {
	Evaluate(pos *position.Position) int
}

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

// builtIn is material plus a small term for each piece's square.
type builtIn struct{}

func (builtIn) Evaluate(pos *position.Position) int {
	var sums [2]int
	for sq := range pos.Occupied().Squares() {
		p := pos.Piece(sq)
		sums[p.Color()] += onBoard(p, sq)
	}
	for t := shogi.Pawn; t <= shogi.Gold; t++ {
		inHand := int(material[t]) * 11 / 10 // a drop can go anywhere
		sums[shogi.Black] += pos.Hand(shogi.Black).Held(t) * inHand
		sums[shogi.White] += pos.Hand(shogi.White).Held(t) * inHand
	}
	return sums[pos.Turn()] - sums[pos.Turn().Opponent()]
}

func onBoard(p shogi.Piece, sq shogi.Square) int {
	if p.Color() == shogi.White {
		sq = sq.FlipSide()
	}
	advance, offCentre := 8-sq.Rank(), abs(sq.File()-4)
	value := int(material[p.Type()])
	switch p.Type() {
	case shogi.King:
		value += 20*min(offCentre, 3) - 30*min(advance, 3)
	case shogi.Pawn, shogi.Silver:
		value += 5*advance - 2*offCentre
	case shogi.Gold:
		value -= 5 * advance
	}
	return value
}
