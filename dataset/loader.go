package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"

	"github.com/idaten-go/shogi/position"
)

// LoaderOptions says what batches a [Loader] gives. Only BatchSize has to be set. Weight
// is also set if an input has weights, and NoResult if no sample has a result.
type LoaderOptions struct {
	Options
	BatchSize int
	// DropLast leaves out the samples that do not fill a batch on every rank.
	DropLast bool
	// Shuffle gives each epoch an order of its own, which depends on Seed.
	// ShuffleBuffer is how many samples are mixed at a time, or 0 for 131,072.
	Shuffle       bool
	ShuffleBuffer int
	Seed          uint64
	// Mirror replaces each sample by its mirror image, with a chance of one half.
	Mirror bool
	// Rank, from 0, picks one of Ranks shares. These have no sample in common, differ
	// in size by one at most, and come in the same number of batches.
	Rank, Ranks int
	// Worker, from 0, picks one of Workers parts of the rank's batches.
	Worker, Workers int
	// Memory, if set, is asked where to put each batch, as in [Batch.Start].
	Memory func(size int) ([]byte, error)
}

// A Loader makes batches straight from files of records or self-play games, in
// memory that does not grow with them. One goroutine may use it at a time.
//
// The files are cut into blocks of a few records, or of whole games. An epoch
// puts the blocks in a random order, and gives each rank one stretch of that
// order. A rank's samples then pass through a pool, from which they leave at random.
type Loader struct {
	// Gaps counts the samples of all ranks. An epoch has those that are Kept.
	Gaps Gaps
	// Batches is how many this loader gives in an epoch.
	Batches int64
	// Batch is what every epoch fills again and again.
	Batch *Batch
	// Salt may be set before an epoch, to the same for all of a rank's workers. The
	// rank keeps its samples, but shuffles and mirrors them differently.
	Salt uint64

	options LoaderOptions
	index   index
	// The rank has rankSamples in rankBatches. This loader's batches start at
	// firstBatch, and from and to are their stretch of the rank's samples.
	rankSamples, rankBatches, firstBatch int64
	from, to                             int64

	// What reading and expanding reuse.
	pool   []entry
	entry  entry
	reader reader
	buffer [1 << 16]byte
	pos    position.Position
	sample Sample
}

// Loader returns one over the inputs, which must be regular files and not Text. Call
// [Loader.Close] at the end. Samples without a result are treated as in [Source.Encode].
//
// It reads self-play files through once, and with [Source.Skip] all files. Otherwise
// records are counted by their files' sizes, and checked when their batch comes.
func (s *Source) Loader(ctx context.Context, o LoaderOptions) (l *Loader, err error) {
	o.Ranks, o.Workers, o.ShuffleBuffer = cmp.Or(o.Ranks, 1), cmp.Or(o.Workers, 1), cmp.Or(o.ShuffleBuffer, 1<<17)
	if o.BatchSize < 1 || o.ShuffleBuffer < 1 || o.Rank < 0 || o.Rank >= o.Ranks || o.Worker < 0 || o.Worker >= o.Workers {
		return nil, errors.New("the batch size, the shuffle buffer, the rank or the worker is out of range")
	} else if err := s.refuseText(); err != nil {
		return nil, err
	}
	l = &Loader{index: index{blockSamples: minBlockSamples, maxBlocks: maxBlocks, targets: newTargets(s.Fill, o.Options), open: map[int]*os.File{}}}
	if s.Skip != nil {
		l.reader.skip = func(error) {} // the index reports them
	}
	for _, in := range s.Inputs {
		if err := l.index.addFile(ctx, in, s.Skip); err != nil {
			return nil, err
		}
	}
	if l.Gaps = l.index.targets.gaps(); l.Gaps.Kept == 0 {
		return nil, fmt.Errorf("the files have %w", ErrNoSamples)
	}
	o.Options, o.Weight = l.index.targets.trim(o.Options), o.Weight || s.has(SAZ2)
	from, to := share(l.Gaps.Kept, o.Rank, o.Ranks)
	l.options, l.rankSamples, l.rankBatches = o, to-from, numBatches(l.Gaps.Kept, o.Ranks, o.BatchSize, o.DropLast)
	first, end := share(l.rankBatches, o.Worker, o.Workers)
	l.firstBatch, l.Batches, l.from, l.to = first, end-first, l.samplesBefore(first), l.samplesBefore(end)
	if end == l.rankBatches {
		l.to = l.rankSamples // so that the shuffle picks what DropLast leaves out
	}
	if l.Batch, err = NewBatch(o.Options, int(min(int64(o.BatchSize), l.rankSamples))); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Loader) samplesBefore(batch int64) int64 {
	return samplesBefore(batch, l.rankBatches, l.rankSamples, l.options.BatchSize)
}

// Close closes the files.
func (l *Loader) Close() { l.index.close() }

// errEpochDone ends an epoch after its last batch, or when its loop is left.
var errEpochDone = errors.New("the epoch is done")

// Epoch yields the batches of the epoch with that number, or stops at an error. Each
// lasts until the next. One is empty only if the rank has fewer samples than batches.
func (l *Loader) Epoch(ctx context.Context, number uint64) iter.Seq2[*Batch, error] {
	return func(yield func(*Batch, error) bool) {
		if l.Batches == 0 {
			return
		}
		next, mirror := l.firstBatch, l.chance(number, forMirror)
		entries, size := make([]entry, 0, l.Batch.capacity), l.samplesBefore(next+1)-l.samplesBefore(next)
		send := func() error {
			if err := l.fill(ctx, entries, mirror); err != nil {
				return err
			}
			if next++; !yield(l.Batch, nil) || next == l.firstBatch+l.Batches {
				return errEpochDone
			}
			entries, size = entries[:0], l.samplesBefore(next+1)-l.samplesBefore(next)
			return nil
		}
		err := l.draw(ctx, number, func(e *entry) error {
			if entries = append(entries, *e); int64(len(entries)) < size {
				return nil
			}
			return send()
		})
		for err == nil { // the batches that are left are empty
			err = send()
		}
		if !errors.Is(err, errEpochDone) {
			yield(nil, err)
		}
	}
}

// fill expands a batch. It was gathered before its memory is asked for, as that may mean waiting.
func (l *Loader) fill(ctx context.Context, entries []entry, mirror *rand.Rand) (err error) {
	var memory []byte
	if l.options.Memory != nil {
		if memory, err = l.options.Memory(l.Batch.Size()); err != nil {
			return err
		}
	}
	err = cmp.Or(ctx.Err(), l.Batch.Start(memory))
	for i := 0; i < len(entries) && err == nil; i++ {
		err = l.expand(&entries[i], l.options.Mirror && mirror.IntN(2) == 1)
	}
	l.Batch.Finish()
	return err
}

func (l *Loader) expand(e *entry, mirrored bool) error {
	in := &l.index.inputs[e.file]
	codes := in.Format.codes()
	rec, err := codes.Decode(e.record[:codes.Size()], &l.pos)
	if err != nil {
		return in.name(in.Format.recordError(e.number, err))
	}
	if l.sample.fromRecord(rec); e.search != nil {
		l.sample.Value, l.sample.Weight, l.sample.Visits = e.search.value, e.search.weight, e.search.visits
	}
	return l.Batch.Add(&l.pos, &l.sample, mirrored)
}
