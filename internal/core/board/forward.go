package board

import (
	"math/bits"

	"github.com/idaten-go/shogi"
)

const (
	// ZoneRanks is the depth of the promotion zone.
	ZoneRanks = 3
	// InlandRanks is all but a colour's last two: where any type may be dropped.
	InlandRanks = 7
)

// Forward holds the small things that depend on which way a colour moves. A
// kernel reads them through one pointer, and so needs no copy for each colour.
type Forward struct {
	// Far is the colour's last 0 to 5 ranks. A knight can promote from the fifth last.
	Far [6]Set
	// ZoneBeforeLast is where a pawn that is pushed may promote but need not.
	ZoneBeforeLast Set
	// PawnRanks is the eight ranks that a pawn can stand on. PawnCarries has, for
	// each file, the next bit after those eight. See [Board.PawnFiles].
	PawnRanks, PawnCarries Set
	// PawnFactor is 1 for Black and 4 for White. Multiplying a word of pawns by it
	// and halving that moves them one rank forward, with no test of the colour.
	PawnFactor uint64
	// PawnCheck plus the enemy king's square is the pawn drop that checks it.
	// PawnCheckBit is that pawn's bit in the king's window.
	PawnCheck, PawnCheckBit uint64
	// InlandStart is the first of the colour's [InlandRanks], counted from rank a,
	// and InlandFirst that rank's square on each file.
	InlandStart uint64
	InlandFirst [9]Lanes
	// PawnGroups is files 1-3, 4-6 and 7-9.
	PawnGroups [3]PawnGroup
	// LastRanks is the last rank but one, and the last.
	LastRanks [2]DropRank
	// Pieces is the colour's piece of each type, in every lane.
	Pieces [16]Lanes
	// PawnPush is, by destination, the push without and with promotion.
	PawnPush [2][shogi.NumSquares]uint16
	_        [60]byte // to whole cache lines
}

// DropRank is a rank that some types cannot be dropped on.
type DropRank struct {
	// First is the rank's square on file 1, in every lane, and Ninth that on file 9.
	First Lanes
	Ninth uint64
	_     uint64 // keeps First aligned
	// Line gathers the rank.
	Line Line
}

func fillForward() {
	for c := range shogi.Color(2) {
		f := &T.Forward[c]
		for n := range f.Far {
			f.Far[n] = Ranks(FarRanks(c, n))
		}
		f.ZoneBeforeLast = f.Far[ZoneRanks].AndNot(f.Far[1])
		f.PawnRanks = f.Far[1].Not()
		f.PawnCarries = Set{f.PawnRanks.Lo << 1 &^ f.PawnRanks.Lo, f.PawnRanks.Hi << 1 &^ f.PawnRanks.Hi}
		f.PawnFactor = 1 << (1 + forward(c))
		f.PawnCheck = uint64(DropFlag + int(shogi.Pawn)<<FromShift - forward(c))
		f.PawnCheckBit = uint64(vector{0, -forward(c)}.windowBit())
		f.InlandStart = uint64(bits.TrailingZeros64(^FarRanks(c, 9-InlandRanks)))
		for file := range f.InlandFirst {
			f.InlandFirst[file] = splat(vector{file, int(f.InlandStart)}.square())
		}
		for i := range f.LastRanks {
			rank := 4 + (3+i)*forward(c) // three and four ranks from the middle one
			f.LastRanks[i] = DropRank{First: splat(rank), Ninth: uint64(vector{8, rank}.square()), Line: T.Lines[c][RankLine][rank]}
		}
		for t := range f.Pieces {
			f.Pieces[t] = splat(int(c)*len(f.Pieces) + t)
		}
		f.fillPawns(c)
	}
}
