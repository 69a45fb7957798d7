package board

import "github.com/idaten-go/shogi"

// Fields lets the mate in one work on the enemy king's window for several kinds
// of checking piece at once. It holds seven windows side by side, and one more bit.
type Fields uint64

// The fields, as the factors that move a window into each. Where two pieces
// share one, a drop is of the first, and a board move counts as the second,
// which attacks all that the first does.
const (
	PlainField   Fields = 1 << (RowBits * iota) // attacks, by any piece
	LanceField                                  // lance
	SilverField                                 // silver
	GoldField                                   // gold, or what promotes to move like one
	BishopField                                 // bishop or horse
	RookField                                   // rook or dragon
	DistantField                                // a slider further off, by the window's square on its line
	KnightBit                                   // a knight

	// PieceFields repeats a window for each checking piece next to the king.
	PieceFields = LanceField | SilverField | GoldField | BishopField | RookField
)

// WholeWindow is all nine bits of a window.
const WholeWindow = 1<<RowBits - 1

// fieldOf is the field of a piece that gives check from next to the king.
var fieldOf = [16]Fields{
	shogi.Pawn: GoldField, shogi.Lance: LanceField, shogi.Silver: SilverField, shogi.Gold: GoldField,
	shogi.ProPawn: GoldField, shogi.ProLance: GoldField, shogi.ProKnight: GoldField, shogi.ProSilver: GoldField,
	shogi.Bishop: BishopField, shogi.Horse: BishopField, shogi.Rook: RookField, shogi.Dragon: RookField,
}

// MateTables is what the mate in one looks up. A colour in an index is the attacker's.
type MateTables struct {
	// Closers is indexed by the free squares of the window.
	Closers [2][WholeWindow + 1]Closers
	// Steps is what a piece's steps reach in the window, times its Landings. It is
	// indexed by StepsCentre plus its square less the king's, and by the piece.
	Steps [64][32]Fields
	// Approaches is indexed by the defender's [Board.Kings].
	Approaches [2][82]Approach
	// Landings is, by piece, the plain field and those that it may land as.
	Landings [32]Fields
	// Held is the fields of the types in a hand, by HeldTypes.
	Held [64]Fields
	// Drops is, by a bit of [Closers.Drops], that drop on square 0.
	Drops [64]shogi.Move
	// Offsets is how far each bit of a window is from its bit 0.
	Offsets [64]uint8
	// Promotion is [Promoted] for a piece that can promote, and Zone for a square
	// where it may. Both are 0 otherwise.
	Promotion [64]shogi.Piece
	Zone      [2][128]shogi.Piece
}

// Closers is where a piece gives check and attacks all of some free squares, the
// one that it stands on apart.
type Closers struct{ Drops, Moves Fields }

// StepsCentre is the king's own place in [MateTables.Steps].
const StepsCentre = 32

// WindowCorner is how far a window's bit 0 is before its centre: a file and a rank.
const WindowCorner = 9 + 1

// Approach is where the attacker's steppers matter to a king on one square. That
// is within two files of it, so one word holds them: a set's squares from First on.
type Approach struct {
	// Near is where any piece can step into the window. Knights is where a knight
	// can, or can jump to give check.
	Near, Knights uint64
	// First is the square of bit 0, and HiShift the bit of square [HiStart].
	First, HiShift uint32
	// Centre, added to a bit, gives its index in [MateTables.Steps]. It may wrap around.
	Centre uint8
	// OnBoard is the king's neighbours in its window.
	OnBoard uint16
}

func (a *Approach) word(s Set) uint64 { return s.Lo>>(a.First&63) | s.Hi<<(a.HiShift&63) }

// HeldTypes has a bit for each type in h but the pawn. The six are every fourth
// bit from FirstHandType on, and are folded together.
func HeldTypes(h shogi.Hand) uint {
	x := uint((h+HandCarry)&HandTypes) >> FirstHandType
	x = (x | x>>10) & 0x555
	return (x | x>>5) & 63
}

// FirstHandType is the lowest bit of [HandTypes].
const FirstHandType = 11

// Interposers is the fields of a hand whose pieces can be dropped on any empty
// square: silver, bishop, rook and gold.
const Interposers = 0x73370000

