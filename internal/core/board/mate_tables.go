package board

import (
	"slices"

	"github.com/idaten-go/shogi"
)

// Windows holds seven copies of the 3×3 window around the enemy king, side by side
// in one word: one for attacks, and one for each kind of piece that might mate. A
// set bit in the gold's copy stands for a gold that lands on that square. So one
// AND rules out the checks of every kind at once.
type Windows uint64

// The copies. Multiplying a window's nine bits by one moves them into that copy. Where a
// comment names two pieces, a drop is of the first. A move on the board counts as the
// second, which attacks all that the first does.
const (
	ByAny     Windows = 1 << (RowBits * iota) // attacked by any piece
	ByLance                                   // a lance
	BySilver                                  // a silver
	ByGold                                    // a gold, or what promotes to move like one
	ByBishop                                  // a bishop, or a horse
	ByRook                                    // a rook, or a dragon
	ByDistant                                 // a slider further off, which checks through this square

	// ByAdjacent copies a window for each kind that checks from next to the king.
	ByAdjacent = ByLance | BySilver | ByGold | ByBishop | ByRook

	// A knight checks from outside the window, so its two squares borrow spare bits:
	// the one on the lower file and the one on the higher.
	lowKnight  = Centre * ByDistant
	highKnight = Windows(1) << 63

	// KnightChecks is both of those.
	KnightChecks = lowKnight | highKnight
	// DistantChecks is every line to the king.
	DistantChecks = (WholeWindow - Centre) * ByDistant
)

// WholeWindow is all nine bits of a window.
const WholeWindow = 1<<RowBits - 1

// WindowCorner is the king's square less that of its window's bit 0: a file and a rank.
const WindowCorner = 9 + 1

// squares is the window's squares on which some kind of [ByAdjacent] is set. It ORs
// those five copies together.
func (w Windows) squares() uint64 {
	w = w / ByLance & (ByDistant/ByLance - 1)
	w |= w>>(2*RowBits) | w>>(4*RowBits)
	return uint64(w|w>>RowBits) & WholeWindow
}

// windowOf is, by type, the copy for a piece that checks from next to the king.
var windowOf = [16]Windows{
	shogi.Pawn: ByGold, shogi.Lance: ByLance, shogi.Silver: BySilver, shogi.Gold: ByGold,
	shogi.ProPawn: ByGold, shogi.ProLance: ByGold, shogi.ProKnight: ByGold, shogi.ProSilver: ByGold,
	shogi.Bishop: ByBishop, shogi.Horse: ByBishop, shogi.Rook: ByRook, shogi.Dragon: ByRook,
}

// landsAs is the copies that a piece's attacks go into: the one for any piece, and
// those for what it is after a move, promoted or not.
func landsAs(t shogi.PieceType) Windows { return ByAny | windowOf[t] | windowOf[t.Promote()] }

// MateTables is what the mate in one looks up. A colour in an index is the attacker's.
// A table of 64 takes any bit of a word as its index. docs/architecture.md has an example.
type MateTables struct {
	// Areas is the 64 squares around a king, by the defender's [Board.Kings] and by colour.
	Areas [82][2]Area
	// Covering is indexed by the window's squares to which the king can escape, and by colour.
	Covering [WholeWindow + 1][2]Covering
	// Steps is where in the window an attacker can step or jump to, in the copies of
	// [landsAs]. It is indexed by the attacker's piece, and by its bit in the [Area].
	Steps [pieceValues][64]Windows
	// Guards is the checks that a defender answers with a step or a jump: it takes the
	// checker, or blocks its line. It is indexed like Steps.
	Guards [pieceValues][64]Windows
	// Slides is what our sliders do to the window. It is laid out like [Tables.Threats],
	// but a cell has only the four sliders of SlideKinds.
	Slides [threatSide * threatSide * slideKinds]Slide
	// Held is, by a hand's [HeldTypes], the checks by those types, and all the distant ones.
	Held [64]Windows
	// Drops is, for each bit of a [Windows], the drop of that kind, with its square still to be added.
	Drops [64]shogi.Move
	// Blocking is, by the defender's [HeldTypes], how freely it can interpose: an index of [Area.Far].
	Blocking [64]uint8
	// SlideKinds is, for each slider, its place among a cell's Slides, in bytes.
	SlideKinds [64]uint8
	// Offsets is, for each bit of a window, its square less that of bit 0.
	Offsets [64]uint8
	// Promotion is [Promoted] for a piece that can promote, and otherwise 0.
	Promotion [64]shogi.Piece
	// Zone is Promoted for a square of a colour's promotion zone, and otherwise 0.
	Zone [2][128]shogi.Piece
}

