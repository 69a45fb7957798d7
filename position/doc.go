// Package position holds a shogi position with the moves that led to it: text,
// making and unmaking moves, legality, keys and the rules that end a game.
//
// Queries never write, so any number of goroutines may read one [Position] as
// long as none changes it.
package position
