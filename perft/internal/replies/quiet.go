package replies

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
)

// sumBoardMoves counts the replies to the quiet ones among moves, up to the
// first drop, and puts the others off.
//
// Their steppers go to any square that is not theirs, so a move that captures
// nothing leaves those moves alone. The square that it empties takes drops and
// lets rays through, and the square that it fills does the opposite. Those are
// the two weights, and they add up unless one ray meets both squares. That is
// the whole change if neither square is marked guardsExit, affectsSliders or mustMake,
// and if the piece lands too far from their king to attack its window.
func (r *Counter) sumBoardMoves(moves []shogi.Move) int {
	weights, seen, near := r.sumQuiet(moves)
	// The sum wraps around, but its true value is small: under 80 for each of under 400 moves.
	sum := int(int16(weights))
	if near != 0 {
		sum += r.sumGuarding(r.near[:near])
	}
	return sum + (seen-int(r.putOffs))*r.passed.Moves()
}

// sumQuiet adds up the weights of those moves, and says how many moves it has
// seen. It leaves some in r.near, and puts the others off. The loop makes no call,
// so that its values stay in registers.
func (r *Counter) sumQuiet(moves []shogi.Move) (weights tally, seen int, near uint) {
	pieces, nearing := &r.b.Squares, r.nearing[:]
	for ; seen < len(moves); seen++ {
		m := uint(moves[seen])
		if m&board.DropFlag != 0 {
			break
		}
		from, to := m>>board.FromShift&127, m&127
		origin, destination := r.marks[from], r.marks[to]
		switch {
		case origin&destination != 0 || origin|destination >= affectsSliders || pieces[to] != shogi.NoPiece:
			r.putOff(shogi.Move(m))
		case origin >= guardsExit || uint32(nearing[to])&(1<<(pieces[from]&7)) != 0:
			r.near[near%uint(len(r.near))] = shogi.Move(m)
			near++
		default:
			weights += r.weights[from] - r.weights[to]
		}
	}
	return weights, seen, near
}

// sumGuarding is for quiet moves that do one thing more: the piece guards other
// squares around their king than before. It adds up how their replies differ from
// those to a pass, and puts off the moves that turn out to check or pin.
func (r *Counter) sumGuarding(moves []shogi.Move) (sum int) {
	k, pieces := &r.enemyKing, &r.b.Squares
	for _, m := range moves {
		from, to := uint(m>>board.FromShift&127), uint(m&127)
		threat := k.view.Threat(pieces[from]|shogi.Piece(m>>15*board.Promoted), to)
		danger := k.attacks.without(k.guards[from]) | uint64(threat.Steps)
		if threat.Rays != 0 {
			occupied := r.occupied.AndNot(board.T.Square[from])
			if threat.Aligned != 0 && !board.Between(k.square, to).And(occupied).Several() {
				danger = board.Centre // a check, or perhaps a pin
			} else if !threat.Outside(to).And(occupied).Any() {
				danger |= threat.RayAttacks(k.view.Window(occupied))
			}
		}
		if danger&board.Centre != 0 {
			r.putOff(m)
			continue
		}
		sum += int(int16(r.weights[from]-r.weights[to])) + int(board.T.Advance[0][k.exits&^danger&511]-board.T.Advance[0][k.free&511])
	}
	return sum
}

// nearingTypes is indexed by a king's colour and square, and by another square.
// It has bit type%8 for each type of enemy that, promoted or not, attacks the
// king's window from there on an empty board.
var nearingTypes [2][shogi.NumSquares][128]uint8

func init() {
	for c := range shogi.Color(2) {
		var byVector [17 * 17]uint8
		for i := range byVector {
			for t, threat := range board.T.Threats[32*i+int(c^1)<<4:][:16] {
				if threat.Steps|threat.Rays != 0 {
					byVector[i] |= 1 << (t % 8)
				}
			}
		}
		for king := range shogi.NumSquares {
			for file := range 9 {
				copy(nearingTypes[c][king][9*file:][:9], byVector[(board.T.Kings[c][king+1].Origin+board.T.Coord[9*file])/32:])
			}
		}
	}
}
