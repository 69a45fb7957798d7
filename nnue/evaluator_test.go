package nnue_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/seednet"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
)

var small = seednet.Shape{Family: "kp", Width: 128, A: 8, B: 8}

// starts has full games, handicaps, missing kings, and a piece where a missing king counts as standing.
func starts() []string {
	return slices.Concat(cases.Sample(cases.Lines("game.sfen"), 30), cases.Sample(cases.Lines("stress.sfen"), 30), []string{
		"startpos", "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1", "9/9/9/9/9/9/9/9/9 b - 1",
		"4k4/9/9/9/9/9/9/9/4G4 b 2R2B3G4S4N4L18P 1", "4r4/9/9/9/9/9/9/9/K8 w 18p 1",
	})
}

// wander does all that a program can do to positions, and calls visit on about half of them.
func wander(t *testing.T, steps int, visit func(*position.Position)) {
	t.Helper()
	r, texts := rand.New(rand.NewPCG(7, 7)), starts()
	pos, other := position.Start(), position.Start()
	for range steps {
		moves := slices.Collect(movegen.Moves(pos, movegen.LegalAll))
		ofKing := slices.IndexFunc(moves, func(m shogi.Move) bool { return !m.IsDrop() && m.From() == pos.King(pos.Turn()) })
		capture := slices.IndexFunc(moves, func(m shogi.Move) bool { return pos.Piece(m.To()) != shogi.NoPiece })
		switch n := r.IntN(100); {
		case n < 2:
			pos.CopyFrom(parse(t, texts[r.IntN(len(texts))]))
		case n < 4:
			pos, other = other, pos
		case n < 5:
			require.NoError(t, pos.Reset(new(other.Setup())))
		case n < 35 && pos.Ply() > 0:
			pos.Undo()
		case n < 40 && !pos.InCheck():
			pos.Do(shogi.NullMove)
		case n < 50 && ofKing >= 0:
			pos.Do(moves[ofKing])
		case n < 70 && capture >= 0:
			pos.Do(moves[capture])
		case len(moves) > 0:
			pos.Do(moves[r.IntN(len(moves))])
		}
		if r.IntN(3) > 0 {
			visit(pos)
		}
	}
}

func checkWandering(t *testing.T, n *seednet.Network, steps int) {
	t.Helper()
	if testing.Short() {
		steps /= 10
	}
	network := n.Load()
	require.Equal(t, n.String(), network.Shape())
	var want []int
	wander(t, steps, func(pos *position.Position) { want = append(want, slowRaw(n, pos)) })
	require.Greater(t, len(slices.Compact(slices.Sorted(slices.Values(want)))), len(want)/20, "the network tells positions apart")
	backendtest.Each(t, func(t *testing.T) {
		evaluator, i := network.NewEvaluator(), 0
		wander(t, steps, func(pos *position.Position) {
			require.Equal(t, want[i], evaluator.Raw(pos), "%s after %v", pos.SFEN(), pos.History())
			i++
		})
	})
}

func TestUpdatesFollowWhateverHappensToThePosition(t *testing.T) {
	for _, shape := range []seednet.Shape{
		{Family: "kp", Width: 384, A: 13, B: 70}, {Family: "halfkp", Width: 128, A: 24, B: 5},
		{Family: "sfnn", Width: 128, A: 16, B: 33}, {Family: "sfnn_halfka2", Width: 128, A: 7, B: 64},
	} {
		t.Run(shape.String(), func(t *testing.T) { checkWandering(t, seednet.New(shape, 2), 4000) })
	}
}

func TestExtremeWeights(t *testing.T) {
	for _, family := range []string{"kp", "sfnn"} {
		n := seednet.New(seednet.Shape{Family: family, Width: 128, A: 15, B: 32}, 3)
		for i := 0; i < len(n.Weights); i += 29 { // the sums wrap, and take three bytes to compress
			n.Weights[i] = []int16{math.MinInt16, math.MaxInt16, 16384}[i%3]
		}
		for _, stack := range n.Stacks {
			for o, weights := range stack[0].Weights {
				for i := range weights {
					weights[i] = []int8{127, -128}[(i/2+o)%2]
				}
			}
		}
		t.Run(family, func(t *testing.T) { checkWandering(t, n, 600) })
	}
}

func TestTheLargestShape(t *testing.T) {
	if testing.Short() {
		t.Skip("plain Go takes a millisecond for each position")
	}
	checkWandering(t, seednet.New(seednet.Shape{Family: "kp", Width: 4096, A: 128, B: 128}, 4), 60)
}

