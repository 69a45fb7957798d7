package board

import "unsafe"

// Holder marks a type that starts with a [Board]. Only position.Position
// embeds it, and asserts the layout when it is compiled.
type Holder struct{}

func (Holder) startsWithBoard() {}

// Of is the board of a position.Position. It is the one way in for the other
// packages of this module, which only read the board.
func Of[P interface{ startsWithBoard() }](pos *P) *Board { return (*Board)(unsafe.Pointer(pos)) }
