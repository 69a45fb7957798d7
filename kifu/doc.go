// Package kifu reads and writes game records in KIF, KI2, CSA, JKF and USI, and
// single moves in the notation of each.
//
// A [Reader] takes the games of a file one at a time, in memory that does not
// grow with the file, and checks every move. A [Writer] writes them, and says
// what its format could not hold.
package kifu
