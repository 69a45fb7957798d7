package book

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/idaten-go/shogi"
)

// Move is one of a position's book moves. A book may leave out all but the move.
type Move struct {
	Move   shogi.Move
	Ponder shogi.Move // the expected reply, or shogi.NoMove
	Score  int        // in centipawns, from the mover's view
	Depth  int        // of the search that gave the score
	Count  uint64     // how often it was played

	HasScore, HasDepth, HasCount bool
}

// String returns the move's line in a book, with "none" for what it lacks.
func (m Move) String() string {
	field := func(value any, has bool) any {
		if !has {
			return "none"
		}
		return value
	}
	return fmt.Sprintf("%v %v %v %v %v", m.Move, m.Ponder, field(m.Score, m.HasScore), field(m.Depth, m.HasDepth), field(m.Count, m.HasCount))
}

// parseMove reads a move's line, which has no comment.
func parseMove(line string) (m Move, err error) {
	fields := strings.Split(line, " ")
	// ShogiHome 1.20 wrote nothing between the spaces for a missing number. In any
	// other line, a run of white space is one separator.
	if len(fields) != 5 || fields[0] == "" || fields[1] == "" || strings.Contains(line, "\t") {
		fields = strings.Fields(line)
	}
	var field [5]string // words after these are a remark
	copy(field[:], fields)
	for i := range field {
		if strings.EqualFold(field[i], "none") {
			field[i] = ""
		}
	}
	for i, move := range []*shogi.Move{&m.Move, &m.Ponder} {
		if field[i] == "" {
			continue
		}
		if *move, err = shogi.ParseMove(field[i]); err != nil {
			return Move{}, err
		}
	}
	if m.HasScore = field[2] != ""; m.HasScore {
		if m.Score, err = parseInt(field[2]); err != nil {
			return Move{}, numberError("score", field[2])
		}
	}
	if m.HasDepth = field[3] != ""; m.HasDepth {
		if m.Depth, err = parseInt(field[3]); err != nil {
			return Move{}, numberError("depth", field[3])
		}
	}
	if m.HasCount = field[4] != ""; m.HasCount {
		if m.Count, err = strconv.ParseUint(field[4], 10, 64); err != nil {
			return Move{}, numberError("count", field[4])
		}
	}
	return m, nil
}

// parseInt takes the same numbers on every machine.
func parseInt(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	return int(n), err
}

func numberError(name, text string) error {
	return fmt.Errorf("invalid %s %.32q: want a whole number or none", name, text)
}

// ByScore picks at random among the moves that score within margin of the best,
// and returns false if there are no moves. Moves without a score are picked only
// if none has one. A nil random is the global source.
func ByScore(moves []Move, margin int, random *rand.Rand) (Move, bool) {
	var best Move
	for _, m := range moves {
		if m.HasScore && (!best.HasScore || m.Score > best.Score) {
			best = m
		}
	}
	return pick(moves, random, func(m Move) float64 {
		if m.HasScore && float64(best.Score)-float64(m.Score) <= float64(max(margin, 0)) {
			return 1
		}
		return 0
	})
}

// ByCount picks a move with a chance in proportion to its count, and returns
// false if there are no moves. A move without a count has 1, and if every count
// is 0 the chances are equal. A nil random is the global source.
func ByCount(moves []Move, random *rand.Rand) (Move, bool) {
	return pick(moves, random, func(m Move) float64 {
		if !m.HasCount {
			return 1
		}
		return float64(m.Count)
	})
}

// pick draws by weight, or evenly if no move has any.
func pick(moves []Move, random *rand.Rand, weight func(Move) float64) (Move, bool) {
	if len(moves) == 0 {
		return Move{}, false
	}
	draw := rand.Float64
	if random != nil {
		draw = random.Float64
	}
	chosen, total := moves[int(draw()*float64(len(moves)))], 0.0
	for _, m := range moves {
		// Each move takes the place of the choice so far with its share of the weight so far.
		if w := weight(m); w > 0 {
			if total += w; draw()*total < w {
				chosen = m
			}
		}
	}
	return chosen, true
}
