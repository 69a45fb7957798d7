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
	used      map[uint64]bool // the keys of the starts so far
	random    *rand.Rand
}

func newOpenings(positions []*position.Position) *openings {
	if len(positions) == 0 {
		positions = []*position.Position{position.Start()}
	}
	return &openings{positions: positions, used: map[uint64]bool{}, random: rand.New(rand.NewPCG(1, 1))}
}

const (
	addedMoves = 4  // some 30 choices each, and so tens of thousands of starts from one
	mostTries  = 50 // bounds the search for a new one, where there are few moves
)

// next returns the next opening. If it has been used and must be new, random moves
// are added to it.
func (o *openings) next(mustBeNew bool) *position.Position {
	opening := o.positions[o.given%len(o.positions)]
	o.given++
	pos := opening
	for try := 0; mustBeNew && o.used[pos.Key()] && try < mostTries; try++ {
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
