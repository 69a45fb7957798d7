package position_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/position"
)

func TestRepetitionTable(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range cases.Table("repetition.tsv") {
			p := parsed(t, row.Get("position"))
			before := p.Clone()
			assert.Equal(t, row.Get("repetition"), p.Repetition().String(), row.Get("position"))
			assert.Equal(t, row.Get("repetition_within"), p.RepetitionWithin(1000).String(), row.Get("position"))
			assert.Zero(t, testing.AllocsPerRun(10, func() {
				p.Repetition()
				p.RepetitionWithin(1000)
			}))
			assert.Equal(t, before, p, "queries never write")
		}
	})
}

func TestRepetitionWithinItsLimit(t *testing.T) {
	p := parsed(t, shufflingGame(4))
	for _, plies := range []int{math.MinInt, -1, 0, 3} {
		assert.Equal(t, shogi.RepetitionNone, p.RepetitionWithin(plies), plies)
	}
	for _, plies := range []int{4, 5, math.MaxInt} {
		assert.Equal(t, shogi.RepetitionDraw, p.RepetitionWithin(plies), plies)
	}
	assert.Equal(t, shogi.RepetitionNone, new(position.Position).Repetition())
}

// A replay holds every position of a game since its last null move.
type replay []oracle.Position

// recurrence compares the last position with an earlier one, and gives a draw
// for any exact repetition.
func (r replay) recurrence(i int) shogi.RepetitionState {
	now, then := r[len(r)-1], r[i]
	if now.Squares != then.Squares || now.Turn != then.Turn {
		return shogi.RepetitionNone
	}
	var more, fewer bool
	for t := shogi.Pawn; t <= shogi.Gold; t++ {
		has := now.Hands[now.Turn].Held(t)
		had := then.Hands[now.Turn].Held(t)
		more, fewer = more || has > had, fewer || has < had
	}
	return map[[2]bool]shogi.RepetitionState{
		{false, false}: shogi.RepetitionDraw,
		{true, false}:  shogi.RepetitionSuperior,
		{false, true}:  shogi.RepetitionInferior,
		{true, true}:   shogi.RepetitionNone,
	}[[2]bool{more, fewer}]
}

func (r replay) verdictSince(i int) shogi.RepetitionState {
	alwaysInCheck := func(c shogi.Color) bool {
		return !slices.ContainsFunc(r[i+1:], func(p oracle.Position) bool { return p.Turn == c && !p.InCheck(c) })
	}
	switch us := r[i].Turn; {
	case alwaysInCheck(us.Opponent()):
		return shogi.RepetitionLose
	case alwaysInCheck(us):
		return shogi.RepetitionWin
	}
	return shogi.RepetitionDraw
}

func (r replay) repetition() (state shogi.RepetitionState) {
	var same []int
	for i := range r {
		if found := r.recurrence(i); found == shogi.RepetitionDraw {
			same = append(same, i)
		} else if found != shogi.RepetitionNone {
			state = found
		}
	}
	if len(same) >= 4 {
		return r.verdictSince(same[0])
	}
	return state
}

func (r replay) repetitionWithin(plies int) shogi.RepetitionState {
	for i := len(r) - 2; i >= max(0, len(r)-1-plies); i-- {
		if found := r.recurrence(i); found == shogi.RepetitionDraw {
			return r.verdictSince(slices.Index(r, r[i]))
		} else if found != shogi.RepetitionNone {
			return found
		}
	}
	return shogi.RepetitionNone
}

// shuffle picks a move near the corner 1a, so that positions recur. The checker, if
// it is a player, checks whenever it can, and either side passes now and then.
func shuffle(rng *rand.Rand, p oracle.Position, checker shogi.Color) shogi.Move {
	moves := p.Moves("legal-all", shogi.NoSquare)
	if len(moves) == 0 {
		return shogi.NoMove
	}
	if !p.InCheck(p.Turn) && rng.IntN(60) == 0 {
		return shogi.NullMove
	}
	prefer := func(wanted func(shogi.Move) bool) {
		if kept := slices.DeleteFunc(slices.Clone(moves), func(m shogi.Move) bool { return !wanted(m) }); len(kept) > 0 {
			moves = kept
		}
	}
	prefer(func(m shogi.Move) bool { return !m.IsPromotion() })
	prefer(func(m shogi.Move) bool { return m.To().File() < 2 && slices.Contains([]int{0, 1, 4}, m.To().Rank()) })
	if p.Turn == checker {
		prefer(p.GivesCheck)
		prefer(func(m shogi.Move) bool { return m.To().Rank() == 4 }) // out of the king's reach
	}
	return moves[rng.IntN(len(moves))]
}

func TestRepetitionAgainstReplay(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 13))
	origins := []string{
		"8k/9/9/9/7R1/9/9/9/9 b - 1",
		"8k/9/9/8K/9/9/9/9/9 b 2Pl 1",
		"8k/9/9/9/9/9/9/9/9 b 3P2G 1",
		"7gk/9/9/9/9/9/9/9/9 b Sp 1",
	}
	var seen [2][shogi.RepetitionInferior + 1]int
	for game := range cases.Sample(make([]struct{}, 200), 200) {
		origin := origins[game%len(origins)]
		p, slow, checker := parsed(t, origin), replay{oracle.Parse(origin)}, shogi.Color(rng.IntN(3))
		for range 80 {
			m := shuffle(rng, slow[len(slow)-1], checker)
			if m == shogi.NoMove {
				break
			}
			p.Do(m)
			if slow = append(slow, slow[len(slow)-1].After(m)); m == shogi.NullMove {
				slow = slow[len(slow)-1:]
			}
			plies := rng.IntN(30)
			got := [2]shogi.RepetitionState{p.Repetition(), p.RepetitionWithin(plies)}
			if want := [2]shogi.RepetitionState{slow.repetition(), slow.repetitionWithin(plies)}; got != want {
				require.Equal(t, want, got, "%s moves %v, within %d", origin, p.History(), plies)
			}
			seen[0][got[0]]++
			seen[1][got[1]]++
		}
	}
	t.Log(seen)
	if !testing.Short() {
		assert.NotContains(t, slices.Concat(seen[0][:], seen[1][:]), 0, "the games must reach every state: %v", seen)
	}
}
