package mate

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// traits describes a position or a move, by one index into the weights from each of seven groups.
type traits [7]uint16

// Where each group of traits starts. A group tells apart every combination of a few
// small numbers, which its comment lists. Its size is the product of their ranges,
// which stands on the next line.
const (
	// The groups of a position.
	kingPlace   = 0                    // the king's distance from the side edge, and from its back rank
	handPieces  = kingPlace + 4*9      // in hand: golds, silvers, bishops and rooks, lances and knights
	bigPieces   = handPieces + 3*3*3*3 // pawns in hand, rooks, rooks near the king, bishops on the board
	piecesNear  = bigPieces + 3*3*3*3  // the attacker's and the defender's pieces near the king
	kingSquares = piecesNear + 6*6     // the free and the attacked squares around the king
	material    = kingSquares + 6*6    // the attacker's pieces in hand, and near the king
	moveCount   = material + 6*5       // the number of moves to choose from

	// Those of a move. Checks and defences share the indices, but not the weights.
	moveGroups   = moveCount + 12
	historyScore = moveGroups                                 // its two entries in the moveHistory
	exits        = historyScore + historyStates*historyStates // the king's free squares ahead of it, and elsewhere

	checkAnswers = exits + 4*4            // free squares, pieces that can take, whether the king can, the kind of check
	checkPiece   = checkAnswers + 5*3*2*4 // the piece, whether it is dropped, its risk
	checkCapture = checkPiece + 16*2*3    // what it takes, whether it promotes, whether it can be taken
	checkPlace   = checkCapture + 8*2*2   // the piece, and where it lands beside the king
	checkSupply  = checkPlace + 16*8      // free squares, pieces left in hand, whether it can be taken, pieces near

	defenceCapture = checkAnswers          // the kind of defence, and what it takes
	defencePiece   = defenceCapture + 6*16 // the kind, whether the piece is attacked, the piece
	defenceRoom    = defencePiece + 6*2*16 // the kind, and free squares
	dropSquares    = defenceRoom + 6*6     // empty attacked squares, the types in hand, free squares
	weakSquares    = dropSquares + 4*8*4   // squares attacked twice, attacked defenders, free squares

	allTraits = max(checkSupply+4*4*2*4, weakSquares+4*4*3)
)

// surroundings is what the attacker does around the defender's king. Each uint64
// is a window: a bit for each square of the 3x3 block around that king.
type surroundings struct {
	view     *board.KingView
	defender shogi.Color
	// passable is where the defender has no piece.
	passable uint64
	// occupied is where either side has one.
	occupied uint64
	// attacked and attackedTwice are what one and two of the attacker's pieces reach.
	attacked, attackedTwice uint64
	// near is the number of the attacker's pieces within two squares of the king.
	near int
	// guarded and guardedTwice are the same for the defender's pieces, the king aside,
	// over the whole board. Only checks need them.
	guarded, guardedTwice board.Set
}

// The squares of a window that lie before a king, and so lead out of its camp.
var ahead = [2]uint64{shogi.Black: 0o111, shogi.White: 0o444}

// capped is the number of squares in a window, but at most limit.
func capped(window uint64, limit int) int { return min(int(windowCounts[window&511]), limit) }

var windowCounts = func() (counts [512]uint8) {
	for window := range counts {
		counts[window] = uint8(bits.OnesCount(uint(window)))
	}
	return counts
}()

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// look fills in r, but for the guards, from b, on which the attacker is to move.
func (r *surroundings) look(b *board.Board) {
	them, occupied := b.Turn&1^1, b.Occupied()
	view := b.View(them)
	window := view.Window(occupied)
	var once, twice uint64
	for w := b.Near(them).Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		threat := view.Threat(b.Squares[sq&127], sq)
		attacks := uint64(threat.Steps | board.T.RayAttacks[uint64(threat.Rays)+window])
		if threat.Outside(sq).And(occupied).Any() {
			attacks = 0
		}
		once, twice = once|attacks, twice|once&attacks
	}
	r.view, r.defender, r.passable, r.occupied = view, them, view.Window(b.Of(them, board.Side).Not()), window
	r.attacked, r.attackedTwice, r.near = once, twice, r.countNear(b.Of(them^1, board.Side))
}

