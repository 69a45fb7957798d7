package mate

import (
	"math"
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
)

const ( //tune
	useInsist   = 1
	slack       = 6
	patience    = 4
	useBounds   = 1
	pnShare     = 8
	dnShare     = 8
	pnEach      = 8
	dnEach      = 8
	waitingCost = 8
)

// A node that has not been searched starts with costs that are guessed from its
// move, as in df-pn+. Each feature of the move multiplies them by its weights.

// unit is the cost of a node of which nothing is known.
const unit = 16

// weight is a factor for the proof number and one for the disproof number, as
// exponents: eight double a cost.
type weight struct{ proof, disproof int32 }

func (w weight) plus(other weight) weight {
	return weight{w.proof + other.proof, w.disproof + other.disproof}
}

// maxExponent keeps a guess between a sixteenth of a unit and 16 units.
const maxExponent = 32

var powers = func() (table [2*maxExponent + 1]uint32) {
	for i := range table {
		table[i] = uint32(math.Round(unit * math.Exp2(float64(i-maxExponent)/8)))
	}
	return table
}()

func (w weight) costs() (proof, disproof uint32) {
	return powers[min(max(w.proof+maxExponent, 0), 2*maxExponent)], powers[min(max(w.disproof+maxExponent, 0), 2*maxExponent)]
}

// class groups the types of piece by their use in a mate.
var class = [16]uint8{
	shogi.Pawn: 0, shogi.Lance: 1, shogi.Knight: 1, shogi.Silver: 2, shogi.Gold: 2, shogi.King: 2,
	shogi.ProPawn: 2, shogi.ProLance: 2, shogi.ProKnight: 2, shogi.ProSilver: 2,
	shogi.Bishop: 3, shogi.Rook: 3, shogi.Horse: 3, shogi.Dragon: 3,
}

// checkWeights is for the node after a check.
var checkWeights = struct {
	escapes                      [5]weight // by the squares that the king can go to, the checker's aside
	takers                       [6]weight // by the other pieces that can take, up to 2, plus 3 if the king can
	offered                      [4]weight // by the class of a checker that can be taken
	captured                     [4]weight // by class
	dropped                      [4]weight // by class
	inHand                       [5]weight // by the pieces other than pawns that the attacker holds
	distant, promotes, discovers weight
}{
	escapes: [5]weight{{0, 0}, {4, 0}, {8, 0}, {10, 0}, {12, 0}},
	takers:  [6]weight{{0, 0}, {4, 0}, {8, 0}, {4, 0}, {8, 0}, {10, 0}},
}

// defenceWeights is for the node after a defence.
var defenceWeights = struct {
	room                                       [6]weight // after a king's move, by its new neighbours that are not blocked or attacked
	captured                                   [4]weight // by class
	inHand                                     [5]weight
	kingTakes, takes, blocks, drops, dropsAfar weight
}{
	kingTakes: weight{8, 0}, takes: weight{8, 0}, blocks: weight{0, 8}, drops: weight{0, 8}, dropsAfar: weight{0, 8},
}

// surroundings is what a frame knows of the squares around the defender's king.
// The words are windows: a bit for each square of the 3x3 block around it.
type surroundings struct {
	surveyed bool
	view     *board.KingView
	// common is the weights that all the frame's children share.
	common weight
	// passable is where the defender has no piece, and occupied where either side has one.
	passable, occupied uint64
	// attacked and attackedTwice are by the attacker.
	attacked, attackedTwice uint64
	// guarded and guardedTwice are by the defender's pieces, the king aside.
	guarded, guardedTwice board.Set
	// threatened is what the attacker's pieces near the king attack.
	threatened board.Set
}

// attacks is what the attacker's piece on sq does to the window, as if nothing stood in its way outside it.
func (r *surroundings) attacks(piece shogi.Piece, sq uint) uint64 {
	threat := r.view.Threat(piece, sq)
	return uint64(threat.Steps | board.T.Shade[uint64(threat.Shade)+r.occupied])
}

func (r *surroundings) surveyForChecks(b *board.Board) {
	us, them, occupied := b.Turn&1, b.Turn&1^1, b.Occupied()
	view := b.View(them)
	r.surveyed, r.view, r.common = true, view, checkWeights.inHand[min(countBeyondPawns(b.Hands[us]), 4)]
	r.passable, r.occupied = view.Window(b.Of(them, board.Side).Not()), view.Window(occupied)
	var once, twice uint64
	for w := b.Near(them).Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		threat := view.Threat(b.Squares[sq&127], sq)
		attacks := uint64(threat.Steps)
		if threat.Shade != 0 && !threat.Outside(sq).And(occupied).Any() {
			attacks |= uint64(board.T.Shade[uint64(threat.Shade)+r.occupied])
		}
		once, twice = once|attacks, twice|once&attacks
	}
	r.attacked, r.attackedTwice = once, twice
	r.guarded, r.guardedTwice = reach(b, them, view, occupied)
}

