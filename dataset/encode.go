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
			bytes += a.npyOffset(e.planned)
		}
	}
	if e.options.Planned != nil {
		e.options.Planned(e.planned, bytes)
	}
	return nil
}

// The memory for rows: one chunk's fits a core's cache, and the total holds for any
// number of cores.
const (
	chunkBytes     = 1 << 20
	allChunksBytes = 32 << 20
)

// shareOut returns the number of chunks, up to the wanted, and of samples in each.
func shareOut(wanted, sampleBytes int) (chunks, chunkSize int) {
	chunks = min(wanted, allChunksBytes/sampleBytes)
	return chunks, min(chunkBytes, allChunksBytes/chunks) / sampleBytes
}

// A chunk is consecutive samples, and the memory in which a worker expands them.
type chunk struct {
	firstRow int64
	samples  []placedSample
	batch    *Batch
}

type placedSample struct {
	setup position.Setup
	Sample
}

// add copies a sample in, and reuses the memory of an earlier one's visits.
func (c *chunk) add(pos *position.Position, s *Sample) {
	c.samples = c.samples[:len(c.samples)+1]
	next := &c.samples[len(c.samples)-1]
	spare := next.Visits[:0]
	next.setup, next.Sample, next.Visits = pos.Setup(), *s, spare
	next.Visits = append(next.Visits, s.Visits...)
}

func (c *chunk) write(out *arrayFiles, mirror bool) error {
	var pos position.Position
	err := c.batch.Start(nil)
	for i := 0; i < len(c.samples) && err == nil; i++ {
		s := &c.samples[i]
		if err = cmp.Or(pos.Reset(&s.setup), c.batch.Add(&pos, &s.Sample, false)); err == nil && mirror {
			err = c.batch.Add(&pos, &s.Sample, true)
		}
	}
	if c.batch.Finish(); err != nil {
		return err
	}
	return out.write(c.batch, c.firstRow)
}

// write reads all the samples into chunks, and has a goroutine write each that is full.
func (e *encoder) write(ctx context.Context, out *arrayFiles) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	perSample := e.options.rowsPerSample()
	chunks, chunkSize := shareOut(2*runtime.GOMAXPROCS(0), e.options.rowSize()*perSample) // for each core, one waits
	free := make(chan *chunk, chunks)
	for range chunks {
		b, _ := NewBatch(e.options.Options, chunkSize*perSample) // a chunk is small
		free <- &chunk{samples: make([]placedSample, 0, chunkSize), batch: b}
	}
	var workers sync.WaitGroup
	send := func(c *chunk) {
		workers.Go(func() {
			if err := c.write(out, e.options.Mirror); err != nil {
				fail(err)
			}
			free <- c
		})
	}
	current := <-free
	add := func(pos *position.Position, s *Sample) error {
		keep, startAgain := e.targets.admit(s.HasScore, s.HasResult, 1)
		if startAgain { // write over the earlier rows, once no worker is busy with them
			workers.Wait()
			e.rows, current.firstRow, current.samples = 0, 0, current.samples[:0]
		}
		if !keep {
			return nil
		}
		current.add(pos, s)
		if e.rows += int64(perSample); len(current.samples) < chunkSize {
			return nil
		}
		send(current)
		current = <-free
		current.firstRow, current.samples = e.rows, current.samples[:0]
		e.progress("encode", e.rows, e.planned)
		return ctx.Err()
	}
	r := reader{skip: e.Skip}
	err := r.readAll(ctx, e.Inputs, func(it *item) error {
		e.targets.noteGame(it)
		return it.samples(add)
	})
	if err == nil {
		send(current)
	}
	workers.Wait()
	return cmp.Or(context.Cause(ctx), err)
}