func (r *surroundings) countNear(s board.Set) int {
	near := s.And(r.view.Near)
	return bits.OnesCount64(near.Lo) + bits.OnesCount64(near.Hi)
}

// findGuards counts the defender's bishops and rooks anywhere, and the steps of its pieces near the king.
func (r *surroundings) findGuards(b *board.Board) {
	var once, twice board.Set
	c, occupied := r.defender, b.Occupied()
	for w := b.Of(c, board.Side).AndNot(b.Of(c, shogi.King)).And(r.view.Checking).Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		attacks := board.T.StepAttacks[sq+1][b.Squares[sq&127]&31]
		once, twice = once.Or(attacks), twice.Or(once.And(attacks))
	}
	for w := b.Of(c, shogi.Bishop).Or(b.Of(c, shogi.Horse)).Walk(); w.More(); w = w.Next() {
		attacks := board.BishopAttacks(w.Square(), occupied)
		once, twice = once.Or(attacks), twice.Or(once.And(attacks))
	}
	for w := b.Of(c, shogi.Rook).Or(b.Of(c, shogi.Dragon)).Walk(); w.More(); w = w.Next() {
		attacks := board.RookAttacks(w.Square(), occupied)
		once, twice = once.Or(attacks), twice.Or(once.And(attacks))
	}
	r.guarded, r.guardedTwice = once, twice
}

// attacks is what the attacker's piece on sq does to the window, as if nothing stood in its way outside it.
func (r *surroundings) attacks(piece shogi.Piece, sq uint) uint64 {
	threat := r.view.Threat(piece, sq)
	return uint64(threat.Steps | board.T.RayAttacks[uint64(threat.Rays)+r.occupied])
}

// kingPlaces numbers a king's squares by their distances from the side edge and from its own back rank.
var kingPlaces = func() (places [2][128]uint8) {
	for sq := range shogi.NumSquares {
		side := min(sq/9, 8-sq/9, 3)
		places[shogi.Black][sq], places[shogi.White][sq] = uint8(side*9+8-sq%9), uint8(side*9+sq%9)
	}
	return places
}()

// describe gives the traits of the board that r has looked at. moves is the number of moves
// that are being chosen from.
func (r *surroundings) describe(b *board.Board, moves int, t *traits) {
	us := r.defender&1 ^ 1
	hand := b.Hands[us]
	pieces := min(hand.Held(shogi.Gold), 2)*3 + min(hand.Held(shogi.Silver), 2)
	pieces = pieces*3 + min(hand.Held(shogi.Bishop)+hand.Held(shogi.Rook), 2)
	pieces = pieces*3 + min(hand.Held(shogi.Lance)+hand.Held(shogi.Knight), 2)
	rooks := b.Of(us, shogi.Rook).Or(b.Of(us, shogi.Dragon))
	bishops := b.Of(us, shogi.Bishop).Or(b.Of(us, shogi.Horse))
	big := min(hand.Held(shogi.Pawn), 2)*3 + min(hand.Held(shogi.Rook)+rooks.Count(), 2)
	big = (big*3+min(r.countNear(rooks), 2))*3 + min(bishops.Count(), 2)

	t[0] = kingPlace + uint16(kingPlaces[us^1][r.view.Square&127])
	t[1] = handPieces + uint16(pieces)
	t[2] = bigPieces + uint16(big)
	t[3] = piecesNear + uint16(min(r.near, 5)*6+min(r.countNear(b.Of(us^1, board.Side))>>1, 5))
	t[4] = kingSquares + uint16(capped(r.passable&^r.attacked, 5)*6+capped(r.attacked, 5))
	t[5] = material + uint16(min(countBeyondPawns(hand), 5)*5+min(r.near, 4))
	t[6] = moveCount + uint16(min(moves, 4+moves/4, 11))
}

