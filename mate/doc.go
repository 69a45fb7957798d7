// Package mate finds forced mates: wins by a check on every move of the
// attacker, who needs no king.
//
// [Within] is the short, exhaustive search for use inside another search. A
// [Solver] is a depth-first proof-number search (df-pn) for mates of any length.
//
// Every legal move counts on both sides, non-promotions and interpositions
// included. A pawn-drop mate is illegal. A line fails for the attacker if it
// returns to a position of its own, or makes the fourth occurrence of one of the
// game before it.
package mate
