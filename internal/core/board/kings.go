package board

import "github.com/idaten-go/shogi"

// KingView is what matters to a king of one colour on one square. It
// takes 256 bytes, so that a shift finds it.
type KingView struct {
	// Step is the king's moves. It also gathers the king's window from any set.
	Step Step
	// Half is the word of a [Set] that holds the window, as an offset: 0 or 8 bytes.
	Half uint32
	// Square is where the king stands.
	Square uint32
	// Origin is where the king's entries of [Tables.Threats] are counted from: it
	// plus an enemy's [Tables.Coord] plus its piece is the index of that enemy's threat.
	Origin uint64
	// The sets from Near to Jumps have each square in its own half only.
	//
	// Near is the squares at most two steps away, from which any enemy may attack
	// the window. The other four are where a knight, a lance, a bishop or horse, and
	// a rook or dragon would attack it on an empty board.
	Near, Knights, Lances, Bishops, Rooks Set
	// The Pinning sets are where those sliders would attack the king itself.
	PinningLances, PinningBishops, PinningRooks Set
	// Adjacent and Jumps are where a stepper and a knight may give check.
	Adjacent, Jumps Set
	// Ahead is the attacks of a lance of the king's own on an empty board.
	Ahead Set
	// Checking has every square where an enemy stepper can be one move from giving check.
	Checking Set
	// Front is where an enemy pawn gives check.
	Front Set
}

// What an enemy does to a king's window depends only on its piece and on how many
// files and ranks apart the two are. [Tables.Threats] has an entry for each such
// case: a grid with the king in the middle, and in each cell all the pieces.
const (
	// pieceValues is the room for the pieces of both colours.
	pieceValues = 32
	// threatRadius is the furthest that two files or two ranks are apart.
	threatRadius = 8
	// threatSide is the cells along one side of the grid.
	threatSide = 2*threatRadius + 1
	// ThreatCentre is the index of the middle cell.
	ThreatCentre = pieceValues * (threatSide*threatRadius + threatRadius)
)

// Threat is what an enemy piece, so many files and ranks from a king, does to its window.
type Threat struct {
	// Steps is the bits that it attacks whatever else is on the board.
	Steps uint16
	// Rays is 0 unless it slides through the window. It is then where its part of
	// [Tables.RayAttacks] starts, which says how far it gets past the pieces in there.
	Rays uint16
	// Approach locates the square where its ray enters the window: that square's
	// number less the piece's own, plus ApproachBias. With a piece between the two,
	// it attacks nothing there.
	Approach uint16
	// Aligned is not zero if it slides towards the king itself.
	Aligned uint16
}

// ApproachBias keeps [Threat.Approach] positive.
const ApproachBias = 128

// Outside is the squares that the ray of the piece on sq passes before the window:
// those between sq and the square that Approach locates.
func (t *Threat) Outside(sq uint) Set {
	return T.Between[BetweenPad-ApproachBias+SelfStride*int(sq)+int(t.Approach)]
}

// RayAttacks is the bits of the window that the piece attacks by sliding, if nothing
// in [Threat.Outside] stops it. occupied is the bits of the window that hold a piece.
func (t *Threat) RayAttacks(occupied uint64) uint64 {
	return uint64(T.RayAttacks[uint64(t.Rays)+occupied])
}

// bundles is the number of different bundles of rays through a window, with room to spare.
const bundles = 48

