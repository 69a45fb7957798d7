package replies

import (
	"math/bits"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// sortPieces sorts their pieces by how they move.
func (r *Counter) sortPieces() {
	s := r.b.ByType(r.them)
	promoted := s[shogi.Horse].Or(s[shogi.Dragon])
	r.golds, r.forward = r.b.Golds(r.them), s[shogi.Pawn].Or(s[shogi.Lance])
	r.diagonal, r.orthogonal = s[shogi.Bishop].Or(promoted), s[shogi.Rook].Or(promoted)
	r.sliders = s[shogi.Lance].Or(r.diagonal).Or(r.orthogonal)
}

// countSteps counts their board moves that are neither slides nor the king's.
func (r *Counter) countSteps() tally {
	s, open := r.b.ByType(r.them), r.theirs.Not()
	steppers := s[shogi.Knight].Or(s[shogi.Silver]).Or(r.golds).Or(r.diagonal.And(r.orthogonal))
	n := r.pushesTo(open) + r.stepsTo(steppers, open)
	if r.wantsCaptures {
		ours := r.occupied.And(open)
		n += (r.pushesTo(ours) + r.stepsTo(steppers, ours)).captures()
	}
	return n
}

// pushes is the squares in front of their pawns.
func (r *Counter) pushes() board.Set {
	pawns := r.b.Of(r.them, shogi.Pawn)
	if r.them == shogi.Black {
		return board.Set{Lo: pawns.Lo >> 1, Hi: pawns.Hi >> 1}
	}
	return board.Set{Lo: pawns.Lo << 1, Hi: pawns.Hi << 1}
}

// pushesTo counts their pawns' moves to targets. A push into the last three ranks
// is two moves, with and without promotion, but one onto the last rank must promote.
func (r *Counter) pushesTo(targets board.Set) tally {
	pushes := r.pushes().And(targets)
	n, far := tally(pushes.Count()), &board.T.Forward[r.them&1].Far
	if promoting := pushes.And(far[3]); promoting.Any() {
		n += tally(promoting.Count())*(1+onePromotion) - tally(pushes.And(far[1]).Count())
	}
	return n
}

// stepsTo counts the steps of pieces to targets.
func (r *Counter) stepsTo(pieces, targets board.Set) tally {
	n := r.sumSteps(&board.T.Steps[0], pieces, targets)
	// A knight promotes from up to five ranks away.
	if promoters := pieces.AndNot(r.golds).And(board.T.Forward[r.them&1].Far[5]); promoters.Any() {
		n += r.sumSteps(&board.T.Steps[1], promoters, targets) * (1 + onePromotion)
	}
	return n
}

// sumSteps is stepsTo for one table of steps: those that promote, or the others.
// Advance[0] is the number of bits in a window.
func (r *Counter) sumSteps(steps *[32][81]board.Step, pieces, targets board.Set) tally {
	squares, n := &r.b.Squares, uint64(0)
	for word := pieces.Lo & board.LoOwn; word != 0; word &= word - 1 {
		sq := bits.TrailingZeros64(word) & 63
		n += board.T.Advance[0][steps[squares[sq]&31][sq].Window(targets.Lo)]
	}
	for word := pieces.Hi & board.HiOwn; word != 0; word &= word - 1 {
		sq := bits.TrailingZeros64(word)&63 + board.HiStart
		n += board.T.Advance[0][steps[squares[sq]&31][sq].Window(targets.Hi)]
	}
	return tally(n)
}

// stepsOf counts the steps of a piece on sq. targets is the square's half of a set.
func stepsOf(piece shogi.Piece, sq uint, targets uint64) tally {
	return tally(board.T.Advance[0][board.T.Steps[0][piece&31][sq].Window(targets)] +
		board.T.Advance[0][board.T.Steps[1][piece&31][sq].Window(targets)]*uint64(1+onePromotion))
}

// arrivals counts the moves to sq of those of their pieces that are in movers,
// but for the king's. occupied is the board before or after one move of ours,
// so every ray that gets to sq from afar has left its mark there.
func (r *Counter) arrivals(sq uint, occupied, movers board.Set) (n tally) {
	// A piece steps to sq from where its enemy twin on sq would step to.
	pieces, back := &r.b.Squares, board.ReverseSteps(r.them, sq+1)
	if near := back[shogi.King].Or(back[shogi.Knight]).And(movers); near.Any() {
		s := r.b.ByType(r.them)
		near = r.forward.And(back[shogi.Pawn]).Or(s[shogi.Knight].And(back[shogi.Knight])).
			Or(s[shogi.Silver].And(back[shogi.Silver])).Or(r.golds.And(back[shogi.Gold])).
			Or(r.orthogonal.And(back[shogi.Horse])).Or(r.diagonal.And(back[shogi.Dragon])).And(near)
		word, start := near.Lo, uint(0)
		if sq >= board.HalfSplit {
			word, start = near.Hi, board.HiStart
		}
		for ; word != 0; word &= word - 1 {
			from := (uint(bits.TrailingZeros64(word)) + start) & 127
			n += waysOf(pieces[from], from)[sq&127]
		}
	}
	for rays := r.marks[sq&127] & anyRay; rays != 0; rays &= rays - 1 {
		from := uint(r.rayStarts[bits.TrailingZeros32(rays)&31]) & 127
		// A slider next to sq has been counted as a stepper.
		if between := board.Between(from, sq); between.Any() && !between.And(occupied).Any() && movers.Has(from) {
			n += waysOf(pieces[from], from)[sq&127]
		}
	}
	return n
}

// waysOf is, for each destination that a piece on from can get to, its moves
// there: with promotion, without, or both.
func waysOf(piece shogi.Piece, from uint) *[128]tally {
	return &waysTo[waysRow[piece&31][from&127]&15]
}

var (
	// waysTo has a row of [waysOf] for each colour and each rule of promotion.
	waysTo [16][128]tally
	// waysRow is the row for a piece and its origin.
	waysRow [32][128]uint8
)

func init() {
	// Rules 0 to 2 are for a piece that promotes on entering the zone, and must do so on
	// that many last ranks. Rule 3 is for one that starts in the zone and so may promote
	// anywhere, and rule 4 for one that cannot promote.
	const fromTheZone, never, rules = 3, 4, 5
	for c := range shogi.Color(2) {
		first := int(c) * rules
		for sq := range shogi.NumSquares {
			inZone := board.IsFar(c, 3, sq%9)
			for rule := range rules {
				if rule >= fromTheZone || !board.IsFar(c, rule, sq%9) {
					waysTo[first+rule][sq]++
				}
				if rule == fromTheZone || rule != never && inZone {
					waysTo[first+rule][sq] += 1 + onePromotion
				}
			}
			for t := shogi.Pawn; t <= shogi.Dragon; t++ {
				rule := board.DeadRanks[t]
				if !t.CanPromote() {
					rule = never
				} else if inZone && rule == 0 {
					rule = fromTheZone
				}
				waysRow[shogi.NewPiece(c, t)][sq] = uint8(first + rule)
			}
		}
	}
}
