// Package policy turns positions and moves into the inputs and targets of a
// policy network, and the network's output back into moves. The numbers are
// those of dlshogi, cshogi and rsshogi.
//
// Everything is seen from the side to move: for White the board is turned by
// 180 degrees. Nothing here writes to a position, or allocates except to report
// an error or to grow a slice that it appends to.
package policy
