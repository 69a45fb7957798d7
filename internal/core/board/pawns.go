package board

import "github.com/idaten-go/shogi"

// Pawn pushes that end outside the promotion zone are made three files at a
// time. Each file has one push on five ranks or none, and pawnMagic, found by
// trial, hashes those 216 patterns apart. Two pawns on a file, which only an
// illegal move brings about, give some other row.
const (
	pawnMagic = 0x31523358c0000000
	// PawnHashBits is the width of the hash.
	PawnHashBits = 10
)

// PawnGroup is three files of one colour's pushes.
type PawnGroup struct {
	// Mask is the group's fifteen destinations, in their half. Magic hashes them.
	Mask, Magic uint64
	// Base is the push to the first of them.
	Base Lanes
}

// PawnRow is up to three pushes, each as what it adds to [PawnGroup.Base].
type PawnRow struct {
	Offsets [3]uint16
	Len     uint16
}

// Hash is the row for the group's pushes among word.
func (g *PawnGroup) Hash(word uint64) uint64 { return word & g.Mask * g.Magic >> (64 - PawnHashBits) }

func (f *Forward) fillPawns(c shogi.Color) {
	for sq := range shogi.NumSquares {
		push := uint16((sq-forward(c))<<FromShift|sq) &^ (DropFlag | PromoteFlag)
		f.PawnPush[0][sq], f.PawnPush[1][sq] = push, push|PromoteFlag
	}
	const fiveRanksOfThreeFiles = (1<<5 - 1) * (1 + 1<<9 + 1<<18)
	for group := range f.PawnGroups {
		// Outside the zone, Black's pushes end on ranks d to h and White's on b to f.
		first := vector{3 * group, 2 - forward(c)}.square()
		shift := first - halfStart(first)
		f.PawnGroups[group] = PawnGroup{fiveRanksOfThreeFiles << shift, pawnMagic >> shift, splat(int(f.PawnPush[0][first]))}
	}
}

func fillPawnRows() {
	// A pattern has a digit in base 6 for each file: the rank of its push, or 5 for none.
	for pattern := range 6 * 6 * 6 {
		var row PawnRow
		var pushes uint64
		for file, rest := 0, pattern; file < 3; file, rest = file+1, rest/6 {
			if rank := rest % 6; rank < 5 {
				pushes |= 1 << (9*file + rank)
				// The origin and the destination both move on by this many squares.
				row.Offsets[row.Len] = uint16((9*file + rank) * (1<<FromShift + 1))
				row.Len++
			}
		}
		T.PawnRows[pushes*pawnMagic>>(64-PawnHashBits)] = row
	}
}

// PawnFiles is where c may drop a pawn as far as its own pawns and the last rank go.
func (b *Board) PawnFiles(c shogi.Color) Set {
	// In each file, the eight ranks that a pawn can stand on are eight ones. Adding a
	// pawn to them carries into the next bit, so a file without that carry is open.
	// Its carry bit, less the same eight bits lower, is the eight ones again.
	f, pawns := &T.Forward[c&1], b.Of(c, shogi.Pawn)
	lo, hi := f.PawnCarries.Lo&^(pawns.Lo+f.PawnRanks.Lo), f.PawnCarries.Hi&^(pawns.Hi+f.PawnRanks.Hi)
	return Set{lo - lo>>8, hi - hi>>8}
}
