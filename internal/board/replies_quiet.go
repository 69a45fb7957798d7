package board

import "github.com/idaten-go/shogi"

// sumBoardMoves counts the replies to moves, up to the first drop.
//
// Their steppers go to any square that is not theirs, so a move that captures
// nothing leaves those moves alone. The square that it empties takes drops and
// lets rays through, and the square that it fills does the opposite. Those are
// the two weights, and they add up unless one ray meets both squares. That is
// the whole change if neither square is marked, and if the piece is too far from
// their king where it lands.
func (r *Replies) sumBoardMoves(moves []shogi.Move) int {
	sum, seen := r.sumQuiet(moves)
	return sum + (seen-int(r.putOffs))*r.passed.Moves()
}

// sumQuiet adds up the weights of those moves, puts the others off, and says how
// many it has seen. The loop makes no call, so that its values stay in registers.
func (r *Replies) sumQuiet(moves []shogi.Move) (sum, seen int) {
	pieces, nearing := &r.b.Squares, r.nearing
	for ; seen < len(moves); seen++ {
		m := uint32(moves[seen])
		if m&DropFlag != 0 {
			break
		}
		from, to := m>>FromShift&127, m&127
		origin, destination := r.marks[from], r.marks[to]
		if origin&destination != 0 || origin|destination > anyRay || pieces[to] != shogi.NoPiece ||
			uint32(nearing[to])&(1<<(pieces[from]&7)) != 0 {
			r.putOff(shogi.Move(m))
			continue
		}
		sum += r.weights[from].Moves()
		sum -= r.weights[to].Moves()
	}
	return sum, seen
}

// nearingTypes is indexed by a king's colour and square, and by another square.
// It has bit type%8 for each type of enemy that, promoted or not, attacks the
// king's window from there on an empty board.
var nearingTypes [2][shogi.NumSquares][128]uint8

func fillNearingTypes() {
	for c := range shogi.Color(2) {
		var byVector [17 * 17]uint8
		for i := range byVector {
			for t, threat := range T.Threats[32*i+int(c^1)<<4:][:16] {
				if threat.Steps|threat.Shade != 0 {
					byVector[i] |= 1 << (t % 8)
				}
			}
		}
		for king := range shogi.NumSquares {
			for file := range 9 {
				copy(nearingTypes[c][king][9*file:][:9], byVector[(T.Kings[c][king+1].Origin+T.Coord[9*file])/32:])
			}
		}
	}
}