func fillKings() {
	for c := range shogi.Color(2) {
		for sq := range 81 {
			king := place(sq)
			v := &T.Kings[c][sq+1]
			v.Step = T.Steps[0][shogi.NewPiece(c, shogi.King)][sq]
			v.Half, v.Square = uint32(sq/HalfSplit*setBytes/2), uint32(sq)
			v.Origin = ThreatCentre - T.Coord[sq]
			v.Front = king.plus(vector{0, forward(c)}).set()
			v.PinningBishops, v.PinningRooks = slideLines(sq)
			v.Ahead = ahead(c, sq)
			v.PinningLances = v.Ahead
			v.Adjacent, v.Jumps = T.StepAttacks[sq+1][shogi.King], T.StepAttacks[sq+1][shogi.NewPiece(c, shogi.Knight)]
			window := v.Adjacent.Or(T.Square[sq])
			for w := window.Walk(); w.More(); w = w.Next() {
				at := int(w.Square())
				diagonals, straights := slideLines(at)
				v.Near = v.Near.Or(T.StepAttacks[at+1][shogi.King])
				v.Knights = v.Knights.Or(T.StepAttacks[at+1][shogi.NewPiece(c, shogi.Knight)])
				v.Lances = v.Lances.Or(ahead(c, at))
				v.Bishops = v.Bishops.Or(diagonals)
				v.Rooks = v.Rooks.Or(straights)
			}
			// A step and a check are two squares at most, and two knight's jumps four ranks.
			for file := -2; file <= 2; file++ {
				for rank := -2; rank <= 4; rank++ {
					v.Checking.Flip(king.plus(vector{file, rank * forward(c)}).set())
				}
			}
			for _, s := range []*Set{&v.Near, &v.Knights, &v.Lances, &v.Bishops, &v.Rooks, &v.PinningLances, &v.PinningBishops, &v.PinningRooks, &v.Adjacent, &v.Jumps} {
				s.Hi &= HiOwn
				s.Lo &= LoOwn
			}
		}
	}
}

// slideLines is a bishop's and a rook's attacks on an empty board.
func slideLines(sq int) (diagonals, straights Set) {
	lines := &T.LineSquares[sq]
	return lines[FallingLine].Xor(lines[RisingLine]), lines[FileLine].Xor(lines[RankLine])
}

// ahead is the attacks of c's lance on an empty board.
func ahead(c shogi.Color, sq int) Set {
	return T.LineSquares[sq][FileLine].And(T.Span[SpanOfRanks][T.Lines[c][LanceLine][sq].Plain|T.Lines[c][LanceLine][sq].Promoting])
}

// A bundle is the one or two rays of a slider that cross a window, each as the
// bits that it passes, in that order. Threats with equal bundles share their part of [Tables.RayAttacks].
type bundle [2][3]uint16

func fillThreats() {
	starts := map[bundle]uint16{{}: 0}
	for i := range T.Threats {
		piece, cell := i%pieceValues, i/pieceValues
		at := vector{cell/threatSide - threatRadius, cell%threatSide - threatRadius}
		threat := &T.Threats[i]
		threat.Approach = ApproachBias
		for _, step := range steps[piece] {
			threat.Steps |= at.plus(step).windowBit()
		}
		if at.distance() == 0 || slides[piece] == nil {
			continue
		}
		rays := threat.cast(at, slides[piece])
		if _, known := starts[rays]; !known {
			starts[rays] = uint16(RowPatterns * len(starts))
			rays.fillAttacks(T.RayAttacks[starts[rays]:][:RowPatterns])
		}
		threat.Rays = starts[rays]
	}
}

// cast follows the rays of a slider that stands at a vector from the king. A ray
// that meets the window in one square, next to the slider, cannot be blocked and
// so goes into Steps. At most two others cross the window, and only one if the
// slider is not next to it. So one Approach is enough.
func (t *Threat) cast(at vector, directions []vector) (rays bundle) {
	n := 0
	for _, dir := range directions {
		var ray [3]uint16
		length, approach := 0, 0
		for v, way := at.plus(dir), 1; way <= 9; v, way = v.plus(dir), way+1 {
			if bit := v.windowBit(); bit != 0 {
				if length == 0 {
					approach = way
				}
				if bit == Centre {
					t.Aligned = 1
				}
				ray[length] = bit
				length++
			}
		}
		if length == 1 && approach == 1 {
			t.Steps |= ray[0]
		} else if length > 0 {
			t.Approach = uint16(ApproachBias + approach*dir.square())
			rays[n] = ray
			n++
		}
	}
	return rays
}

// fillAttacks gives each occupancy of the window the bits that the rays attack.
func (rays bundle) fillAttacks(attacks []uint16) {
	for occupied := range attacks {
		for _, ray := range rays {
			for _, bit := range ray {
				attacks[occupied] |= bit
				if uint16(occupied)&bit != 0 {
					break
				}
			}
		}
	}
}
