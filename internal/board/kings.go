package board

import "github.com/idaten-go/shogi"

// KingView is what matters to a king of one colour on one square. It
// takes 256 bytes, so that a shift finds it.
type KingView struct {
	// Step is the king's moves, and gathers its window from Half, which is
	// 0 or 8: the offset of a word in a [Set].
	Step Step
	Half uint32
	// Square is where the king stands.
	Square uint32
	// Origin is ThreatCentre - Coord[king].
	Origin uint64
	// The sets from Near to Jumps have each square in its own half only.
	// Near is where any enemy may attack the window, and the others are where
	// one class may from further off.
	Near, Knights, Lances, Bishops, Rooks Set
	// The Pinning sets are where each class of enemy is in line with the king.
	PinningLances, PinningBishops, PinningRooks Set
	// Adjacent and Jumps are where a stepper and a knight may give check.
	Adjacent, Jumps Set
	// Ahead is the attacks of a lance of the king's own on an empty board.
	Ahead Set
	// Checking is where an enemy stepper can be one move from giving check.
	Checking Set
	// Front is where an enemy pawn gives check.
	Front Set
}

// ThreatCentre is the king's own place in [Tables.Threats].
const ThreatCentre = 32 * (17*8 + 8)

// Threat is what an enemy piece, at some vector from a king, does to its window.
type Threat struct {
	// Steps is the bits that it attacks whatever else is on the board.
	Steps uint16
	// Shade is the row of [Tables.Shade] for its rays that cross the window.
	Shade uint16
	// Approach is ApproachBias plus the way from the piece to where its ray enters
	// the window. With anything between the two, it attacks nothing there.
	Approach uint16
	// Aligned is not zero if it slides towards the king itself.
	Aligned uint16
}

// ApproachBias keeps [Threat.Approach] positive.
const ApproachBias = 128

// Outside is the squares that the ray of the piece on sq passes before the window.
func (t *Threat) Outside(sq uint) Set {
	return T.Between[BetweenPad-ApproachBias+SelfStride*int(sq)+int(t.Approach)]
}

// shades is the number of different bundles of rays through a window, with room to spare.
const shades = 48

func fillKings() {
	for c := range shogi.Color(2) {
		for sq := range 81 {
			king := place(sq)
			v := &T.Kings[c][sq+1]
			v.Step = T.Steps[0][shogi.NewPiece(c, shogi.King)][sq]
			v.Half, v.Square = uint32(sq/HalfSplit*8), uint32(sq)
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
	return T.LineSquares[sq][FileLine].And(T.Span[1][T.Lines[c][LanceLine][sq].Plain|T.Lines[c][LanceLine][sq].Promoting])
}

// bundle is the window bits along each ray of a slider, in the order passed.
// The first bit of a ray is attacked even when occupied, like any other.
type bundle [2][3]uint16

func fillThreats() {
	rows := map[bundle]uint16{{}: 0}
	for i := range T.Threats {
		piece, at := i%32, vector{i/32/17 - 8, i/32%17 - 8}
		threat := &T.Threats[i]
		threat.Approach = ApproachBias
		for _, step := range steps[piece] {
			threat.Steps |= at.plus(step).windowBit()
		}
		if at.distance() == 0 || slides[piece] == nil {
			continue
		}
		rays := threat.cast(at, slides[piece])
		if _, known := rows[rays]; !known {
			rows[rays] = uint16(512 * len(rows))
			rays.fillShade(T.Shade[rows[rays]:][:512])
		}
		threat.Shade = rows[rays]
	}
}

// cast follows a slider's rays. A ray that only reaches a neighbour of the
// slider is as good as a step; no more than two others cross the window, and
// only one if the slider is not next to it.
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

func (rays bundle) fillShade(row []uint16) {
	for occupied := range row {
		for _, ray := range rays {
			for _, bit := range ray {
				row[occupied] |= bit
				if uint16(occupied)&bit != 0 {
					break
				}
			}
		}
	}
}
