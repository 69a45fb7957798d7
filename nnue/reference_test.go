package nnue_test

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/position"
)

// slowRaw evaluates from nothing, and shares no code or table with the package.
func slowRaw(n *seednet.Network, pos *position.Position) int {
	var inputs []int32
	var ranks []int
	for _, c := range []shogi.Color{pos.Turn(), pos.Turn() ^ 1} {
		rows, king := slowRows(n.Family, pos, c)
		ranks = append(ranks, king%9)
		sums := slices.Clone(n.Biases)
		for _, row := range rows {
			for i := range sums {
				sums[i] += n.Weights[row*n.Width+i]
			}
		}
		clamped := func(i int) int32 { return int32(min(max(sums[i], 0), 127)) }
		for i := range sums {
			if !n.IsSFNN() {
				inputs = append(inputs, clamped(i))
			} else if i < n.Width/2 {
				inputs = append(inputs, clamped(i)*clamped(i+n.Width/2)>>7)
			}
		}
	}
	return int(n.Output(n.Stacks[(3*(ranks[0]/3)+ranks[1]/3)%len(n.Stacks)], inputs))
}

// slowRows is the active rows in the view of c, and its king's square there.
func slowRows(family string, pos *position.Position, c shogi.Color) (rows []int, k int) {
	mirrored := false
	view := func(sq shogi.Square) int {
		s := int(sq)
		if c == shogi.White {
			s = 80 - s
		}
		if mirrored {
			s = 72 - s/9*9 + s%9
		}
		return s
	}
	king := func(owner shogi.Color) int {
		if sq := pos.King(owner); sq.IsValid() {
			return view(sq)
		}
		return view(position.Start().King(owner))
	}
	mirrored = family == "sfnn" && king(c) >= 45
	k, e := king(c), king(c^1)

	kinds := map[string]int{"P": 0, "L": 1, "N": 2, "S": 3, "G": 4, "+P": 4, "+L": 4, "+N": 4, "+S": 4, "B": 5, "+B": 6, "R": 7, "+R": 8}
	for sq := range shogi.Square(81) {
		if kind, ok := kinds[pos.Piece(sq).Type().String()]; ok {
			rows = append(rows, 90+81*(2*kind+int(pos.Piece(sq).Color()^c))+view(sq))
		}
	}
	for i, t := range []shogi.PieceType{shogi.Pawn, shogi.Lance, shogi.Knight, shogi.Silver, shogi.Gold, shogi.Bishop, shogi.Rook} {
		for n := range pos.Hand(c).Held(t) {
			rows = append(rows, []int{1, 39, 49, 59, 69, 79, 85}[i]+n)
		}
		for n := range pos.Hand(c ^ 1).Held(t) {
			rows = append(rows, []int{20, 44, 54, 64, 74, 82, 88}[i]+n)
		}
	}
	rows = append(rows, make([]int, 38-len(rows))...)

	first := 1548 * k
	switch family {
	case "kp":
		rows, first = append(rows, 1548+k, 1629+e), 0
	case "sfnn", "sfnn_halfka2":
		rows, first = append(rows, 1548+k, 1548+e), 1629*k
	}
	for i := range rows {
		rows[i] += first
	}
	return rows, k
}
