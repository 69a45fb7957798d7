package match

import (
	"math/rand/v2"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// openings gives each pair of games its start.
type openings struct {
	positions []*position.Position
	given     int
	// used has the keys of the starts so far, if none may come twice: engines that
	// count nodes would play the same games again, and each would pass for evidence.
	used   map[uint64]bool
	random *rand.Rand
}

func newOpenings(positions []*position.Position, vary bool) *openings {
	o := &openings{positions: positions, random: rand.New(rand.NewPCG(1, 1))}
	if len(positions) == 0 {
		o.positions = []*position.Position{position.Start()}
	}
	if vary {
		o.used = map[uint64]bool{}
	}
	return o
}

const (
	addedMoves = 4  // give the start position some 100,000 successors
	mostTries  = 50 // bounds the search for a new one, where there are few moves
)

func (o *openings) next() *position.Position {
	opening := o.positions[o.given%len(o.positions)]
	if o.given++; o.used == nil {
		return opening
	}
	pos := opening
	for try := 0; o.used[pos.Key()] && try < mostTries; try++ {
		pos = opening.Clone()
		for range addedMoves {
			if moves := sensibleMoves(pos); len(moves) > 0 {
				pos.Do(moves[o.random.IntN(len(moves))])
			}
		}
	}
	o.used[pos.Key()] = true
	return pos
}

// sensibleMoves keep the game about as level as it is. They are those that win a
// piece, as in the middle of an exchange, or else those that lose none. None checks.
func sensibleMoves(pos *position.Position) []shogi.Move {
	var alike position.PieceValues
	for t := range alike {
		alike[t] = 1
	}
	info := pos.CheckInfo()
	for _, gain := range []int{1, 0} {
		moves := slices.DeleteFunc(slices.Collect(movegen.Moves(pos, movegen.Legal)), func(m shogi.Move) bool {
			return info.GivesCheck(m) || !pos.ExchangeAtLeast(m, gain, &alike)
		})
		if len(moves) > 0 {
			return moves
		}
	}
	return nil
}
