package selfcheck

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// The probes of the questions that a search asks.

func (d *digest) addSet(set bitboard.Bitboard) {
	lo, hi := set.Lanes()
	d.add(lo)
	d.add(hi)
}

func (d *digest) addBool(b bool) {
	if b {
		d.add(1)
	} else {
		d.add(0)
	}
}

func askAttackers(pos *position.Position, d *digest) {
	for sq := range shogi.Square(shogi.NumSquares) {
		d.addSet(pos.Attackers(sq, pos.Occupied()))
	}
}

func askChecks(pos *position.Position, d *digest) {
	info := pos.CheckInfo()
	d.addBool(pos.InCheck())
	d.addBool(info.InCheck())
	d.addSet(info.Pinned())
	d.addSet(info.Discoverers())
	for m := range movegen.Moves(pos, movegen.NonEvasionsAll) {
		d.addBool(info.Legal(m))
		d.addBool(info.GivesCheck(m))
	}
	var list movegen.List
	var list32 movegen.List32
	for _, mode := range movegen.Modes() {
		movegen.GenerateWith(&info, mode, &list)
		addMoves(d, list.Moves())
		movegen.Generate32With(&info, mode, &list32)
		addMoves(d, list32.Moves())
	}
}

func askExchanges(pos *position.Position, d *digest) {
	values := position.PieceValues{0, 1, 3, 4, 5, 8, 10, 6, 0, 7, 6, 6, 6, 11, 13}
	for m := range movegen.Moves(pos, movegen.NonEvasions) {
		for _, threshold := range [...]int{-4, 0, 3} {
			d.addBool(pos.ExchangeAtLeast(m, threshold, &values))
		}
	}
}

func askMate(pos *position.Position, d *digest) {
	m, _ := movegen.MateInOne(pos)
	d.add(uint64(m))
}
