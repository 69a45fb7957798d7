package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
)

// SplitOptions says how [Source.Split] chooses.
type SplitOptions struct {
	// Test is the chance that a game goes to the test set, between 0 and 1.
	Test float64
	Seed uint64
	// ByPosition chooses for each position, and so takes records in any order. Each game
	// is then in both sets, and a network can learn the winners of the test set's games.
	ByPosition bool
}

// SplitCounts is the number of samples in each set.
type SplitCounts struct {
	Train, Test int64
	// Excluded counts those of the test set's games that were left out, because the training set has the position.
	Excluded int64
}

// The errors of [Source.Split] that other options may avoid.
var (
	ErrGameOrder = errors.New("its games cannot be told apart, since its records are not in the order of their moves")
	ErrEmptySet  = errors.New("a set would be empty")
)

// Split writes each game to one of two sets, in the inputs' format, as [Counts] describes.
// The game and the seed decide which. Records must be in the order of their games.
//
// The test set gives no sample of a position that the training set has, as if
// [DedupOptions.Exclude] had named that. After an error, what was written is of no use.
func (s *Source) Split(ctx context.Context, train, test io.Writer, o SplitOptions) (n SplitCounts, err error) {
	if !(o.Test > 0 && o.Test < 1) {
		return n, fmt.Errorf("the test set's share must be between 0 and 1, not %v", o.Test)
	}
	both := &sets{seed: mix(o.Seed), test: o.Test}
	for i, w := range []io.Writer{trainSet: train, testSet: test} {
		if both.out[i], err = s.output(w); err != nil {
			return n, err
		}
	}
	if o.ByPosition {
		if err = s.read(ctx, s.Inputs, (&positionSplitter{sets: both}).add); err == nil {
			err = both.out[testSet].finish()
		}
	} else {
		n.Excluded, err = s.splitGames(ctx, both)
	}
	if n.Train, n.Test = both.samples[trainSet], both.samples[testSet]-n.Excluded; err != nil {
		return n, err
	} else if n.Train+n.Test == 0 {
		return n, ErrNoSamples
	} else if n.Train == 0 || n.Test == 0 {
		return n, fmt.Errorf("%w: %d samples for training and %d for testing", ErrEmptySet, n.Train, n.Test)
	}
	return n, both.out[trainSet].finish()
}

const (
	trainSet = iota
	testSet
)

// sets is the two outputs of a split.
type sets struct {
	seed    uint64
	test    float64
	out     [2]*output
	samples [2]int64
}

func (s *sets) setOf(hash uint64) int {
	if math.Ldexp(float64(hash>>11), -53) < s.test { // the top 53 bits as a fraction
		return testSet
	}
	return trainSet
}

// gameSplitter gathers the items of one game, and lets a hash of their positions decide its set.
type gameSplitter struct {
	*sets
	sieve *sieve // in front of the test set
	order gameOrder

	// The items that wait, one after another, and where each ends in data and in marks.
	data  []byte
	marks []mark
	ends  [][2]int
	set   int // of their game, or undecided
}

const (
	undecided = -1
	// maxWaiting bounds the memory if records go on without a game's end in sight.
	maxWaiting = 1024
)

func (s *Source) splitGames(ctx context.Context, both *sets) (excluded int64, err error) {
	g := &gameSplitter{sets: both, set: undecided, order: gameOrder{leftAt: map[uint64]bool{}}}
	if g.sieve, err = newSieve(s, both.out[testSet]); err != nil {
		return 0, err
	}
	defer g.sieve.close()
	if err := s.read(ctx, s.Inputs, g.add); err != nil {
		return 0, err
	}
	if err := cmp.Or(g.order.endFile(), g.flush()); err != nil {
		return 0, err
	}
	err = g.sieve.finish(ctx)
	return g.sieve.Excluded, err
}

func (g *gameSplitter) add(it *item) error {
	isNew, err := g.order.startsGame(it)
	if err == nil && (isNew || len(g.ends) == maxWaiting) {
		err = g.flush()
	}
	if err != nil {
		return err
	}
	if isNew {
		g.set = undecided
	}
	g.data, err = it.appendBytes(g.data)
	g.marks = it.appendMarks(g.marks)
	g.ends = append(g.ends, [2]int{len(g.data), len(g.marks)})
	return err
}

// flush sends the items that wait to their set.
func (g *gameSplitter) flush() (err error) {
	if g.set == undecided {
		hash := g.seed
		for _, m := range g.marks {
			hash = m.hash(hash)
		}
		g.set = g.setOf(hash)
	}
	g.samples[g.set] += int64(len(g.marks))
	var from [2]int
	for _, to := range g.ends {
		data, marks := g.data[from[0]:to[0]], g.marks[from[1]:to[1]]
		if from = to; g.set == testSet {
			err = g.sieve.hold(data, marks)
		} else {
			err = g.out[trainSet].add(data)
			for i := 0; i < len(marks) && err == nil; i++ {
				err = g.sieve.bar(marks[i].likeness)
			}
		}
		if err != nil {
			return err
		}
	}
	g.data, g.marks, g.ends = g.data[:0], g.marks[:0], g.ends[:0]
	return nil
}
