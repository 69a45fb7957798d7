package match

import (
	"hash/maphash"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/record"
)

// Tally is the state of a match.
type Tally struct {
	Wins, Draws, Losses int
	Pairs               Pairs
	// Fouls and Timeouts count the games that each engine has lost so.
	Fouls, Timeouts [2]int
	// Repeats counts the games that were an earlier one, move for move and with the
	// same engine as Black. Very short ones are left out, as they may be alike by chance.
	Repeats int

	// LLR and Verdict are the SPRT's. Both stay as they are once it has decided.
	LLR     float64
	Verdict Verdict

	sprt    *SPRT
	waiting map[int]int     // by pair, the half points of the game that ended first
	played  map[uint64]bool // a hash of each game
}

func newTally(sprt *SPRT) *Tally {
	return &Tally{sprt: sprt, waiting: map[int]int{}, played: map[uint64]bool{}}
}

// Games is how many have ended.
func (t *Tally) Games() int { return t.Wins + t.Draws + t.Losses }

// Result is the first engine's.
func (g Game) Result() record.Result {
	result, _ := record.ResultOf(g.Outcome(), g.Color) // the referee leaves none unknown
	return result
}

func (t *Tally) add(g Game) {
	result, loser := g.Result(), 0
	switch result {
	case record.Win:
		t.Wins, loser = t.Wins+1, 1
	case record.Draw:
		t.Draws++
	case record.Loss:
		t.Losses++
	}
	switch g.Outcome().Ending {
	case game.Foul:
		t.Fouls[loser]++
	case game.Timeout:
		t.Timeouts[loser]++
	}
	if hash, thought := g.hash(); thought >= shortGame {
		if t.played[hash] {
			t.Repeats++
		}
		t.played[hash] = true
	}

	pair, halfPoints := (g.Number-1)/2, int(result-record.Loss)
	other, isWhole := t.waiting[pair]
	if !isWhole {
		t.waiting[pair] = halfPoints
		return
	}
	delete(t.waiting, pair)
	if t.Pairs[other+halfPoints]++; t.sprt != nil && t.Verdict == Undecided {
		t.LLR = t.sprt.LLR(t.Pairs)
		t.Verdict = verdictOf(t.LLR)
	}
}

var seed = maphash.MakeSeed()

// shortGame is the fewest moves of the engines' own that a repeat has.
const shortGame = 20

// hash also counts the moves that the engines have made.
func (g Game) hash() (hash uint64, thought int) {
	var h maphash.Hash
	h.SetSeed(seed)
	maphash.WriteComparable(&h, g.Color)
	maphash.WriteComparable(&h, g.Start.Key())
	for _, node := range g.MainLine() {
		maphash.WriteComparable(&h, node.Move)
		if node.HasTime {
			thought++
		}
	}
	return h.Sum64(), thought
}
