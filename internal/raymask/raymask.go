// Package raymask holds what the sliding attacks of several packages share: the
// reach of a slider along a line, and the layout of the rays that package
// bitboard fills and its generated routines read.
package raymask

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