// Covering is the checks whose piece attacks, or stands on, all of the king's escapes.
// Drops also has the distant checks, be the slider dropped or moved.
type Covering struct{ Drops, Moves Windows }

// Slide is what a slider, so many files and ranks from the king, does to its window.
type Slide struct {
	// Path is the area's squares that its ray crosses before the window.
	Path uint64
	// Line is the area's squares between it and the king, if it points at the king.
	Line uint64
	// LandsAs is the factor that puts its attacks into their copies.
	LandsAs Windows
	// Steps and Rays are those of its [Threat].
	Steps, Rays uint32
}

const (
	slideKinds = 4  // Black's lance, White's lance, a bishop and a rook
	slideBytes = 32 // the size of a Slide
	// SlideCells is how many times as many entries a cell has in [Tables.Threats] as in Slides.
	SlideCells = pieceValues / slideKinds
)

// HeldTypes has a bit for each type in h but the pawn. The addition leaves a bit for
// each of the six, and the multiplication brings them together in the top six of 64.
func HeldTypes(h shogi.Hand) uint { return uint(uint64((h+HandCarry)&HandTypes) * HeldMagic >> 58) }

// HeldMagic adds four copies of bits that are four apart, each copy five further up.
const HeldMagic = (1 + 1<<5 + 1<<10 + 1<<15) << 32

// Interposers masks the counts in a hand of the pieces that can be dropped on any empty
// square. A hexadecimal digit is a count: from the left gold, rook, bishop and silver.
const Interposers = 0x73370000

// Uncovered is what the piece attacks in the window if nothing is in its way.
func (t *Threat) Uncovered() uint64 { return uint64(t.Steps) | t.RayAttacks(0) }

// threatAt is the threat of a piece that stands at a vector from the king.
func threatAt(at vector, piece shogi.Piece) *Threat {
	return &T.Threats[ThreatCentre+pieceValues*(threatSide*at.file+at.rank)+int(piece)]
}

func fillMates() {
	m := &T.Search.Mates
	for c := range shogi.Color(2) {
		for t := shogi.Pawn; t <= shogi.Dragon; t++ {
			if t.CanPromote() {
				m.Promotion[shogi.NewPiece(c, t)] = Promoted
			}
			m.fillSteps(shogi.NewPiece(c, t))
		}
		for sq := range shogi.NumSquares {
			if IsFar(c, ZoneRanks, sq%9) {
				m.Zone[c][sq] = Promoted
			}
			m.Areas[sq+1][c].fill(c, sq)
		}
		m.fillCovering(c)
		m.fillSlides(shogi.NewPiece(c, shogi.Lance), int(c))
		m.fillSlides(shogi.NewPiece(c, shogi.Bishop), 2)
		m.fillSlides(shogi.NewPiece(c, shogi.Rook), 3)
	}
	m.fillHands()
	for i, t := range []shogi.PieceType{1: shogi.Lance, shogi.Silver, shogi.Gold, shogi.Bishop, shogi.Rook} {
		for bit := range RowBits {
			m.Drops[RowBits*i+bit], m.Offsets[bit] = drop(t, 0), uint8(bit/3*9+bit%3)
		}
	}
}

