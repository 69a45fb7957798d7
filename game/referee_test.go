package game_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

func parsed(t testing.TB, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err, text)
	return pos
}

func words(o game.Outcome) string { return fmt.Sprint(o.Ending, " ", o.Winner) }

func TestOutcome(t *testing.T) {
	const (
		goesOn  = "unknown unknown"
		shuffle = " 5i5h 5a5b 5h5i 5b5a"
		chase   = "8k/9/9/9/9/9/9/9/K6R1 b - 1 moves 2i1i"
		checks  = " 1a2a 1i2i 2a1a 2i1i"
		mate    = "7k1/9/7P1/9/9/9/9/9/9 b G 1 moves G*2b"
		entered = "9/4K4/9/9/9/9/9/4k4/9 b - 1 moves "
	)
	try := game.Rules{Declaration: position.TryRule}
	for _, c := range []struct {
		text  string
		rules game.Rules
		want  string
	}{
		{"startpos", game.Rules{}, goesOn},
		{mate, game.Rules{}, "mate black"},
		{mate, game.Rules{MaxMoves: 1}, "mate black"},
		{"8k/6G2/8P/9/9/9/9/9/9 w - 1", game.Rules{}, "mate black"}, // not in check
		{"moves" + strings.Repeat(shuffle, 2), game.Rules{}, goesOn},
		{"moves" + strings.Repeat(shuffle, 3), game.Rules{MaxMoves: 12}, "repetition draw"},
		{chase + strings.Repeat(checks, 3), game.Rules{}, "perpetual-check white"},
		{strings.TrimSuffix(chase, " 2i1i") + strings.Repeat(" 2i1i 1a2a 1i2i 2a1a", 3), game.Rules{}, "perpetual-check white"},
		{"4k4/9/9/9/9/9/9/9/4K4 b P 1 moves P*5b 5a5b 5i5h 5b4b 5h5i 4b5a 5i5h 5a4a 5h5i 4a5a", game.Rules{}, goesOn}, // a poorer hand
		{"moves 7g7f", game.Rules{MaxMoves: 2}, goesOn},
		{"moves 7g7f 3c3d", game.Rules{MaxMoves: 2}, "move-limit draw"},
		{"4k4/9/9/9/9/9/9/9/4K4 b - 257", game.Rules{MaxMoves: 256}, "move-limit draw"},
		{entered + "5b5a", game.Rules{}, goesOn},
		{entered + "5b5a", try, "try black"},
		{entered + "5b4b 5h5i", try, "try white"},
		{"4K4/9/9/9/9/9/9/4k4/9 w - 2", try, "try black"},
		{"4K4/9/9/9/9/9/9/4k4/9 b G 1 moves G*1a", try, goesOn}, // the king did not move there
	} {
		referee := game.Referee{Rules: c.rules}
		assert.Equal(t, c.want, words(referee.Outcome(parsed(t, c.text))), c.text)
	}
	assert.False(t, new(game.Referee).Outcome(nil).IsOver())
	assert.False(t, new(game.Referee).Declare(nil).IsOver())
}

func TestDeclare(t *testing.T) {
	const entered = "9/GGSSK4/PPPPPP3/9/9/9/9/9/4k4 b RB"
	for want, c := range map[string]struct {
		hand string
		rule position.DeclarationRule
	}{
		"declaration black": {"8P", position.Points27},
		"declaration white": {"7P", position.Points27},
		"declaration draw":  {"7P", position.Points24},
		"try black":         {"", position.TryRule},
	} {
		referee := game.Referee{Rules: game.Rules{Declaration: c.rule}}
		assert.Equal(t, want, words(referee.Declare(parsed(t, entered+c.hand))))
	}
}

// obviousOutcome asks the generator and the whole history.
func obviousOutcome(pos *position.Position) game.Outcome {
	us, them := game.WonBy(pos.Turn()), game.WonBy(pos.Turn().Opponent())
	if movegen.Count(pos, movegen.LegalAll) == 0 {
		return game.Outcome{Ending: game.Mate, Winner: them}
	}
	return map[shogi.RepetitionState]game.Outcome{
		shogi.RepetitionDraw: {Ending: game.Repetition, Winner: game.Draw},
		shogi.RepetitionWin:  {Ending: game.PerpetualCheck, Winner: us},
		shogi.RepetitionLose: {Ending: game.PerpetualCheck, Winner: them},
	}[pos.Repetition()]
}

// One referee sees games that grow, are taken back, pass and go back and forth.
func TestOutcomeAgreesWithTheObviousOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var referee game.Referee
	var list movegen.List
	seen := map[game.Ending]int{}
	for _, sfen := range append(cases.Sample(cases.Lines("stress.sfen"), 600), cases.Sample(cases.Lines("games.usi"), 100)...) {
		pos := parsed(t, sfen)
		for range 150 {
			got := referee.Outcome(pos)
			if want := obviousOutcome(pos); got != want {
				require.Equal(t, want, got, "%s after %v", sfen, pos.History())
			}
			seen[got.Ending]++
			movegen.Generate(pos, movegen.LegalAll, &list)
			back := shogi.NoMove
			if history := pos.History(); len(history) >= 2 {
				back = shogi.NewMove(history[len(history)-2].To(), history[len(history)-2].From())
			}
			switch choice := rng.IntN(60); {
			case choice == 0 || list.Len() == 0:
				for range min(pos.Ply(), 1+rng.IntN(5)) {
					pos.Undo()
				}
			case choice == 1 && !pos.InCheck():
				pos.Do(shogi.NullMove)
			case choice < 55 && pos.IsLegal(back):
				pos.Do(back)
			default:
				pos.Do(list.At(rng.IntN(list.Len())))
			}
		}
	}
	assert.Positive(t, seen[game.Mate])
	assert.Positive(t, seen[game.Repetition])
}

