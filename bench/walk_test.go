package bench

import (
	"cmp"
	"context"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
)

// slowWalk is the walk as docs/bench.md defines it, on the oracle's rules. It
// shares no arithmetic with the walker. line is the positions from the root on.
func slowWalk(sum *tally, line []oracle.Position, path uint32, depth int, seeksMates bool) {
	p := line[len(line)-1]
	inCheck := p.InCheck(p.Turn)
	sum.nodes++
	sum.Checksum += path
	if inCheck {
		sum.Checksum += 2 * path
	}
	if state := slowRepetitionWithin(line, 16); state != shogi.RepetitionNone {
		sum.Repetitions++
		sum.answers += 4 * uint32(state) * path
	}
	if seeksMates && !inCheck && len(p.MatesInOne()) > 0 {
		sum.Mates++
		sum.answers += path
	}
	if depth == 0 {
		return
	}
	for _, m := range p.Candidates() {
		captures := p.Squares[m.To()] != shogi.NoPiece
		if walked := inCheck || captures || depth > 2 && int64(m)*40503%65536 < 4096; !walked || p.After(m).InCheck(p.Turn) {
			continue
		}
		child := (path + uint32(m)) * 2654435761
		if captures && slowExchange(p, m) >= 0 {
			sum.Exchanges++
			sum.answers += 2 * child
		}
		if p.GivesCheck(m) {
			sum.Checksum += 4 * child
		}
		slowWalk(sum, append(line, p.After(m)), child, depth-1, seeksMates)
	}
}

// slowExchange plays out the captures that follow the capture m, and returns
// what m wins: very little, if it puts a king where it can be taken.
func slowExchange(p oracle.Position, m shogi.Move) int {
	to := m.To()
	gain := int(exchangeValues[p.Squares[to].Type()])
	p = p.After(shogi.NewMove(m.From(), to))
	attackers := p.Attackers(to, p.Turn)
	switch {
	case len(attackers) == 0:
		return gain
	case p.Squares[to].Type() == shogi.King:
		return math.MinInt32
	}
	cost := func(sq shogi.Square) int32 { return cmp.Or(exchangeValues[p.Squares[sq].Type()], math.MaxInt32) }
	from := slices.MinFunc(attackers, func(a, b shogi.Square) int { return cmp.Compare(cost(a), cost(b)) })
	return gain - max(0, slowExchange(p, shogi.NewMove(from, to)))
}

// slowRepetitionWithin judges the last position of line as a search does.
func slowRepetitionWithin(line []oracle.Position, plies int) shogi.RepetitionState {
	now := line[len(line)-1]
	for i := len(line) - 3; i >= max(0, len(line)-1-plies); i -= 2 {
		if line[i] == now {
			return slowVerdict(line)
		}
		if state := slowHands(now, line[i]); state != shogi.RepetitionNone {
			return state
		}
	}
	return shogi.RepetitionNone
}

// slowRepetition judges the last position of line as a referee does.
func slowRepetition(line []oracle.Position) (state shogi.RepetitionState) {
	now, occurrences := line[len(line)-1], 0
	for _, then := range line {
		if then == now {
			occurrences++
		}
		state = cmp.Or(slowHands(now, then), state)
	}
	if occurrences >= 4 {
		return slowVerdict(line)
	}
	return state
}

func slowHands(now, then oracle.Position) shogi.RepetitionState {
	held, had := now.Hands[now.Turn], then.Hands[now.Turn]
	switch {
	case now.Squares != then.Squares || now.Turn != then.Turn || held == had:
	case held.Covers(had):
		return shogi.RepetitionSuperior
	case had.Covers(held):
		return shogi.RepetitionInferior
	}
	return shogi.RepetitionNone
}

// slowVerdict judges the moves since the last position of line first occurred.
func slowVerdict(line []oracle.Position) shogi.RepetitionState {
	now, alwaysChecked := line[len(line)-1], [2]bool{true, true}
	for _, p := range line[slices.Index(line, now)+1:] {
		alwaysChecked[p.Turn^1] = alwaysChecked[p.Turn^1] && p.InCheck(p.Turn)
	}
	switch {
	case alwaysChecked[now.Turn]:
		return shogi.RepetitionLose
	case alwaysChecked[now.Turn^1]:
		return shogi.RepetitionWin
	}
	return shogi.RepetitionDraw
}

// corpusWalks is what slowWalk gives on the whole corpus, as docs/bench.md does.
var corpusWalks = map[string]tally{
	"mate":    {WalkTotals{966219049, 89725, 1308905, 17, 0}, 2181312, 945437316},
	"no-mate": {WalkTotals{966219049, 0, 1308905, 17, 0}, 2181312, 2210054842},
}

func slowWalks(sfens []string, depth int, seeksMates bool) (sum tally) {
	for i, sfen := range sfens {
		slowWalk(&sum, []oracle.Position{oracle.Parse(sfen)}, uint32(i+1), depth, seeksMates)
	}
	return sum
}

func TestCorpusWalksComeFromTheOracle(t *testing.T) {
	if os.Getenv("IDATEN_SLOW_WALK") == "" {
		t.Skip("it takes minutes; set IDATEN_SLOW_WALK=1")
	}
	assert.Equal(t, corpusWalks["no-mate"], slowWalks(corpus.Game(), 4, false))
	assert.Equal(t, corpusWalks["mate"], slowWalks(corpus.Game(), 4, true))
}

// smallWalks keeps the positions whose walks the oracle can do in a moment.
func smallWalks(sfens []string) []string {
	return slices.DeleteFunc(sfens, func(sfen string) bool {
		var w walker
		pos := parseAll([]string{sfen})[0]
		w.visit(pos, 1, walkDepth, pos.InCheck())
		return w.nodes > 500
	})
}

// tinyWalks has a position whose walk meets mates, and one whose walk repeats.
var tinyWalks = []string{"4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "Kp2+r4/1r7/2+b6/9/9/9/9/8k/9 b P 1"}

func TestWalksAgainstTheOracle(t *testing.T) {
	sfens := slices.Clone(tinyWalks)
	if !testing.Short() {
		sfens = append(sfens, smallWalks(append(cases.Sample(corpus.Game(), 60), cases.Sample(cases.Lines("stress.sfen"), 40)...))...)
	}
	want := map[bool]tally{false: slowWalks(sfens, 4, false), true: slowWalks(sfens, 4, true)}
	require.NotContains(t, []uint64{want[true].Mates, want[true].Exchanges, want[true].Repetitions}, uint64(0), "every answer must be covered")
	backendtest.Each(t, func(t *testing.T) {
		for _, w := range walkWorkloads(sfens) {
			job := w.prepare()
			require.NoError(t, job.pass(t.Context()))
			assert.Equal(t, want[w.tree.seeksMates], *job.tally, w.name)
		}
	})
}

func TestWalksStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, w := range walkWorkloads(corpus.Game()[:1]) {
		assert.ErrorIs(t, w.prepare().pass(ctx), context.Canceled, w.name)
	}
}
