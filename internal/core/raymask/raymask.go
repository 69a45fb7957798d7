// Package raymask holds what the sliding attacks of several packages share: the
// reach of a slider along a line, and the layout of the rays that the
// generated routines read.
package raymask

import "math/bits"

// Square holds the rays from one square to the edges.
//
// Subtracting one finds the first blocker of a ray that leads to higher
// squares. A ray across the files has at most one square in any byte, so
// reversing the 16 bytes of a bitboard turns a falling ray into such a one.
// A line is therefore stored as two 128-bit numbers, its rising ray and its
// reversed falling ray, with their low words side by side and likewise their
// high words.
type Square struct {
	DiagonalsLow, DiagonalsHigh [2][2]uint64
	RankLow, RankHigh           [2]uint64
	North, South                [2]uint64 // plain bitboards, towards rank a and rank i
}

// Of lays out the rays from one square. ray gives the two words of the one that
// goes so many files and ranks a step; every square must be in one word only.
func Of(ray func(files, ranks int) (lo, hi uint64)) (s Square) {
	line := func(ranks int) (low, high [2]uint64) {
		upLo, upHi := ray(1, ranks)
		downLo, downHi := ray(-1, -ranks)
		return [2]uint64{upLo, bits.ReverseBytes64(downHi)}, [2]uint64{upHi, bits.ReverseBytes64(downLo)}
	}
	s.DiagonalsLow[0], s.DiagonalsHigh[0] = line(-1)
	s.DiagonalsLow[1], s.DiagonalsHigh[1] = line(1)
	s.RankLow, s.RankHigh = line(0)
	s.North[0], s.North[1] = ray(0, -1)
	s.South[0], s.South[1] = ray(0, 1)
	return s
}
