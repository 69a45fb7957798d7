package dataset

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/idaten-go/shogi/position"
)

// EncodeOptions says what [Source.Encode] writes. Policy and Weight are also set
// if an input has visits or weights.
type EncodeOptions struct {
	Options
	// Mirror follows each sample by its mirror image.
	Mirror bool
	// Planned, if set, is told the number of rows and bytes before any is written. Skipped
	// records make them fewer. With a stream, rows is negative and bytes is for one row.
	Planned func(rows, bytes int64)
	// Confirm, if set, is called just before the old arrays are replaced, and can prevent that.
	Confirm func(Encoded) error
}

func (o *EncodeOptions) rowsPerSample() int {
	if o.Mirror {
		return 2
	}
	return 1
}

// Encoded is what [Source.Encode] has written.
type Encoded struct {
	Arrays []Array
	Rows   int64
	Gaps   Gaps
	// Removed names the files of an earlier run that this one does not write.
	Removed []string
}

// ErrNoSamples is the error of a task that would have nothing to give.
var ErrNoSamples = errors.New("no samples")

// Encode writes the samples in dir, which it makes if need be, as a NAME.npy for each
// array. These replace an earlier run's as a whole: after any error, such as
// [ErrNoSamples], those are as they were.
//
// If no sample has a score, or none a result, there is no such array. Otherwise
// those without are left out, unless [Source.Fill] says not to.
func (s *Source) Encode(ctx context.Context, dir string, o EncodeOptions) (done Encoded, err error) {
	o.Policy, o.Weight = o.Policy || s.has(HCPE3, SAZ2), o.Weight || s.has(SAZ2)
	e := &encoder{Source: s, options: o, targets: newTargets(s.Fill, o.Options)}
	if err := e.plan(ctx); err != nil {
		return done, err
	}
	out := &arrayFiles{Set: newSet(dir), arrays: o.arrays()}
	defer out.Discard()
	if err := out.create(); err != nil {
		return done, err
	}
	err = e.write(ctx, out)
	if done.Rows, done.Gaps = e.rows, e.targets.gaps(); err != nil {
		return done, err
	} else if done.Rows == 0 {
		return done, ErrNoSamples
	}
	if err := out.finish(e.targets.trim(o.Options).arrays(), done.Rows); err != nil {
		return done, err
	}
	done.Arrays, done.Removed = out.arrays, out.Obsolete()
	return done, out.Commit(func() error {
		if err := ctx.Err(); err != nil || o.Confirm == nil {
			return err
		}
		return o.Confirm(done)
	})
}

// An encoder has one goroutine read and check the input, which settles every sample's
// row and makes the first fault the one that is reported. The others expand samples
// into planes and write them straight to their place in the files.
type encoder struct {
	*Source
	options EncodeOptions
	targets targets
	planned int64 // rows, or negative if they are not known
	rows    int64 // so far
}

// plan sizes up the run. Files of games have to be read for that.
func (e *encoder) plan(ctx context.Context) error {
	r, t := new(reader), e.targets
	if e.Skip != nil {
		r.skip = func(error) {} // the second reading reports them
	}
	for i, in := range e.Inputs {
		var n int64
		var err error
		switch {
		case in.Size < 0:
		case in.Format.size() != 0:
			n, err = r.countRecords(ctx, &in)
			t.admit(true, true, n)
		default:
			err = r.readAll(ctx, e.Inputs[i:i+1], func(it *item) error {
				if in.Format == Text {
					return it.samples(func(_ *position.Position, s *Sample) error { t.admit(s.HasScore, s.HasResult, 1); return nil })
				}
				n, hasResult := it.count()
				t.admit(true, hasResult, n)
				return nil
			})
		}
		if err != nil {
			return err
		}
	}
	e.targets.need = t.need // so that no row is written in vain
	var bytes int64
	if slices.ContainsFunc(e.Inputs, func(in Input) bool { return in.Size < 0 }) {
		e.planned, bytes = -1, int64(e.options.rowSize())
	} else {
		e.planned = t.gaps().Kept * int64(e.options.rowsPerSample())
		for _, a := range t.trim(e.options.Options).arrays() {
			bytes += a.layout.Offset(e.planned)
		}
	}
	if e.options.Planned != nil {
		e.options.Planned(e.planned, bytes)
	}
	return nil
}