// exitsTrait is of the squares of the window that the king can go to.
func (r *surroundings) exitsTrait(free uint64) uint16 {
	forward := ahead[r.defender&1]
	return exits + uint16(capped(free&forward, 3)*4+capped(free&^forward, 3))
}

// sides numbers the squares of a window from 1, by the defender's colour, so that
// mirror images share a number. It is indexed by the square's bit.
var sides = func() (sides [2][512]uint8) {
	for i := range 9 {
		beside := bit(i/3 != 1) * 3
		sides[shogi.Black][1<<i], sides[shogi.White][1<<i] = uint8(1+beside+2-i%3), uint8(1+beside+i%3)
	}
	return sides
}()

// describeCheck gives the traits of the check m on the board that r has looked at.
func (r *surroundings) describeCheck(b *board.Board, m shogi.Move, score int, t *traits) {
	from, to, piece := uint(m>>board.FromShift&127), uint(m&127), b.Moved(m)
	attacked, covered, captured := r.attacked, r.attacks(piece, to), b.Squares[to]
	if !m.IsDrop() {
		attacked = attacked&^r.attacks(b.Squares[from], from) | r.attackedTwice
	}
	destination := board.T.Square[to]
	beside := r.view.Window(destination)
	free := r.passable &^ (attacked | covered | beside)
	takers := bit(r.guarded.And(destination).Any()) + bit(r.guardedTwice.And(destination).Any())
	kingTakes, offered := bit(beside&^attacked != 0), bit(takers != 0 || beside&^attacked != 0)
	risk := offered << bit(beside&attacked == 0) // safe, protected, or given away
	// Beside the king, by a knight, from afar, or by discovery.
	manner := max(bit(beside == 0)<<bit(piece&15 != shogi.Piece(shogi.Knight)), 3*bit(covered&board.Centre == 0))
	supply := min(countBeyondPawns(b.Hands[b.Turn&1]+handChange(b, m)), 3)

	t[0] = historyScore + uint16(score)
	t[1] = r.exitsTrait(free)
	t[2] = checkAnswers + uint16(((capped(free, 4)*3+takers)*2+kingTakes)*4+manner)
	t[3] = checkPiece + uint16((int(piece&15)*2+bit(m.IsDrop()))*3+risk)
	t[4] = checkCapture + uint16((int(captured&7)*2+bit(m.IsPromotion()))*2+offered)
	t[5] = checkPlace + uint16(piece&15)*8 + uint16(sides[r.defender&1][beside&511])
	t[6] = checkSupply + uint16(((capped(free, 3)*4+supply)*2+offered)*4+min(r.near, 3))
}

// describeDefence gives the traits of the defence m, which has just been made on the board that r has looked at.
func (r *surroundings) describeDefence(b *board.Board, m shogi.Move, captured shogi.Piece, score int, t *traits) {
	to, hand := uint(m&127), b.Hands[b.Turn&1]
	beside := r.view.Window(board.T.Square[to])
	// A block or a capture by a piece, the same by the king, or a drop beside the king or further off.
	manner := 2*bit(to == uint(r.view.Square)) + bit(captured != shogi.NoPiece)
	if m.IsDrop() {
		manner = 4 + bit(beside == 0)
	}
	free := r.passable &^ r.attacked
	types := bit(hand&board.HandMask[shogi.Gold] != 0)*4 + bit(hand&board.HandMask[shogi.Silver] != 0)*2 +
		bit(hand&(board.HandMask[shogi.Bishop]|board.HandMask[shogi.Rook]) != 0)

	t[0] = historyScore + uint16(score)
	t[1] = r.exitsTrait(free)
	t[2] = defenceCapture + uint16(manner*16+int(captured&15))
	t[3] = defencePiece + uint16((manner*2+bit(beside&r.attacked != 0))*16+int(b.Squares[to]&15))
	t[4] = defenceRoom + uint16(manner*6+capped(free, 5))
	t[5] = dropSquares + uint16((capped(r.attacked&^r.occupied, 3)*8+types)*4+capped(free, 3))
	t[6] = weakSquares + uint16((capped(r.attackedTwice, 3)*4+capped(r.attacked&^r.passable, 3))*3+capped(free, 2))
}
