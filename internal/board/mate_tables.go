package board

import "github.com/idaten-go/shogi"

// The mate in one works on the nine squares of the enemy king's window, for
// several kinds of checking piece at once. A fields value holds seven windows
// side by side, and one more bit.
type fields uint64

// The fields, as the factors that move a window into each. Where pieces share
// one, a drop is of the first, and a board move counts as the last, which
// attacks all that the others do.
const (
	plainField   fields = 1 << (9 * iota) // attacks, by any piece
	lanceField                            // lance
	silverField                           // silver
	goldField                             // gold, or a pawn or anything else that becomes one
	bishopField                           // bishop or horse
	rookField                             // rook or dragon
	distantField                          // a slider further off, by the window's square on its line
	knightBit                             // a knight

	wholeWindow = 1<<9 - 1
	// pieceFields repeats a window for every checking piece next to the king.
	pieceFields = lanceField | silverField | goldField | bishopField | rookField
)

// fieldOf is the field of a piece that gives check from next to the king.
var fieldOf = [16]fields{
	shogi.Pawn: goldField, shogi.Lance: lanceField, shogi.Silver: silverField, shogi.Gold: goldField,
	shogi.ProPawn: goldField, shogi.ProLance: goldField, shogi.ProKnight: goldField, shogi.ProSilver: goldField,
	shogi.Bishop: bishopField, shogi.Horse: bishopField, shogi.Rook: rookField, shogi.Dragon: rookField,
}

// mateTables is indexed by the attacker's colour first.
var mateTables struct {
	// closers is, for a set of free squares in the window, where a piece gives
	// check and attacks them all, its own square apart.
	closers [2][512]struct{ drops, moves fields }
	// steps is what a piece's steps reach in the window, in the plain field and in
	// those that it may land as. It is indexed by stepsCentre plus the piece's
	// square less the king's, and by its type.
	steps [2][64][16]fields
	// kings is indexed by the defending king's [Board.Kings].
	kings [2][82]approach
	// landings is the factor that does for a slider's window what steps has done.
	landings [16]fields
	// held is the fields of the types in a hand, by heldTypes.
	held [64]fields
}

const stepsCentre = 32

// approach is where the attacker's pieces matter to a king on one square.
type approach struct {
	// near and knights are where any piece, and a knight, can step into the window
	// or give check. They lie on five files, and are bits of one word: a set's
	// squares from first on.
	near, knights uint64
	first         uint
	// centre is stepsCentre less the king's square, plus first.
	centre uint
}

// word is the 64 squares of s from first on, where first is 0 or 18.
func (s Set) word(first uint) uint64 { return s.Lo>>(first&63) | s.Hi<<((HiStart-first)&63) }

// heldTypes has a bit for each type in h but the pawn.
func heldTypes(h shogi.Hand) uint {
	x := uint((h+HandCarry)&HandTypes) >> 11 // every fourth bit, which is then folded together
	x = (x | x>>10) & 0x555
	return (x | x>>5) & 63
}

// covered is what a piece at some vector from a king attacks in an empty window.
func covered(piece shogi.Piece, at vector) uint64 {
	return T.Threats[ThreatCentre+32*(17*at.file+at.rank)+int(piece)].uncovered()
}

// uncovered is what the piece attacks in the window if nothing is in its way.
func (t *Threat) uncovered() uint64 { return uint64(t.Steps | T.Shade[t.Shade]) }

// windowVector is the vector from a window's centre to one of its bits.
func windowVector(bit int) vector { return vector{bit/3 - 1, bit%3 - 1} }

func fillMates() {
	for t := shogi.Pawn; t <= shogi.Dragon; t++ {
		mateTables.landings[t] = plainField | fieldOf[t] | fieldOf[t.Promote()]
	}
	for types := range 1 << 6 {
		var hand shogi.Hand
		var held fields
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			if types>>(t-shogi.Lance)&1 != 0 {
				hand += HandUnit[t]
				held |= fieldOf[t] * wholeWindow
			}
		}
		if hand&HandMask[shogi.Knight] != 0 {
			held |= knightBit
		}
		mateTables.held[heldTypes(hand)] = held
	}
	for c := range shogi.Color(2) {
		fillClosers(c)
		fillApproaches(c)
	}
}

func fillClosers(c shogi.Color) {
	closers := &mateTables.closers[c]
	closers[0].drops, closers[0].moves = knightBit, knightBit // a knight attacks only the king
	for bit := range 9 {
		at, own := windowVector(bit), uint64(1)<<bit
		// mark enters a piece at where for every set of free squares that it closes.
		mark := func(t shogi.PieceType, where vector, own uint64, drops, moves fields) {
			closed := covered(shogi.NewPiece(c, t), where)
			if closed&Centre == 0 {
				return
			}
			closed |= own
			for free := closed; ; free = (free - 1) & closed {
				closers[free].drops |= drops << bit
				closers[free].moves |= moves << bit
				if free == 0 {
					return
				}
			}
		}
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			mark(t, at, own, fieldOf[t], fieldOf[t])
		}
		for _, t := range []shogi.PieceType{shogi.Horse, shogi.Dragon} {
			mark(t, at, own, 0, fieldOf[t])
			// From two squares off, a slider attacks all that it does from further.
			mark(t, at.plus(at), 0, distantField, 0)
		}
	}
}

func fillApproaches(c shogi.Color) {
	// The ranks run from two behind the king to four before it, where a knight
	// can be one jump from giving check. That is under nine, so no two vectors
	// share an index.
	for file := -2; file <= 2; file++ {
		for rank := -2; rank <= 4; rank++ {
			at := vector{file, -rank * forward(c)}
			entry := &mateTables.steps[c][stepsCentre+at.square()]
			for t := shogi.Pawn; t <= shogi.Dragon; t++ {
				for _, step := range steps[shogi.NewPiece(c, t)] {
					entry[t] |= fields(at.plus(step).windowBit()) * mateTables.landings[t]
				}
			}
			if rank == 4 && file%2 == 0 {
				entry[shogi.Knight] |= knightBit
			}
			for king := range shogi.NumSquares {
				s := &mateTables.kings[c][king+1]
				if king >= HiStart {
					s.first = HiShared
				}
				s.centre = stepsCentre + s.first - uint(king)
				bit := place(king).plus(at).set().word(s.first)
				if rank <= 2 {
					s.near |= bit
				}
				if entry[shogi.Knight] != 0 {
					s.knights |= bit
				}
			}
		}
	}
}