func (m *MateTables) fillHands() {
	for types := range len(m.Held) {
		var hand shogi.Hand
		held := DistantChecks // a slider on the board may give those
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			if types>>(t-shogi.Lance)&1 != 0 {
				hand += HandUnit[t]
				held |= windowOf[t] * WholeWindow
			}
		}
		i := HeldTypes(hand)
		if hand.Held(shogi.Knight) != 0 {
			held, m.Blocking[i] = held|KnightChecks, blocksWithKnight
		}
		if hand.Held(shogi.Lance) != 0 {
			m.Blocking[i] = blocksWithLance
		}
		if hand&Interposers != 0 {
			m.Blocking[i] = blocksAnywhere
		}
		m.Held[i] = held
	}
}

func (m *MateTables) fillCovering(c shogi.Color) {
	m.Covering[0][c] = Covering{KnightChecks, KnightChecks} // a knight attacks only the king
	for bit := range RowBits {
		// enter adds the check of a piece at a vector from the king to every set of
		// escapes that it covers.
		enter := func(t shogi.PieceType, at vector, as Covering) {
			covered := threatAt(at, shogi.NewPiece(c, t)).Uncovered()
			if covered&Centre == 0 {
				return
			}
			covered |= uint64(at.windowBit())
			for escapes := range uint64(len(m.Covering)) {
				if escapes&^covered == 0 {
					m.Covering[escapes][c].Drops |= as.Drops << bit
					m.Covering[escapes][c].Moves |= as.Moves << bit
				}
			}
		}
		at := vector{bit/3 - 1, bit%3 - 1}
		for t := shogi.Lance; t <= shogi.Gold; t++ {
			enter(t, at, Covering{windowOf[t], windowOf[t]})
		}
		for _, t := range []shogi.PieceType{shogi.Horse, shogi.Dragon} {
			enter(t, at, Covering{Moves: windowOf[t]})
			// From two squares off, a slider attacks all that it does from further.
			enter(t, at.plus(at), Covering{Drops: ByDistant})
		}
	}
}

// knightCheck is the bit for c's knight at a vector from the king, if it checks there.
func knightCheck(c shogi.Color, at vector) Windows {
	switch at {
	case vector{-1, -2 * forward(c)}:
		return lowKnight
	case vector{1, -2 * forward(c)}:
		return highKnight
	}
	return 0
}

// fillSteps enters what a piece does as an attacker, and as a defender.
func (m *MateTables) fillSteps(piece shogi.Piece) {
	c, t := piece.Color(), piece.Type()
	for at := range nearKing(c, jumpRanks) {
		for _, step := range steps[piece] {
			entry, to := &m.Steps[piece][at.areaIndex()], at.plus(step)
			if *entry |= Windows(to.windowBit()) * landsAs(t); t == shogi.Knight {
				*entry |= knightCheck(c, to)
			}
		}
	}
	for at := range nearKing(c^1, guardRanks) {
		for _, step := range slices.Concat(steps[piece], slides[piece]) {
			entry, to := &m.Guards[piece][at.areaIndex()], at.plus(step)
			bit := Windows(to.windowBit() &^ Centre)
			*entry |= bit*ByAdjacent | knightCheck(c^1, to)
			if at != to.plus(to) { // a defender on the line itself may be what the checker captures
				*entry |= bit * ByDistant
			}
		}
	}
}

func (m *MateTables) fillSlides(piece shogi.Piece, kind int) {
	m.SlideKinds[piece], m.SlideKinds[piece|Promoted] = uint8(kind*slideBytes), uint8(kind*slideBytes)
	for cell := range threatSide * threatSide {
		at := vector{cell/threatSide - threatRadius, cell%threatSide - threatRadius}
		threat, slide := threatAt(at, piece), &m.Slides[slideKinds*cell+kind]
		*slide = Slide{LandsAs: landsAs(piece.Type()), Steps: uint32(threat.Steps), Rays: uint32(threat.Rays)}
		for _, step := range slides[piece] {
			var crossed uint64
			for v, entered := at.plus(step), false; v.distance() <= threatRadius; v = v.plus(step) {
				if v.distance() <= 1 && !entered {
					slide.Path, entered = slide.Path|crossed, true
				}
				if v.distance() == 0 {
					slide.Line = crossed
				}
				crossed |= v.areaBit()
			}
		}
	}
}