func TestALineLongerThanTheEvaluatorKeeps(t *testing.T) {
	n := seednet.New(small, 5)
	if !testing.Short() { // its 30 MiB take seconds under emulation
		n = seednet.New(seednet.Shape{Family: "halfkp", Width: 128, A: 8, B: 8}, 5)
	}
	evaluator, pos, r := n.Load().NewEvaluator(), position.Start(), rand.New(rand.NewPCG(8, 8))
	for pos.Ply() < 300 {
		if moves := slices.Collect(movegen.Moves(pos, movegen.LegalAll)); len(moves) > 0 {
			pos.Do(moves[r.IntN(len(moves))])
		} else {
			pos.Undo()
		}
		require.Equal(t, slowRaw(n, pos), evaluator.Raw(pos))
	}
	for ; pos.Ply() > 0; pos.Undo() {
		require.Equal(t, slowRaw(n, pos), evaluator.Raw(pos))
	}
}

// Do accepts any move that leaves the board consistent, such as a king's leap or a second pawn on a file.
func TestIllegalMovesThatDoAccepts(t *testing.T) {
	accepts := func(pos *position.Position, m shogi.Move) (ok bool) {
		defer func() { ok = recover() == nil }()
		pos.Do(m)
		return true
	}
	shapes := []seednet.Shape{small}
	if !testing.Short() {
		shapes = append(shapes, smallSFNN)
	}
	for _, shape := range shapes {
		n := seednet.New(shape, 11)
		evaluator, r, illegal := n.Load().NewEvaluator(), rand.New(rand.NewPCG(9, 9)), 0
		for _, text := range cases.Sample(starts(), 8) {
			pos := parse(t, text)
			for range 3000 {
				m := shogi.Move(r.Uint32())
				legal := pos.IsLegal(m)
				if !accepts(pos, m) {
					continue
				}
				if !legal {
					illegal++
				}
				if r.IntN(2) == 0 {
					require.Equal(t, slowRaw(n, pos), evaluator.Raw(pos), "%s after %v", text, pos.History())
				}
			}
		}
		assert.Greater(t, illegal, 100)
	}
}

func TestTheSameBoardWithOtherHandsIsNotMistaken(t *testing.T) {
	n := seednet.New(small, 6)
	evaluator := n.Load().NewEvaluator()
	evaluator.Raw(parse(t, "4k4/9/9/9/9/9/9/9/4K4 b 17PR 1"))
	pos := parse(t, "4k4/9/9/9/9/9/9/9/4K4 b P16p2g 1 moves 5i5h")
	assert.Equal(t, slowRaw(n, pos), evaluator.Raw(pos))
}

func TestScoresAreScaledTowardsZeroAndClamped(t *testing.T) {
	n := seednet.New(small, 7)
	clear(n.Stacks[0][2].Weights[0])
	for _, c := range []struct{ raw, scale, want int }{
		{31, 0, 1}, {-31, 0, -1}, {-47, 24, -1}, {48, 24, 2}, {-127, 128, 0}, {31753, 1, 31753},
		{31754, 1, nnue.MaxScore}, {math.MinInt32, 1, -nnue.MaxScore}, {math.MaxInt32, 128, nnue.MaxScore},
	} {
		n.Stacks[0][2].Biases[0] = int32(c.raw)
		network, err := load(n.Bytes(), nnue.Options{Scale: c.scale})
		require.NoError(t, err)
		assert.Equal(t, c.want, network.NewEvaluator().Evaluate(position.Start()), c)
	}
}

func TestEvaluateAllocatesNothing(t *testing.T) {
	network := seednet.New(small, 8).Load()
	backendtest.Each(t, func(t *testing.T) {
		evaluator, pos := network.NewEvaluator(), parse(t, cases.Lines("game.sfen")[0])
		moves := slices.Collect(movegen.Moves(pos, movegen.LegalAll))
		assert.Zero(t, testing.AllocsPerRun(1, func() {
			evaluator.Evaluate(pos)
			for _, m := range moves {
				pos.Do(m)
				evaluator.Evaluate(pos)
				pos.Undo()
			}
		}))
	})
}

// allocated is the bytes that f allocates, garbage included.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMemory(t *testing.T) {
	for _, shape := range []seednet.Shape{{Family: "kp", Width: 1024, A: 8, B: 32}, {Family: "sfnn", Width: 128, A: 15, B: 32}} {
		n := seednet.New(shape, 9)
		file := n.Bytes()
		var network *nnue.Network
		assert.Less(t, allocated(func() { network, _ = load(file, nnue.Options{}) }), uint64(2*len(n.Weights)+1<<20))
		assert.Less(t, allocated(func() { network.NewEvaluator() }), uint64(10e6))
	}
}

func TestGoroutinesShareANetworkAndAPosition(t *testing.T) {
	n := seednet.New(small, 10)
	network, pos := n.Load(), parse(t, "startpos moves 7g7f 3c3d 8h2b+")
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() { assert.Equal(t, slowRaw(n, pos), network.NewEvaluator().Raw(pos)) })
	}
	group.Wait()
}
