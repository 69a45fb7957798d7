// Package game says how a game of shogi ends, and holds one as a tree of moves.
//
// A [Referee] gives the [Outcome] of a position under given [Rules], cheaply
// enough to be asked after every move. A [Game] is what package kifu reads and
// writes: a start position, players, headers and moves with their variations,
// times, scores and comments.
package game
