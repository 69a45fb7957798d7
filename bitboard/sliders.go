package bitboard

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/raymask"
)

// A slider is worked out one line at a time: the occupancy of the line's seven
// inner squares, as a number, indexes [raymask.Reach].
const linePatterns = raymask.LinePatterns

var (
	// filesInReach is [raymask.Reach] with each place widened to a whole file.
	filesInReach = buildFilesInReach()
	sliderViews  = buildSliderViews()
)

// A sliderView describes the four lines through one square.
type sliderView struct {
	level, rising, falling crossLine // the rank and the diagonals
	column                 Bitboard  // the file
	file, rank             uint8
	shift                  uint8 // where the file starts in its lane
}

// alongFile returns the attacks in both directions of the file, whose squares
// are adjacent bits.
func (v *sliderView) alongFile(occupied Bitboard) Bitboard {
	pattern := (occupied.lo&v.column.lo | occupied.hi&v.column.hi) >> (v.shift & 63) >> 1
	reach := uint64(raymask.Reach[v.rank][pattern%linePatterns]) << (v.shift & 63)
	return Bitboard{reach & v.column.lo, reach & v.column.hi}
}

// A crossLine is a rank or a diagonal: it has at most one square on each file.
type crossLine struct {
	squares Bitboard
	inner   uint64 // innerFiles(squares)
	// gather moves the line's square on file 2+i to bit 57+i by multiplication.
	// The squares are at least 8 bits apart, so no partial products collide.
	gather uint64
}

// innerFiles returns files 2 to 8 of b in one word. The top bit is of no use.
func innerFiles(b Bitboard) uint64 { return b.lo>>9 | b.hi<<(loSquares-9) }

// attacks returns the attacks along l, given the slider's row of filesInReach
// and the innerFiles of the occupancy.
func (l *crossLine) attacks(reach *[linePatterns]Bitboard, inner uint64) Bitboard {
	return reach[inner&l.inner*l.gather>>57].And(l.squares)
}

func newCrossLine(sq shogi.Square, d compass) crossLine {
	l := crossLine{squares: rays[sq][d].Or(rays[sq][d^1])}
	for s := range l.squares.AndNot(File(0).Or(File(8))).Squares() {
		bit := int(s) - 9
		l.inner |= 1 << bit
		l.gather |= 1 << (57 + s.File() - 1 - bit)
	}
	return l
}

func buildSliderViews() (views [shogi.NumSquares]sliderView) {
	for sq := range shogi.Square(shogi.NumSquares) {
		views[sq] = sliderView{
			level:   newCrossLine(sq, west),
			rising:  newCrossLine(sq, northEast),
			falling: newCrossLine(sq, southEast),
			column:  File(sq.File()),
			file:    uint8(sq.File()),
			rank:    uint8(sq.Rank()),
			shift:   uint8(9 * sq.File() % loSquares),
		}
	}
	return views
}

func buildFilesInReach() (table [9][linePatterns]Bitboard) {
	for from := range table {
		for pattern, places := range &raymask.Reach[from] {
			// Spread the places 9 bits apart, then fill each file from its first bit.
			const spread = 0x0001_0101_0101_0101
			lo, hi := uint64(places&0x7f)*spread&firstRank, uint64(places>>7)*spread&firstRank
			table[from][pattern] = Bitboard{lo * firstFile, hi * firstFile}
		}
	}
	return table
}
