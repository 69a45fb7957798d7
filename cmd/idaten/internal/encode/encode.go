// Package encode turns files of records or games into training arrays.
//
// One goroutine reads and checks the input, which settles every sample's row
// and makes the first fault the one that is reported. The others expand samples
// into planes and write them straight to their place in the files.
package encode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/idaten-go/shogi/cmd/idaten/internal/batch"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/position"
)

// Options says what to write. Plan sets Policy if an input has visits.
type Options struct {
	batch.Options
	Mirror      bool // follow each sample by its mirror image
	SkipInvalid bool // leave out invalid records and games
}

func (o Options) rowsPerSample() int {
	if o.Mirror {
		return 2
	}
	return 1
}

// Job is a run that has been sized up, and has written nothing yet.
type Job struct {
	// Rows is the length of the arrays if no record is skipped, or negative if
	// an input is a stream.
	Rows int64
	// Skipped is told why each record or game is left out, and Progress how many
	// rows are under way. Run calls them on its own goroutine.
	Skipped  func(error)
	Progress func(rows int64)

	inputs []samples.Input
	opts   Options
}

// Plan sizes up a run over at least one input. Files of games have to be read for that.
func Plan(ctx context.Context, inputs []samples.Input, opts Options) (*Job, error) {
	opts.Policy = slices.ContainsFunc(inputs, func(in samples.Input) bool { return in.Format.HasVisits() })
	j := &Job{Skipped: func(error) {}, Progress: func(int64) {}, inputs: inputs, opts: opts}
	reader, hasStream := j.reader(func(error) {}), false
	for i, in := range inputs {
		var n int64
		var err error
		switch {
		case in.Size < 0:
			hasStream = true
		case in.Format.Size() != 0:
			n, err = reader.CountRecords(ctx, &in)
		default:
			err = reader.Read(ctx, inputs[i:i+1], func(item *samples.Item) error { n += item.Count(); return nil })
		}
		if err != nil {
			return nil, err
		}
		j.Rows += n * int64(opts.rowsPerSample())
	}
	if hasStream {
		j.Rows = -1
	}
	return j, nil
}

func (j *Job) reader(skip func(error)) *samples.Reader {
	if !j.opts.SkipInvalid {
		skip = nil
	}
	return &samples.Reader{Skip: skip}
}

// Size is the number of bytes in all the files if they have so many rows.
func (j *Job) Size(rows int64) (size int64) {
	for _, a := range j.opts.Arrays() {
		size += a.Offset(rows)
	}
	return size
}

// Summary is what a run has written.
type Summary struct {
	Arrays []batch.Array
	Rows   int64
	// Skipped counts records or games.
	Skipped int64
	samples.Gaps
	// Removed names the arrays of an earlier run that this one does not write.
	Removed []string
}

// Run replaces the arrays in dir, which it makes if need be. It calls report
// just before that. If it or report fails, or it finds no sample or is cancelled,
// the arrays stay as they were.
func (j *Job) Run(ctx context.Context, dir string, report func(Summary) error) error {
	out := &output{Set: newSet(dir), arrays: j.opts.Arrays()}
	defer out.Discard()
	if err := out.create(); err != nil {
		return err
	}
	summary, err := j.write(ctx, out)
	if err != nil {
		return err
	}
	if summary.Rows == 0 {
		return j.noSamples(summary.Skipped)
	}
	if summary.NoTargets() {
		out.dropTargets()
	}
	if err := out.writeHeaders(summary.Rows); err != nil {
		return err
	}
	summary.Arrays, summary.Removed = out.arrays, out.Obsolete()
	return out.Commit(func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return report(summary)
	})
}

func (j *Job) noSamples(skipped int64) error {
	cause := "the input is empty"
	if skipped > 0 {
		cause = fmt.Sprintf("skipped %d as invalid", skipped)
	} else if slices.ContainsFunc(j.inputs, func(in samples.Input) bool { return in.Size != 0 }) {
		cause = "the input has no record, and no move in a game that passes the filters"
	}
	return fmt.Errorf("no samples to write: %s", cause)
}

// The memory for rows: one worker's fits its cache, and the total holds for any
// number of cores.
const (
	blockBytes     = 1 << 20
	allBlocksBytes = 32 << 20
)

// shareOut returns the number of workers and of samples in a block.
func shareOut(cores, sampleBytes int) (workers, blockSize int) {
	workers = min(cores, allBlocksBytes/sampleBytes)
	return workers, min(blockBytes, allBlocksBytes/workers) / sampleBytes
}

// A block is consecutive samples.
type block struct {
	firstRow int64
	samples  []sample
}

type sample struct {
	setup position.Setup
	samples.Sample
}

func (j *Job) write(ctx context.Context, out *output) (Summary, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	workers, blockSize := shareOut(runtime.GOMAXPROCS(0), j.opts.RowSize()*j.opts.rowsPerSample())
	layout := j.opts.Layout(blockSize * j.opts.rowsPerSample())

	// Blocks go round from the reader to a worker and back. Either channel has
	// room for them all, so only waiting for a free one can block.
	free, filled := make(chan *block, 2*workers), make(chan *block, 2*workers)
	for range cap(free) {
		free <- &block{samples: make([]sample, 0, blockSize)}
	}
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			w, memory := batch.NewWriter(layout), layout.Allocate()
			for b := range filled {
				w.Start(memory)
				err := j.expand(w, b.samples)
				if err == nil {
					err = out.write(layout, memory, b.firstRow, w.Finish())
				}
				if err != nil {
					fail(err)
				}
				free <- b
			}
		})
	}
	summary, err := j.read(ctx, free, filled)
	close(filled)
	group.Wait()
	if cause := context.Cause(ctx); cause != nil && !errors.Is(cause, context.Canceled) {
		return summary, cause
	}
	return summary, err
}

func (j *Job) expand(w *batch.Writer, block []sample) error {
	var pos position.Position
	for i := range block {
		s := &block[i]
		err := cmp.Or(pos.Reset(&s.setup), w.Add(&pos, &s.Sample, false))
		if err == nil && j.opts.Mirror {
			err = w.Add(&pos, &s.Sample, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// read sends all the samples of the inputs, in blocks.
func (j *Job) read(ctx context.Context, free <-chan *block, filled chan<- *block) (summary Summary, err error) {
	current := <-free
	add := func(pos *position.Position, s *samples.Sample) error {
		current.samples = current.samples[:len(current.samples)+1]
		next := &current.samples[len(current.samples)-1]
		spare := next.Visits[:0]
		next.setup, next.Sample, next.Visits = pos.Setup(), *s, spare
		next.Visits = append(next.Visits, s.Visits...)
		summary.Rows += int64(j.opts.rowsPerSample())
		if len(current.samples) < cap(current.samples) {
			return nil
		}
		filled <- current
		current = <-free
		*current = block{summary.Rows, current.samples[:0]}
		j.Progress(summary.Rows)
		return ctx.Err()
	}
	reader := j.reader(func(err error) {
		summary.Skipped++
		j.Skipped(err)
	})
	if err := reader.Read(ctx, j.inputs, func(item *samples.Item) error { return summary.Visit(item, add) }); err != nil {
		return summary, err
	}
	filled <- current
	return summary, nil
}
