// Package replies counts the last two plies of a perft with few moves made. "We"
// are the mover, and "they" reply.
//
// Most moves change the replies very little. So it counts the replies once, as if
// we passed, and gives each square a weight: the replies that exist only while the
// square is empty. Say that they have 40 replies to a pass and a gold in hand. Every
// empty square then weighs 1, for the gold's drop, and a square that their rook must
// cross to get to three others weighs 4. A quiet move from a square of weight 1 to
// that one has 40 + 1 - 4 replies.
//
// Each file says how one kind of move changes the count, and why that is exact:
//
//	quiet.go        quiet board moves
//	drops.go        all drops of a type at once
//	king.go         what any move does to their king's moves, and to pins
//	captures.go     captures
//	checks.go       checks
//	pawnmate.go     moves that bear on a pawn-drop mate of our king
//	stats.go        promotions and captures among the replies
//	theirchecks.go  checks among the replies
//	theirmates.go   mates among the replies
//
// The few moves that none of them covers are handed back, to be made. rays.go and
// steps.go count their moves after the pass and make the weights, and worstcase.go
// bounds what they can do to our king.
//
// A king's window is the 3x3 squares around it, as nine bits, and an exit is a square
// there that it may step to. A ray is one direction of one slider, and a stepper is a
// piece that does not slide. A piece's twin is the other side's piece of the same type:
// a piece attacks a square from wherever its twin on that square would attack.
//
// Masks such as &127 on a square and &31 on a piece change no value. They spare a
// bounds check.
package replies

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Counter counts their legal replies to the moves of one position. Each thread needs its own.
type Counter struct {
	b                *board.Board
	us, them         shogi.Color
	occupied, theirs board.Set
	// wantsCaptures is set if the captures in a [tally] have to be right.
	wantsCaptures bool

	// unpinned is their moves and drops if we pass, as if nothing were pinned,
	// and without their king's.
	unpinned tally
	// passed is their legal replies to a pass.
	passed tally

	// pawnSquares is where they could drop a pawn if the square were empty.
	pawnSquares board.Set
	// drops is how many types they could drop on each rank.
	drops *dropWeights
	// sliders is their lances, bishops and rooks, promoted or not.
	sliders board.Set
	// These group their pieces by the neighbours that they attack: like a gold, like a
	// pawn, all four diagonal ones and all four orthogonal ones.
	golds, forward, diagonal, orthogonal board.Set
	// marked is the squares on which our drops are counted one by one. See [Counter.mark].
	marked board.Set
	// front is the square in front of our king, if a drop of ours that attacks it
	// could stop a pawn-drop mate and so has to be made. Otherwise it is Nowhere.
	front uint
	// enemyKing is what our pieces do to their king before we move.
	enemyKing enemyKing
	// nearing has, by square, our types that attack their king's window from there.
	// It is their king's entry of [nearingTypes].
	nearing *[128]uint8
	// outcome is the board after the move that [Counter.after] is counting.
	outcome outcome

	// The arrays by square have room for any 7-bit index, and are zero past the board.

	// marks says why a move from or to a square may need more than the weights. It has
	// a bit for each of their rays that reaches the square, or would without one piece
	// of ours, and the four flags from oneByOne to mustMake.
	marks [128]uint32
	// weights is the replies lost by filling an empty square, or gained by emptying
	// one of ours. Under a slider of theirs it is that piece's slides.
	weights [128]tally
	// emptyWeight is the sum of the weights of all empty squares.
	emptyWeight tally
	// rayStarts and rayDirections say, for each bit of a mark, where the ray's
	// slider stands and which way it goes. rays is the number of them.
	rayStarts, rayDirections [32]uint8
	rays                     uint

	// near is room for the quiet moves of pieces that attack their king's window,
	// before the move or after it.
	near [512]shogi.Move
	// others[:putOffs] is the moves that no sum covers, to be counted one by one.
	others  [1024]shogi.Move
	putOffs uint
	// rest is those of them that have to be made.
	rest []shogi.Move
}

// The bits of [Counter.marks].
const (
	// oneByOne marks a square whose moves a [Sorter] has to take one by one.
	oneByOne = 1 << 28
	// guardsExit marks a piece of ours that attacks a square to which their king could step.
	guardsExit = 1 << 29
	// affectsSliders marks a square whose change may change what our sliders do to their king.
	affectsSliders = 1 << 30
	// mustMake marks a square whose moves, from it or to it, have to be made.
	mustMake = 1 << 31
	// anyRay is the bits of the rays. Four lances and four other sliders cast twenty.
	anyRay = oneByOne - 1
)

// tally packs a number of moves with how many of them promote and capture,
// so that one addition serves all three. The moves are in bits 0-15, the
// promotions in bits 16-23 and the captures in bits 24-31.
type tally uint32

const (
	onePromotion tally = 1 << 16
	oneCapture   tally = 1 << 24
)

// Moves is the number of moves.
func (n tally) Moves() int { return int(uint16(n)) }

// Promotions is how many of the moves promote.
func (n tally) Promotions() int { return int(uint8(n / onePromotion)) }

// Captures is how many of the moves capture.
func (n tally) Captures() int { return int(n / oneCapture) }