// The memory for rows: one worker's fits its cache, and the total holds for any
// number of cores.
const (
	chunkBytes     = 1 << 20
	allChunksBytes = 32 << 20
)

// shareOut returns the number of workers and of samples in a chunk.
func shareOut(cores, sampleBytes int) (workers, chunkSize int) {
	workers = min(cores, allChunksBytes/sampleBytes)
	return workers, min(chunkBytes, allChunksBytes/workers) / sampleBytes
}

// A chunk is consecutive samples, for one worker.
type chunk struct {
	firstRow int64
	samples  []placedSample
}

type placedSample struct {
	setup position.Setup
	Sample
}

func (e *encoder) write(ctx context.Context, out *arrayFiles) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	perSample := e.options.rowsPerSample()
	workers, chunkSize := shareOut(runtime.GOMAXPROCS(0), e.options.rowSize()*perSample)

	// Chunks go round from the reader to a worker and back. Either channel has
	// room for them all, so only waiting for a free one can block.
	free, filled := make(chan *chunk, 2*workers), make(chan *chunk, 2*workers)
	for range cap(free) {
		free <- &chunk{samples: make([]placedSample, 0, chunkSize)}
	}
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			b, _ := NewBatch(e.options.Options, chunkSize*perSample) // a chunk is small
			for c := range filled {
				err := e.expand(b, c.samples)
				if err == nil {
					err = out.write(b, c.firstRow)
				}
				if err != nil {
					fail(err)
				}
				free <- c
			}
		})
	}
	err := e.read(ctx, free, filled)
	close(filled)
	group.Wait()
	if cause := context.Cause(ctx); cause != nil && !errors.Is(cause, context.Canceled) {
		return cause
	}
	return err
}

func (e *encoder) expand(b *Batch, samples []placedSample) error {
	var pos position.Position
	err := b.Start(nil)
	for i := 0; i < len(samples) && err == nil; i++ {
		s := &samples[i]
		if err = cmp.Or(pos.Reset(&s.setup), b.Add(&pos, &s.Sample, false)); err == nil && e.options.Mirror {
			err = b.Add(&pos, &s.Sample, true)
		}
	}
	b.Finish()
	return err
}

// read sends all the samples of the inputs, in chunks.
func (e *encoder) read(ctx context.Context, free chan *chunk, filled chan<- *chunk) error {
	current := <-free
	add := func(pos *position.Position, s *Sample) error {
		keep, startAgain := e.targets.admit(s.HasScore, s.HasResult, 1)
		if startAgain { // write over the earlier rows, once no worker is busy with them
			idle := make([]*chunk, cap(free)-1)
			for i := range idle {
				idle[i] = <-free
			}
			for _, c := range idle {
				free <- c
			}
			e.rows, *current = 0, chunk{0, current.samples[:0]}
		}
		if !keep {
			return nil
		}
		current.samples = current.samples[:len(current.samples)+1]
		next := &current.samples[len(current.samples)-1]
		spare := next.Visits[:0]
		next.setup, next.Sample, next.Visits = pos.Setup(), *s, spare
		next.Visits = append(next.Visits, s.Visits...)
		e.rows += int64(e.options.rowsPerSample())
		if len(current.samples) < cap(current.samples) {
			return nil
		}
		filled <- current
		current = <-free
		*current = chunk{e.rows, current.samples[:0]}
		e.progress("encode", e.rows, e.planned)
		return ctx.Err()
	}
	r := reader{skip: e.Skip}
	err := r.readAll(ctx, e.Inputs, func(it *item) error {
		e.targets.noteGame(it)
		return it.samples(add)
	})
	if err == nil {
		filled <- current
	}
	return err
}