// The occurrences lie far apart, and the referee's memory grows between them.
func TestAFourthOccurrenceInALongGame(t *testing.T) {
	pos := parsed(t, "4k4/9/9/9/9/9/9/9/4K4 b - 1")
	rng := rand.New(rand.NewPCG(5, 6))
	var referee game.Referee
	var list movegen.List
	fourths := 0
	// Each king wanders in its own two ranks, so that positions recur by chance.
	for pos.Ply() < 5000 {
		movegen.Generate(pos, movegen.LegalAll, &list)
		if m := list.At(rng.IntN(list.Len())); m.To().Rank() < 2 || m.To().Rank() > 6 {
			pos.Do(m)
			got := referee.Outcome(pos)
			require.Equal(t, obviousOutcome(pos), got, pos.Ply())
			if got.Ending == game.Repetition {
				fourths++
			}
		}
	}
	assert.Positive(t, fourths)
}

func TestEveryMateAfterOneMoveIsSeen(t *testing.T) {
	var referee game.Referee
	mates := 0
	for _, sfen := range cases.Sample(cases.Lines("stress.sfen"), 1000) {
		pos := parsed(t, sfen)
		for m := range movegen.Moves(pos, movegen.LegalAll) {
			pos.Do(m)
			if mated := movegen.IsMated(pos); mated != (referee.Outcome(pos).Ending == game.Mate) {
				t.Fatalf("%s moves %v: mated is %v", sfen, m, mated)
			} else if mated {
				mates++
			}
			pos.Undo()
		}
	}
	assert.Positive(t, mates)
}

func TestStalematesAreSeen(t *testing.T) {
	for _, text := range []string{
		"8k/6G2/9/9/9/9/9/9/9 b P 1 moves P*1c",   // nothing but the king
		"R6pk/9/7G1/9/9/9/9/9/9 b P 1 moves P*5e", // a pinned pawn
		"8k/6G2/9/9/9/9/9/p8/9 b P 1 moves P*1c",  // a free pawn
		"8k/6G2/9/9/9/9/9/9/s8 b P 1 moves P*1c",  // a silver with no step ahead
		"R6gk/9/7G1/9/9/9/9/9/9 b P 1 moves P*5e", // a pinned gold, which can step along its pin
		"R6sk/9/7G1/9/9/9/9/9/9 b P 1 moves P*5e", // a pinned silver, which cannot
	} {
		for _, pos := range []*position.Position{parsed(t, text), flipped(t, parsed(t, text))} {
			assert.Equal(t, obviousOutcome(pos), new(game.Referee).Outcome(pos), text)
		}
	}
}

// flipped is pos with the players exchanged, and with its last move.
func flipped(t *testing.T, pos *position.Position) *position.Position {
	last := pos.LastMove().Move()
	pos.Undo()
	pos = pos.FlipSide()
	require.NoError(t, pos.Play(last.FlipSide()))
	return pos
}

func TestNames(t *testing.T) {
	for e := game.UnknownEnding; e <= game.Interrupted; e++ {
		back, err := game.ParseEnding(e.String())
		require.NoError(t, err)
		assert.Equal(t, e, back)
	}
	_, err := game.ParseEnding("tsumi")
	assert.ErrorContains(t, err, "want one of unknown, resignation")
	assert.Equal(t, "Ending(12) Winner(4)", words(game.Outcome{Ending: 12, Winner: 4}))
}

// BenchmarkPlayout plays the same random games by turns without a referee and
// with one, and reports the medians of a ply's time and of what the referee adds.
func BenchmarkPlayout(b *testing.B) {
	for _, plies := range []int{256, 4096, 100_000} {
		b.Run(fmt.Sprintf("plies=%d", plies), func(b *testing.B) {
			var list movegen.List
			start, pos := position.Start(), position.Start()
			games := randomGames(plies, 100_000/plies)
			play := func(refereed bool) time.Duration {
				var referee game.Referee
				began := time.Now()
				for _, choices := range games {
					pos.CopyFrom(start)
					for _, choice := range choices {
						if refereed && referee.Outcome(pos).Ending == game.Mate {
							b.Fatal("a mate in mid-game")
						}
						movegen.Generate(pos, movegen.LegalAll, &list)
						pos.Do(list.At(int(choice)))
					}
				}
				return time.Since(began)
			}
			play(true) // to allocate
			var times, ratios []float64
			for b.Loop() {
				without := float64(play(false))
				times, ratios = append(times, without), append(ratios, float64(play(true))/without)
			}
			slices.Sort(times)
			slices.Sort(ratios)
			b.ReportMetric(times[b.N/2]/float64(plies*len(games)), "ns/ply")
			b.ReportMetric(100*(ratios[b.N/2]-1), "%added")
		})
	}
}

// randomGames returns games with no mate, as the place of each move in its list.
func randomGames(plies, n int) (games [][]uint16) {
	var list movegen.List
	rng := rand.New(rand.NewPCG(3, 4))
	for range n {
		var choices []uint16
		for pos := position.Start(); len(choices) < plies; {
			if movegen.Generate(pos, movegen.LegalAll, &list); list.Len() > 0 {
				choices = append(choices, uint16(rng.IntN(list.Len())))
				pos.Do(list.At(int(choices[len(choices)-1])))
				continue
			}
			for range min(2+rng.IntN(8), len(choices)) { // the mate may have been forced
				pos.Undo()
			}
			choices = choices[:pos.Ply()]
		}
		games = append(games, choices)
	}
	return games
}
