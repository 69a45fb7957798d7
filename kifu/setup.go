package kifu

import (
	"fmt"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

// preset is a start position that has a name.
type preset struct {
	kif, jkf string
	setup    position.Setup
}

// presets is indexed by position.Handicap.
var presets = func() []preset {
	all := []preset{
		position.NoHandicap:               {kif: "平手", jkf: "HIRATE"},
		position.HandicapLance:            {kif: "香落ち", jkf: "KY"},
		position.HandicapRightLance:       {kif: "右香落ち", jkf: "KY_R"},
		position.HandicapBishop:           {kif: "角落ち", jkf: "KA"},
		position.HandicapRook:             {kif: "飛車落ち", jkf: "HI"},
		position.HandicapRookLance:        {kif: "飛香落ち", jkf: "HIKY"},
		position.HandicapTwoPieces:        {kif: "二枚落ち", jkf: "2"},
		position.HandicapThreePieces:      {kif: "三枚落ち", jkf: "3"},
		position.HandicapFourPieces:       {kif: "四枚落ち", jkf: "4"},
		position.HandicapFivePieces:       {kif: "五枚落ち", jkf: "5"},
		position.HandicapLeftFivePieces:   {kif: "左五枚落ち", jkf: "5_L"},
		position.HandicapSixPieces:        {kif: "六枚落ち", jkf: "6"},
		position.HandicapLeftSevenPieces:  {kif: "左七枚落ち", jkf: "7_L"},
		position.HandicapRightSevenPieces: {kif: "右七枚落ち", jkf: "7_R"},
		position.HandicapEightPieces:      {kif: "八枚落ち", jkf: "8"},
		position.HandicapTenPieces:        {kif: "十枚落ち", jkf: "10"},
	}
	for h := range all {
		pos, err := position.StartHandicap(position.Handicap(h))
		if err != nil {
			panic(err)
		}
		all[h].setup = pos.Setup()
	}
	return all
}()

var evenGame = &presets[position.NoHandicap].setup

// hold adds n pieces to a hand.
func hold(s *position.Setup, c shogi.Color, t shogi.PieceType, n int) error {
	if t < shogi.Pawn || t > shogi.Gold {
		return fmt.Errorf("a hand cannot hold %s", pieceName(t))
	}
	hand, err := s.Hands[c].Add(t, n)
	if err != nil {
		return fmt.Errorf("%v cannot hold so many of %s: a set has %d", c, pieceName(t), board.InASet[t])
	}
	s.Hands[c] = hand
	return nil
}

// holdRest gives c the pieces of a set that s does not have yet, kings aside.
func holdRest(s *position.Setup, c shogi.Color) error {
	var used [16]int
	for _, piece := range s.Squares {
		used[piece.BaseType()]++
	}
	for _, hand := range s.Hands {
		for t, n := range glyph.Held(hand) {
			used[t] += n
		}
	}
	for _, t := range glyph.HandOrder {
		if err := hold(s, c, t, max(board.InASet[t]-used[t], 0)); err != nil {
			return err
		}
	}
	return nil
}

// stackedPawns finds a file that has several pawns of one side. A file full of
// them also has one that can never move, but that is not what is wrong with it.
func stackedPawns(s *position.Setup) error {
	var pawns [2][9]int
	for sq, piece := range s.Squares {
		if piece.Type() == shogi.Pawn {
			pawns[piece.Color()][shogi.Square(sq).File()]++
		}
	}
	for c, files := range pawns {
		if file := slices.IndexFunc(files[:], func(n int) bool { return n > 1 }); file >= 0 {
			return fmt.Errorf("%d %v pawns on file %d, and two pawns on a file are illegal", files[file], shogi.Color(c), file+1)
		}
	}
	return nil
}

// pieceName names a piece in a message.
func pieceName(t shogi.PieceType) string {
	name := [...]string{"piece", "pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king"}[t.Demote()%9]
	if t.IsPromoted() {
		return "a promoted " + name
	}
	return "a " + name
}
