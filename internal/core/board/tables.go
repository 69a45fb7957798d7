package board

import "github.com/idaten-go/shogi"

// T is filled once, at start.
var T Tables

// Tables is everything that a kernel looks up, in one block so that one
// register reaches it all.
//
// Moves are made up to eight at a time. A piece's destinations are gathered
// into nine bits, which pick a row of offsets; the row plus the piece's base
// move is its moves. What the nine bits mean is the row's [Shape].
// docs/architecture.md has an example.
//
// A table by square that has 128 entries takes any seven bits of a move. One
// that has 82 takes a square plus one, as in [Board.Kings].
type Tables struct {
	// Rows has, for each set bit, how many squares it lies beyond bit 0: lowest
	// first, and up to eight of them.
	Rows [shapes][RowPatterns][8]uint8
	// Advance is the number of set bits times 1, 2 and 4: how far a row moves
	// a count, a list of Move and a list of Move32.
	Advance [3][RowPatterns]uint64
	// Reach is the bits of a line that a slider attacks. Its index is [Line.Place],
	// which tells the slider's own bit, plus the occupancy of the seven inner bits.
	Reach [RowBits << InnerBits]uint16

	// Square is each square's set, and the whole board for [Anywhere].
	Square [128]Set
	// Small has each number under 128 in every lane. A wide list takes pieces from it.
	Small [128]Lanes
	// DropBase is a drop of each type on square 0.
	DropBase [8]Lanes
	Forward  [2]Forward

	Lines [2][lineKinds][81]Line
	// Steps is indexed by 1 for promotions and 0 for the rest, by piece and by origin.
	Steps      [2][pieceValues][81]Step
	Kings      [2][82]KingView
	CheckViews [2][82]CheckView

	// Threats is what enemies do to a king's window. See [KingView.Threat].
	Threats [threatSide * threatSide * pieceValues]Threat
	// RayAttacks is the bits of a king's window that a slider attacks. See [Threat.RayAttacks].
	RayAttacks [bundles * RowPatterns]uint16

	// StepAttacks is a piece's attacks apart from sliding, by square plus one.
	StepAttacks [82][pieceValues]Set
	// LineSquares is the squares of each line through a square. Span is the whole
	// files or ranks that nine bits stand for. The AND of the two undoes a gather.
	LineSquares [81][4]Set
	Span        [2][RowPatterns]Set

	// Search is what the questions of a search look up.
	Search SearchTables

	// The tables of odd sizes come last, so that no entry above straddles cache lines.

	// Between is indexed by BetweenPad + 81*a + b. Through is the whole line
	// through two squares. Both are empty unless the squares are on a line.
	Between [BetweenPad + 81*81 + BetweenPad]Set
	Through [81 * 81]Set
	// PawnDrop is a pawn's drop on each square.
	PawnDrop [81]Lanes
	// CheckOffsets is each piece's place in [CheckSets], in bytes.
	CheckOffsets [pieceValues]uint8
	// Own is the whole board, with each square in its own half only.
	Own Set
	// Promote is the promotion flag, in every lane.
	Promote Lanes
	// Coord numbers the squares as the grid of Threats does, so that the difference
	// of two is the step from one's cell to the other's.
	Coord [81]uint64
	// PawnRows is indexed by [PawnGroup.Hash]. It has a spare row, since a vector load takes two.
	PawnRows [1<<PawnHashBits + 1]PawnRow
}

// Lanes is one 16-bit value eight times.
type Lanes [8]uint16

// Shape says which squares the nine bits of a row are.
type Shape int

// The shapes.
const (
	// Window is the 3x3 block around a square, in square order.
	Window Shape = iota
	// File has a bit for each rank. The other lines have one for each file.
	File
	Rank
	Falling // towards rank i as the file grows
	Rising
	shapes
)

// The widths of what is gathered from a set.
const (
	// RowBits is the squares of a window or a line.
	RowBits = 9
	// RowPatterns is the values that those bits can have. RowMask spares Go a bounds check.
	RowPatterns = 1 << RowBits
	RowMask     = RowPatterns - 1
	// InnerBits is a line less its ends, where a piece hides nothing.
	InnerBits = 7
	// LoFiles is the files in a set's low word.
	LoFiles = 7
)

// The two parts of [Tables.Span].
const (
	SpanOfFiles = iota
	SpanOfRanks
)

// SelfStride steps, in a table of pairs of squares, from a square paired with
// itself to the next square paired with itself.
const SelfStride = shogi.NumSquares + 1

// Centre is the middle bit of a window.
const Centre = 1 << 4

// Gather packs scattered bits of a word without PEXT. Multiplying by Magic adds
// up shifted copies of the bits under Mask, which puts them side by side at the top.
type Gather struct{ Mask, Magic uint64 }

// From is the gathered bits, width of them.
func (g *Gather) From(word uint64, width uint) uint64 { return word & g.Mask * g.Magic >> (64 - width) }

func init() {
	fillRows()
	fillSquares()
	fillLines()
	fillForward()
	fillPawnRows()
	fillSteps()
	fillKings()
	fillCheckViews()
	fillThreats()
	fillSearch()
}

// Between is the squares strictly between two squares on a line.
func Between(a, b uint) Set { return T.Between[BetweenPad+81*a+b] }

// Through is the whole line through two squares.
func Through(a, b uint) Set { return T.Through[81*a+b] }

func splat(v int) (l Lanes) {
	for i := range l {
		l[i] = uint16(v)
	}
	return l
}

// strides is how far apart the squares of a line are.
var strides = [shapes]int{File: 1, Rank: 9, Falling: 10, Rising: 8}

func fillRows() {
	for bits := range RowPatterns {
		n := 0
		// A window's base can be just under zero, and Go adds it to four lanes in one
		// word. Unused lanes have the largest offset, so that they never borrow.
		for lane := range T.Rows[Window][bits] {
			T.Rows[Window][bits][lane] = 2 * windowCentre
		}
		for i := range 9 {
			if bits>>i&1 == 0 {
				continue
			}
			if n < 8 {
				T.Rows[Window][bits][n] = uint8(i/3*9 + i%3)
				for shape := File; shape < shapes; shape++ {
					T.Rows[shape][bits][n] = uint8(i * strides[shape])
				}
			}
			n++
		}
		for size := range T.Advance {
			T.Advance[size][bits] = uint64(n << size)
		}
	}
}

func fillSquares() {
	T.Square[Anywhere] = Set{LoAll, HiAll}
	T.Own = Set{LoOwn, HiOwn}
	T.Promote = splat(PromoteFlag)
	for i := range T.Small {
		T.Small[i] = splat(i)
	}
	for t := range T.DropBase {
		T.DropBase[t] = splat(DropFlag | t<<FromShift)
	}
	for sq := range 81 {
		if sq < 9*LoFiles {
			T.Square[sq].Lo = 1 << sq
		}
		if sq >= HiStart {
			T.Square[sq].Hi = 1 << (sq - HiStart)
		}
		T.Coord[sq] = uint64(pieceValues * (threatSide*(sq/9) + sq%9))
		T.PawnDrop[sq] = splat(DropFlag | int(shogi.Pawn)<<FromShift | sq)
	}
}
