// Package glyph has the names of pieces, squares and numbers that game records
// and diagrams share.
package glyph

import "github.com/idaten-go/shogi"

// Kanji is each piece type as one character, as on a diagram.
var Kanji = [16]string{1: "歩", "香", "桂", "銀", "角", "飛", "金", "玉", "と", "杏", "圭", "全", "馬", "龍"}

// CSA is each piece type's two letters, which JKF uses too.
var CSA = [16]string{1: "FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"}

// Files and Ranks are indexed from 0, as a square's are.
var (
	Files = [9]string{"１", "２", "３", "４", "５", "６", "７", "８", "９"}
	Ranks = [9]string{"一", "二", "三", "四", "五", "六", "七", "八", "九"}
)

// Sides, and Signs in CSA, are indexed by colour.
var (
	Sides = [2]string{"先手", "後手"}
	Signs = [2]string{"+", "-"}
)

// HandOrder is the order in which a hand is written.
var HandOrder = [...]shogi.PieceType{
	shogi.Rook, shogi.Bishop, shogi.Gold, shogi.Silver, shogi.Knight, shogi.Lance, shogi.Pawn,
}

// Held yields the types that a hand holds, in HandOrder, with their counts.
func Held(hand shogi.Hand) func(yield func(shogi.PieceType, int) bool) {
	return func(yield func(shogi.PieceType, int) bool) {
		for _, t := range HandOrder {
			n := hand.Held(t)
			if n > 0 && !yield(t, n) {
				return
			}
		}
	}
}

// Count is what follows a piece in a hand that has n of it, from 1 to 19:
// nothing for one, and else a number in kanji.
func Count(n int) string {
	switch {
	case n < 2:
		return ""
	case n < 10:
		return Ranks[n-1]
	case n == 10:
		return "十"
	}
	return "十" + Ranks[n-11]
}
