package mate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
)

func TestNonPromotionAvoidsAPawnDropMate(t *testing.T) {
	s := newSolver(t, 1)
	for sfen, want := range map[string]string{
		"7k1/4l4/5R3/5RS2/9/9/9/9/9 b NPg 1":   "4c2c",
		"9/9/9/9/2r6/+b+L2l4/4g4/1K7/9 w np 1": "7e7h",
		"6l2/8k/5R3/4b2GB/9/9/9/9/9 b Pn 1":    "4c1c",
	} {
		first, length := Within(parse(t, sfen), 7)
		require.Equal(t, want, first.String(), sfen)
		require.Equal(t, 7, length, sfen)
		result := solve(t, s, parse(t, sfen), Options{Shortest: true})
		require.Len(t, result.Moves, 7, sfen)
		requireMatingLine(t, parse(t, sfen), result)
	}
}

func TestEveryCheckIsListedOrDelayed(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 13))
	var list movegen.List
	for range 2000 {
		pos := randomProblem(rng)
		movegen.Generate(pos, movegen.LegalChecks, &list)
		checks := slices.Clone(list.Moves())
		for _, m := range list.Moves() {
			if other := checkingNonPromotion(pos, m); other != shogi.NoMove {
				checks = append(checks, other)
			}
		}
		require.ElementsMatch(t, generated(pos, true), checks, pos.SFEN())
	}
}

// Only P*3a holds out for two plies. Where it checks, a weaker attacker might have no
// answer to it, which would make it illegal. So both searches must note the rule.
func TestADefenceByACheckingPawnDropIsNoted(t *testing.T) {
	s := newSolver(t, 1)
	for sfen, checks := range map[string]bool{
		"5R2k/6K2/8P/9/9/9/9/9/9 w 2p 1":  true,
		"5R2k/6G2/8P/9/9/9/9/9/K8 w 2p 1": false,
	} {
		pos := parse(t, sfen)
		require.Equal(t, NoMate, solve(t, s, pos, Options{DefenderFirst: true, Plies: 2}).Verdict, sfen)
		require.Equal(t, checks, s.root.flags&pawnRule != 0, sfen)

		short := shortSearchIn(pos, pos)
		require.False(t, short.defencesLose(uint(shogi.NewSquare(3, 0)), 1), sfen)
		require.Equal(t, checks, short.pawnRule > 0, sfen)
	}
}
