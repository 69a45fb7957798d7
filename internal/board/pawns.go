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
	// Mask is the destinations in the group's half, and Magic hashes them.
	Mask, Magic uint64
	// Base is the push to the first of them.
	Base Lanes
}

// PawnRow is up to three pushes, less their group's base.
type PawnRow struct {
	Offsets [3]uint16
	Len     uint16
}

// Hash is the row for the group's pushes among word.
func (g *PawnGroup) Hash(word uint64) uint64 { return word & g.Mask * g.Magic >> (64 - PawnHashBits) }

func fillPawns() {
	for c := range shogi.Color(2) {
		for sq := range 81 {
			push := uint16((sq-forward(c))<<FromShift|sq) &^ (DropFlag | PromoteFlag)
			T.PawnPush[c][0][sq], T.PawnPush[c][1][sq] = push, push|PromoteFlag
		}
		for group := range 3 {
			first := 27*group + 2 - forward(c)
			shift := first - halfStart(first)
			T.PawnGroups[c][group] = PawnGroup{31 * (1 + 1<<9 + 1<<18) << shift, pawnMagic >> shift, splat(int(T.PawnPush[c][0][first]))}
		}
	}
	for pattern := range 6 * 6 * 6 {
		var row PawnRow
		var pushes uint64
		for file, rest := 0, pattern; file < 3; file, rest = file+1, rest/6 {
			if rank := rest % 6; rank < 5 {
				pushes |= 1 << (9*file + rank)
				row.Offsets[row.Len] = uint16((9*file + rank) * (1<<FromShift + 1))
				row.Len++
			}
		}
		T.PawnRows[pushes*pawnMagic>>(64-PawnHashBits)] = row
	}
}

// PawnFiles is where c may drop a pawn as far as its own pawns and the last rank go.
func (b *Board) PawnFiles(c shogi.Color) Set {
	// Line the eight ranks that a pawn can stand on up under each file's top
	// bit; a pawn then carries into it.
	const low, top = 255 * RankA, 256 * RankA
	shift := uint(c&1 ^ 1)
	pawns := b.Of(c, shogi.Pawn)
	lo, hi := top&^(pawns.Lo>>shift+low), top&HiAll&^(pawns.Hi>>shift+low)
	return Set{(lo - lo>>8) << shift, (hi - hi>>8) << shift}
}