// Uncovered is what the piece attacks in the window if nothing is in its way.
func (t *Threat) Uncovered() uint64 { return uint64(t.Steps | T.RayAttacks[t.Rays]) }

func fillMates() {
	m := &T.Search.Mates
	for c := range shogi.Color(2) {
		for t := shogi.Pawn; t <= shogi.Dragon; t++ {
			m.Landings[shogi.NewPiece(c, t)] = PlainField | fieldOf[t] | fieldOf[t.Promote()]
			if t.CanPromote() {
				m.Promotion[shogi.NewPiece(c, t)] = Promoted
			}
		}
		for sq := range shogi.NumSquares {
			if IsFar(c, 3, sq%9) {
				m.Zone[c][sq] = Promoted
			}
		}
		m.fillClosers(c)
		m.fillApproaches(c)
	}
	for types := range len(m.Held) {
		var hand shogi.Hand
		var held Fields
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			if types>>(t-shogi.Lance)&1 != 0 {
				hand += HandUnit[t]
				held |= fieldOf[t] * WholeWindow
			}
		}
		if hand&HandMask[shogi.Knight] != 0 {
			held |= KnightBit
		}
		m.Held[HeldTypes(hand)] = held
	}
	for field, t := range []shogi.PieceType{1: shogi.Lance, shogi.Silver, shogi.Gold, shogi.Bishop, shogi.Rook} {
		for bit := range RowBits {
			m.Drops[RowBits*field+bit], m.Offsets[bit] = drop(t, 0), uint8(bit/3*9+bit%3)
		}
	}
}

func (m *MateTables) fillClosers(c shogi.Color) {
	closers := &m.Closers[c]
	closers[0] = Closers{KnightBit, KnightBit} // a knight attacks only the king
	for bit := range RowBits {
		// enter puts a piece at a vector from the king under every set of free
		// squares that it closes.
		enter := func(t shogi.PieceType, at vector, as Closers) {
			closed := T.Threats[ThreatCentre+32*(17*at.file+at.rank)+int(shogi.NewPiece(c, t))].Uncovered()
			if closed&Centre == 0 {
				return
			}
			closed |= uint64(at.windowBit())
			for free := range uint64(len(closers)) {
				if free&^closed == 0 {
					closers[free].Drops |= as.Drops << bit
					closers[free].Moves |= as.Moves << bit
				}
			}
		}
		at := vector{bit/3 - 1, bit%3 - 1}
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			enter(t, at, Closers{fieldOf[t], fieldOf[t]})
		}
		for _, t := range []shogi.PieceType{shogi.Horse, shogi.Dragon} {
			enter(t, at, Closers{Moves: fieldOf[t]})
			// From two squares off, a slider attacks all that it does from further.
			enter(t, at.plus(at), Closers{Drops: DistantField})
		}
	}
}

func (m *MateTables) fillApproaches(c shogi.Color) {
	for king := range shogi.NumSquares {
		a := &m.Approaches[c][king+1]
		if king >= HiStart {
			a.First = HiShared
		}
		a.HiShift, a.Centre = HiStart-a.First, uint8(StepsCentre+int(a.First)-king)
		a.OnBoard = uint16(T.Kings[c^1][king+1].Window(Set{LoAll, HiAll}))
	}
	// The ranks run from two behind the king to four before it, where a knight
	// can be one jump from giving check. That is under nine, so no two vectors
	// share an index.
	for file := -2; file <= 2; file++ {
		for rank := -2; rank <= 4; rank++ {
			at, knight := vector{file, -rank * forward(c)}, shogi.NewPiece(c, shogi.Knight)
			entry := &m.Steps[StepsCentre+at.square()]
			for t := shogi.Pawn; t <= shogi.Dragon; t++ {
				piece := shogi.NewPiece(c, t)
				for _, step := range steps[piece] {
					entry[piece] |= Fields(at.plus(step).windowBit()) * m.Landings[piece]
				}
			}
			if rank == 4 && file%2 == 0 {
				entry[knight] |= KnightBit
			}
			for king := range shogi.NumSquares {
				a := &m.Approaches[c][king+1]
				bit := a.word(place(king).plus(at).set())
				if rank <= 2 {
					a.Near |= bit
				}
				if entry[knight] != 0 {
					a.Knights |= bit
				}
			}
		}
	}
}