// captures is what n gains if all its moves turn into captures: their number, moved
// up to the captures' byte. The other two fields overflow and are gone.
func (n tally) captures() tally { return n * oneCapture }

// Count is the number of replies to moves, apart from the replies to rest,
// which is valid until the next call. moves is all the legal moves of b, in a
// kernel's order: drops come last.
func (r *Counter) Count(b *board.Board, moves []shogi.Move) (n int, rest []shogi.Move) {
	if !r.prepare(b, false) {
		return 0, moves
	}
	n = r.sumBoardMoves(moves)
	if b.Hands[r.us&1] != 0 {
		n += r.sumDrops(b.Hands[r.us&1], r.occupied.Not(), r.emptyWeight.Moves())
	}
	return n + r.countOthers(), r.rest
}

// prepare fills r, or reports that every move has to be made: if we are in
// check, which leaves few, or if they have no king.
func (r *Counter) prepare(b *board.Board, wantsCaptures bool) bool {
	r.b, r.us, r.them, r.wantsCaptures = b, b.Turn&1, b.Turn&1^1, wantsCaptures
	if b.Kings[r.them&1] == 0 {
		return false
	}
	r.occupied, r.theirs = b.Occupied(), b.Of(r.them, board.Side)
	r.marked, r.front, r.putOffs = board.Set{}, board.Nowhere, 0
	clear(r.marks[:shogi.NumSquares])
	r.sortPieces()
	r.unpinned = r.weighDrops()
	r.emptyWeight = r.unpinned
	r.unpinned += r.weighRays() + r.countSteps()
	if b.Kings[r.us&1] != 0 && r.arrivals(uint(b.King(r.us)), r.occupied, r.theirs) != 0 {
		return false
	}
	if b.Hands[r.them&1]&board.PawnsInHand != 0 {
		r.watchPawnMate()
	}
	r.nearing = &nearingTypes[r.them&1][b.King(r.them)]
	r.passed = r.watchKing()
	return true
}

// mark sets a flag in the marks of squares, and keeps our drops there out of [Counter.sumDrops]' sum.
func (r *Counter) mark(squares board.Set, mark uint32) {
	r.marked = r.marked.Or(squares)
	for w := squares.Walk(); w.More(); w = w.Next() {
		r.marks[w.Square()&127] |= mark
	}
}

// putOff leaves m to countOthers.
func (r *Counter) putOff(m shogi.Move) {
	r.others[r.putOffs%uint(len(r.others))] = m
	r.putOffs++
}

// countOthers is the number of replies to the moves that were put off, but for
// those that it leaves in r.rest.
func (r *Counter) countOthers() (sum int) {
	r.rest = r.others[:0] // which overwrites only moves that have been read
	for _, m := range r.others[:r.putOffs] {
		if n, ok := r.after(m); ok {
			sum += n.Moves()
		} else {
			r.rest = append(r.rest, m)
		}
	}
	return sum
}

// outcome is the board after one of our moves, as far as their replies go.
type outcome struct {
	occupied board.Set
	// pinned is their pinned pieces.
	pinned board.Set
	// checks is the number of our pieces that give check.
	checks uint
	// checker is the square of one of them.
	checker uint
}

// after counts the replies to the legal move m, unless m has to be made. It first
// works out the outcome and their king's moves, and then adds the other replies
// by the kind of move.
func (r *Counter) after(m shogi.Move) (n tally, ok bool) {
	k, o, pieces := &r.enemyKing, &r.outcome, &r.b.Squares
	from, to := uint(m>>board.FromShift), uint(m&127)
	if m&board.DropFlag != 0 {
		from = board.Nowhere
	}
	from &= 127
	marks := r.marks[from] | r.marks[to]
	if marks >= mustMake {
		return 0, false
	}
	o.occupied, o.pinned = r.occupied.AndNot(board.T.Square[from]).Or(board.T.Square[to]), k.pinned

	threat, exits := k.view.Threat(r.b.Moved(m), to), k.exits
	danger := uint64(threat.Steps)
	o.checks, o.checker = uint(threat.Steps/board.Centre&1), to
	if pieces[to] != shogi.NoPiece && k.view.Adjacent.Has(to) {
		exits |= k.view.Window(board.T.Square[to])
		marks |= affectsSliders // watchKing marked nothing for the squares that their own pieces fill
	}
	if marks&affectsSliders == 0 {
		danger |= k.attacks.without(k.guards[from])
	} else {
		danger |= r.guardAgain(from, to)
	}
	if threat.Rays != 0 {
		danger |= r.sliderAttacks(threat, to, to)
	}
	n = r.kingMoves(exits &^ danger)

	switch sharedRays := r.marks[from] & r.marks[to] & anyRay; {
	case o.checks != 0:
		return n + r.answers(to), true
	case pieces[to] == shogi.NoPiece:
		n += r.unpinned + r.weights[from] - r.weights[to]
		if sharedRays != 0 {
			n -= r.excessAlong(sharedRays, from, to)
		}
	case sharedRays != 0 && slideDirections[pieces[to]&31] != 0:
		return 0, false // the weight of from may be of a ray that has gone
	default:
		n += r.unpinned + r.weights[from] + r.captureChange(to)
	}
	if o.pinned.Any() {
		n -= r.lostToPins(r.theirs.AndNot(board.T.Square[to]))
	}
	return n, true
}
