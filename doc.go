// Package shogi defines the values that the rest of the module speaks in:
// colours, pieces, squares, hands and moves.
//
// Every type is a small integer, comparable with ==, whose numeric values are
// those of YaneuraOu and rsshogi and never change. Each prints itself, and
// those with a USI form parse it back.
//
// The Parse and FromInt functions check their input and are the way in for
// outside data. The New functions and the accessors are meant for inner loops
// and trust their arguments: on an invalid value their answer may mean nothing,
// but no function or method of this package ever panics.
package shogi
