package dataset

import (
	"math"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

func winnerOf(forBlack record.Result) game.Winner {
	return [...]game.Winner{game.WhiteWins, game.Draw, game.BlackWins}[forBlack-record.Loss]
}

// hcpe3Outcome leaves the ending unknown if no flag names it.
func hcpe3Outcome(g *record.HCPE3Game) game.Outcome {
	o := game.Outcome{Winner: winnerOf(g.Result)}
	switch {
	case g.Flags&record.Repetition != 0 && g.Result == record.Draw:
		o.Ending = game.Repetition
	case g.Flags&record.Repetition != 0:
		o.Ending = game.PerpetualCheck
	case g.Flags&record.Declaration != 0:
		o.Ending = game.Declaration
	case g.Flags&record.MoveLimit != 0:
		o.Ending = game.MoveLimit
	}
	return o
}

// The endings that SAZ2's codes stand for: most results name one, and the others leave it to the reason.
var (
	saz2ResultEndings = map[record.SAZ2Result]game.Ending{
		2: game.Repetition, 4: game.Declaration, 5: game.Declaration, 6: game.MoveLimit, 8: game.Foul, 9: game.Foul, 10: game.Impasse,
		11: game.Interrupted, 12: game.Foul, 13: game.Foul, 16: game.Timeout, 17: game.Timeout, 20: game.Try, 21: game.Try,
	}
	saz2ReasonEndings = [8]game.Ending{1: game.Repetition, game.PerpetualCheck, game.PerpetualCheck, 6: game.Declaration, game.MoveLimit}
)

func saz2Outcome(g *record.SAZ2Game) (o game.Outcome) {
	if result, known := g.Result.ForBlack(); known {
		o.Winner = winnerOf(result)
	}
	if o.Ending = saz2ReasonEndings[g.Reason]; o.Ending == game.UnknownEnding {
		o.Ending = saz2ResultEndings[g.Result]
	}
	return o
}

// asGame returns the item as a game, with its moves and scores, and its outcome
// unless it is a record. The game is the caller's to keep.
func (it *item) asGame() *game.Game {
	if it.game != nil {
		return it.game
	}
	g, _ := it.toHCPE3(func(*Sample) bool { return true }) // a packed position has both kings
	outcome := hcpe3Outcome(g)
	if it.in.Format == SAZ2 {
		outcome = saz2Outcome(&it.saz2)
	}
	pos := new(position.Position)
	_ = record.HCPE.Unpack(&g.Start, pos) // the reader has checked it
	isRecord := it.in.Format.size() != 0
	if isRecord {
		pos.CopyFrom(&it.pos) // for its move number
	}
	it.game = &game.Game{Start: pos.Clone()}
	node := &it.game.Root
	for _, m := range g.Moves {
		if !m.Move.IsSpecial() {
			node = node.Add(m.Move)
			node.Score, node.HasScore = forMover(int(m.Score), pos), m.Score != 0 || len(m.Candidates) > 0
			pos.Do(m.Move)
		}
	}
	if isRecord {
		return it.game
	}
	// Neither format tells a mate from a resignation, but the last position does.
	if outcome.Ending == game.UnknownEnding && outcome.Winner == game.WonBy(pos.Turn().Opponent()) {
		if outcome.Ending = game.Resignation; new(game.Referee).Outcome(pos).Ending == game.Mate {
			outcome.Ending = game.Mate
		}
	}
	node.End(outcome)
	return it.game
}

// toHCPE3 returns any item as a game of hcpe3, which lasts as long as the item.
// A record is a game of one move. A move that has no visits becomes its own only
// candidate, with one visit, and one that is not wanted as a sample gets none.
// It refuses a position without both kings.
func (it *item) toHCPE3(wanted func(*Sample) bool) (*record.HCPE3Game, error) {
	g := &it.hcpe3
	if it.in.Format == HCPE3 {
		return g, nil
	}
	*g = record.HCPE3Game{Moves: g.Moves[:0]}
	moves := it.samples
	if it.in.Format == SAZ2 { // it may have no position
		moves = it.saz2Positions
		_ = record.PSV.Unpack(&it.saz2.Start, &it.pos) // the reader has checked it
		g.Start, _ = record.HCPE.Pack(&it.pos)
		g.Result, _ = it.saz2.Result.ForBlack()
	}
	err := moves(func(pos *position.Position, s *Sample) (err error) {
		if s.Ply == 0 {
			g.Result, g.Flags = forMover(s.Result, pos), s.Flags
			g.Start, err = record.HCPE.Pack(pos)
		}
		if !s.Move.IsSpecial() { // dlshogi would try to play it
			m := record.HCPE3Move{Move: s.Move, Score: s.Score}
			if wanted(s) {
				m.Candidates = candidatesOf(s)
			}
			g.Moves = append(g.Moves, m)
		}
		return err
	})
	return g, err
}

// candidatesOf scales the visits down if the most do not fit 16 bits.
func candidatesOf(s *Sample) (candidates []record.HCPE3Candidate) {
	var most uint64
	for _, v := range s.Visits {
		most = max(most, uint64(v.Count))
	}
	if most == 0 && len(s.Visits) != 1 { // dlshogi would divide by zero
		return []record.HCPE3Candidate{{Move: s.Move, Visits: 1}}
	}
	most = max(most, math.MaxUint16)
	for _, v := range s.Visits {
		if !v.Move.IsSpecial() {
			candidates = append(candidates, record.HCPE3Candidate{Move: v.Move, Visits: uint16((uint64(v.Count)*math.MaxUint16 + most/2) / most)})
		}
	}
	return candidates
}
