package boards

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// A playedGame is what the Python package's GameWriter is given.
type playedGame struct {
	Start string       `json:"start"`
	Moves []playedMove `json:"moves"`
	// Winner is "" to leave it to the rules.
	Winner string `json:"winner"`
}

// A playedMove has a score or a value.
type playedMove struct {
	Move       anyMove   `json:"move"`
	Score      int16     `json:"score"`
	Value      *float32  `json:"value"`
	Candidates []anyMove `json:"candidates"`
	Visits     []uint32  `json:"visits"` // of each candidate, none of them 0
}

// anyMove is a USI move as a string, or a label as a number.
type anyMove any

// packGame takes a playedGame as JSON, and answers with its bytes in hcpe3.
func (s *server) packGame(c *call) error {
	var played playedGame
	if err := json.Unmarshal(c.data, &played); err != nil {
		return err
	}
	pos, err := position.Parse(played.Start)
	if err != nil {
		return fmt.Errorf("the start: %w", err)
	}
	// The moves of the start are written too, since a repetition may reach back into them.
	var g record.HCPE3Game
	for _, m := range pos.History() {
		g.Moves = append(g.Moves, record.HCPE3Move{Move: m})
	}
	first := pos.Clone()
	rewind(first, 0)
	if g.Start, err = record.HCPE.Pack(first); err != nil {
		return fmt.Errorf("the start: %w", err)
	}
	for i := range played.Moves {
		m, err := s.searchedMove(pos, &played.Moves[i])
		if err != nil {
			return fmt.Errorf("the move at index %d: %s", i, err.Error()) // not an illegalMove, which is a board's
		}
		g.Moves = append(g.Moves, m)
		pos.Do(m.Move)
	}
	outcome, err := s.finalOutcome(pos, played.Winner)
	if err != nil {
		return err
	}
	g.Result, _ = record.ResultOf(outcome, shogi.Black)
	g.Flags = record.FlagsOf(outcome.Ending)
	s.reply, err = g.AppendBinary(s.reply)
	return err
}

// searchedMove checks a move and its candidates. Visits are scaled down if the most do not fit 16 bits.
func (s *server) searchedMove(pos *position.Position, played *playedMove) (m record.HCPE3Move, err error) {
	if len(played.Visits) != len(played.Candidates) {
		return m, errMalformed
	} else if m.Move, err = s.legalMove(pos, played.Move); err != nil {
		return m, err
	}
	if m.Score = played.Score; played.Value != nil {
		m.Score = policy.Score(*played.Value)
	}
	most := uint64(math.MaxUint16)
	for _, visits := range played.Visits {
		most = max(most, uint64(visits))
	}
	for i, candidate := range played.Candidates {
		move, err := s.legalMove(pos, candidate)
		if err != nil {
			return m, fmt.Errorf("among its visits, %w", err)
		} else if slices.ContainsFunc(m.Candidates, func(c record.HCPE3Candidate) bool { return c.Move == move }) {
			return m, fmt.Errorf("its visits have %v twice", move)
		}
		visits := (uint64(played.Visits[i])*math.MaxUint16 + most/2) / most
		m.Candidates = append(m.Candidates, record.HCPE3Candidate{Move: move, Visits: uint16(visits)})
	}
	return m, nil
}

// legalMove leaves pos as it was.
func (s *server) legalMove(pos *position.Position, move anyMove) (shogi.Move, error) {
	err := errMalformed
	switch move := move.(type) {
	case string:
		err = playUSI(pos, move)
	case float64:
		err = s.playLabel(pos, int(move))
	}
	if err != nil {
		return shogi.NoMove, err
	}
	defer pos.Undo()
	return shogi.Move(pos.LastMove()), nil
}

// finalOutcome is that of the rules, or else the winner that the caller states. No result is made up.
func (s *server) finalOutcome(pos *position.Position, stated string) (game.Outcome, error) {
	outcome := s.judge(pos)
	switch {
	case outcome.IsOver() && (stated == "" || stated == outcome.Winner.String()):
		return outcome, nil
	case outcome.Ending == game.Declaration || outcome.Ending == game.MoveLimit:
		// The player need not declare, and a game at the limit may be adjudicated.
	case outcome.IsOver():
		return outcome, fmt.Errorf("the winner is given as %q, but the game ended by %v, which makes it %q", stated, outcome.Ending, outcome.Winner)
	}
	for _, winner := range [...]game.Winner{game.BlackWins, game.WhiteWins, game.Draw} {
		if stated == winner.String() {
			return game.Outcome{Winner: winner}, nil
		}
	}
	return outcome, errors.New(`the game is not over under the writer's rules: give its winner as "black", "white" or "draw"`)
}
