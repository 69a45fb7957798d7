package board

import "github.com/idaten-go/shogi"

// vector is a difference of files and ranks, or a square's own.
type vector struct{ file, rank int }

func place(sq int) vector { return vector{sq / 9, sq % 9} }

func (v vector) plus(w vector) vector { return vector{v.file + w.file, v.rank + w.rank} }

func (v vector) square() int { return v.file*9 + v.rank }

func (v vector) onBoard() bool { return uint(v.file) < 9 && uint(v.rank) < 9 }

// distance is the number of king steps from the origin.
func (v vector) distance() int { return max(v.file, -v.file, v.rank, -v.rank) }

// set is the square at v, or nothing off the board.
func (v vector) set() Set {
	if !v.onBoard() {
		return Set{}
	}
	return T.Square[v.square()]
}

// windowBit is v's bit in the window around the origin, or 0 outside it.
func (v vector) windowBit() uint16 {
	if v.distance() > 1 {
		return 0
	}
	return 1 << (3*(v.file+1) + v.rank + 1)
}

// forward is the way that c's pawns go along a file.
func forward(c shogi.Color) int { return 2*int(c) - 1 }

// FarRanks is c's last n ranks, as nine bits. The last three are its promotion zone.
func FarRanks(c shogi.Color, n int) uint64 {
	if c == shogi.Black {
		return 1<<n - 1
	}
	return (1<<n - 1) << (9 - n)
}

// IsFar reports whether rank is among c's last n.
func IsFar(c shogi.Color, n, rank int) bool { return FarRanks(c, n)>>rank&1 != 0 }

// DeadRanks is how many of the last ranks leave a piece without a move.
var DeadRanks = [16]int{shogi.Pawn: 1, shogi.Lance: 1, shogi.Knight: 2}

var (
	straight = []vector{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}
	diagonal = []vector{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
	gold     = []vector{{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}}
	around   = append(straight[:4:4], diagonal...)

	// Black's movement, by type.
	blackSteps = [16][]vector{
		shogi.Pawn:   {{0, -1}},
		shogi.Knight: {{-1, -2}, {1, -2}},
		shogi.Silver: append(diagonal[:4:4], vector{0, -1}),
		shogi.Gold:   gold, shogi.ProPawn: gold, shogi.ProLance: gold, shogi.ProKnight: gold, shogi.ProSilver: gold,
		shogi.King: around, shogi.Horse: straight, shogi.Dragon: diagonal,
	}
	blackSlides = [16][]vector{
		shogi.Lance:  {{0, -1}},
		shogi.Bishop: diagonal, shogi.Horse: diagonal,
		shogi.Rook: straight, shogi.Dragon: straight,
	}

	steps, slides = byPiece(&blackSteps), byPiece(&blackSlides)
)

func byPiece(black *[16][]vector) (all [32][]vector) {
	for t, moves := range black {
		all[t] = moves
		for _, v := range moves {
			all[16+t] = append(all[16+t], vector{-v.file, -v.rank})
		}
	}
	return all
}
