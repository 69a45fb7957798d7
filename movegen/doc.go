// Package movegen generates moves: into a list, as a count, through an iterator
// or to a sink, in any [Mode], on the back end that package bitboard has chosen.
// A [Queue] then hands them to a search, the best first.
//
// Nothing here allocates or writes to a position. The order of moves is
// unspecified, but within a release it is the same for lists, iterators, sinks
// and every back end.
package movegen