// reach is the squares that one and two of c's pieces attack. It takes bishops
// and rooks anywhere, and of the rest those near the view's king, but no king.
func reach(b *board.Board, c shogi.Color, view *board.KingView, occupied board.Set) (once, twice board.Set) {
	bishops, rooks := b.Of(c, shogi.Bishop).Or(b.Of(c, shogi.Horse)), b.Of(c, shogi.Rook).Or(b.Of(c, shogi.Dragon))
	for w := b.Of(c, board.Side).AndNot(b.Of(c, shogi.King)).And(view.Checking).Walk(); w.More(); w = w.Next() {
		sq := w.Square()
		attacks := board.T.StepAttacks[sq+1][b.Squares[sq&127]&31]
		once, twice = once.Or(attacks), twice.Or(once.And(attacks))
	}
	for w := bishops.Walk(); w.More(); w = w.Next() {
		attacks := board.BishopAttacks(w.Square(), occupied)
		once, twice = once.Or(attacks), twice.Or(once.And(attacks))
	}
	for w := rooks.Walk(); w.More(); w = w.Next() {
		attacks := board.RookAttacks(w.Square(), occupied)
		once, twice = once.Or(attacks), twice.Or(once.And(attacks))
	}
	return once, twice
}

// weighCheck is the weights of the check m.
func (r *surroundings) weighCheck(b *board.Board, m shogi.Move) weight {
	if !r.surveyed {
		r.surveyForChecks(b)
	}
	t, w := &checkWeights, r.common
	from, to, piece := uint(m>>board.FromShift&127), uint(m&127), b.Moved(m)
	attacked, covered := r.attacked, r.attacks(piece, to)
	if m.IsDrop() {
		w = w.plus(t.dropped[class[piece&15]&3])
	} else {
		attacked = attacked&^r.attacks(b.Squares[from], from) | r.attackedTwice
		if captured := b.Squares[to]; captured != shogi.NoPiece {
			w = w.plus(t.captured[class[captured&7]&3])
		}
		if m.IsPromotion() {
			w = w.plus(t.promotes)
		}
	}
	destination := board.T.Square[to]
	beside := r.view.Window(destination)
	w = w.plus(t.escapes[min(bits.OnesCount64(r.passable&^(attacked|covered|beside)), 4)])
	if covered&board.Centre == 0 {
		return w.plus(t.discovers)
	}
	takers := 0
	if r.guarded.And(destination).Any() {
		takers++
	}
	if r.guardedTwice.And(destination).Any() {
		takers++
	}
	if beside&^attacked != 0 {
		takers += 3
	}
	if takers != 0 {
		w = w.plus(t.offered[class[piece&15]&3])
	}
	if beside == 0 && piece.Type() != shogi.Knight {
		w = w.plus(t.distant)
	}
	return w.plus(t.takers[takers])
}

// weighDefence is the weights of the defence m.
func (r *surroundings) weighDefence(b *board.Board, m shogi.Move) weight {
	us, to := b.Turn&1, uint(m&127)
	t := &defenceWeights
	w := t.inHand[min(countBeyondPawns(b.Hands[us^1]), 4)]
	captured := b.Squares[to]
	if captured != shogi.NoPiece {
		w = w.plus(t.captured[class[captured&15]&3])
	}
	switch {
	case m.IsDrop() && board.T.StepAttacks[to+1][shogi.King].And(b.Of(us, shogi.King)).Any():
		return w.plus(t.drops)
	case m.IsDrop():
		return w.plus(t.dropsAfar)
	case m.From() != b.King(us) && captured != shogi.NoPiece:
		return w.plus(t.takes)
	case m.From() != b.King(us):
		return w.plus(t.blocks)
	case captured != shogi.NoPiece:
		w = w.plus(t.kingTakes)
	}
	if !r.surveyed {
		r.surveyed = true
		r.threatened, _ = reach(b, us^1, b.View(us), b.Occupied())
	}
	room := board.T.StepAttacks[to+1][shogi.King].AndNot(b.Of(us, board.Side).Or(r.threatened))
	return w.plus(t.room[min(room.Count(), 5)])
}
