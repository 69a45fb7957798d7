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
	"sync"

	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// Options says what to write.
type Options struct {
	Float32     bool // planes as float32, not uint8
	Compact     bool // compact labels and masks
	Mask        bool // add the legal masks
	Mirror      bool // follow each sample by its mirror image
	SkipInvalid bool // leave out invalid records and games
}

func (o Options) rowsPerSample() int {
	if o.Mirror {
		return 2
	}
	return 1
}

// ErrMixed refuses inputs of which only some have scores and results.
var ErrMixed = errors.New("records and text games cannot be encoded together, as games have no score or result")

// Job is a run that has been sized up, and has written nothing yet.
type Job struct {
	Arrays []Array
	// Rows is the length of the arrays if no record is skipped, or negative if
	// an input is a stream.
	Rows int64
	// Skipped is told why each record or game is left out, and Progress how many
	// rows are under way. Run calls them on its own goroutine.
	Skipped  func(error)
	Progress func(rows int64)

	inputs []Input
	opts   Options
}

// Plan sizes up a run over at least one input.
func Plan(ctx context.Context, inputs []Input, opts Options) (*Job, error) {
	fromRecords := inputs[0].Format != Games
	for _, in := range inputs {
		if (in.Format != Games) != fromRecords {
			return nil, ErrMixed
		}
	}
	j := &Job{Arrays: arraysFor(opts, fromRecords), inputs: inputs, opts: opts}
	j.Skipped, j.Progress = func(error) {}, func(int64) {}
	hasStream := false
	for _, in := range inputs {
		if in.Size < 0 {
			hasStream = true
			continue
		}
		n, err := in.count(ctx, opts.SkipInvalid)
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

// Size is the number of bytes in all the files if they have so many rows.
func (j *Job) Size(rows int64) (size int64) {
	for _, a := range j.Arrays {
		size += a.Offset(rows)
	}
	return size
}

// RowSize is the number of bytes that a row adds to all the files.
func (j *Job) RowSize() int64 { return j.Size(1) - j.Size(0) }

// Summary is what a run did.
type Summary struct {
	Rows int64
	// Skipped counts records or games.
	Skipped int64
	// Removed names the arrays of an earlier run that this one does not write.
	Removed []string
}

// Run replaces the arrays in dir, which it makes if need be. If it fails, finds
// no sample or is cancelled, they stay as they were.
func (j *Job) Run(ctx context.Context, dir string) (Summary, error) {
	out := &output{dir: dir, arrays: j.Arrays}
	defer out.close()
	if err := out.create(); err != nil {
		return Summary{}, err
	}
	summary, err := j.write(ctx, out)
	if err != nil {
		return Summary{}, err
	}
	if summary.Rows == 0 {
		return Summary{}, j.noSamples(summary.Skipped)
	}
	if err := cmp.Or(out.finish(summary.Rows), ctx.Err()); err != nil {
		return Summary{}, err
	}
	summary.Removed, err = out.commit()
	return summary, err
}

func (j *Job) noSamples(skipped int64) error {
	cause := "the input is empty"
	if skipped > 0 {
		cause = fmt.Sprintf("skipped %d as invalid", skipped)
	} else if j.inputs[0].Format == Games {
		cause = `a game gives one for each of its moves, as in "startpos moves 7g7f 3c3d"`
	}
	return fmt.Errorf("no samples to write: %s", cause)
}

// The memory for rows: one worker's fits its cache, and the total holds for any
// number of cores.
const (
	blockBytes     = 1 << 20
	allBlocksBytes = 32 << 20
)

// shareOut returns the number of workers and of samples in a batch.
func shareOut(cores, sampleBytes int) (workers, batchSize int) {
	workers = min(cores, allBlocksBytes/sampleBytes)
	return workers, min(blockBytes, allBlocksBytes/workers) / sampleBytes
}

// A batch is consecutive samples.
type batch struct {
	firstRow int64
	samples  []sample
}

func (j *Job) write(ctx context.Context, out *output) (Summary, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	workers, batchSize := shareOut(runtime.GOMAXPROCS(0), int(j.RowSize())*j.opts.rowsPerSample())

	// Batches go round from the reader to a worker and back. Either channel has
	// room for them all, so only waiting for a free one can block.
	free, filled := make(chan *batch, 2*workers), make(chan *batch, 2*workers)
	for range cap(free) {
		free <- &batch{samples: make([]sample, 0, batchSize)}
	}
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			rows := newBlock(j.opts, j.Arrays, batchSize*j.opts.rowsPerSample())
			for b := range filled {
				err := rows.fill(b.samples)
				if err == nil {
					err = out.write(rows, b.firstRow)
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

// read sends all the samples of the inputs, in batches.
func (j *Job) read(ctx context.Context, free <-chan *batch, filled chan<- *batch) (summary Summary, err error) {
	current := <-free
	add := func(pos *position.Position, rec record.Record) error {
		current.samples = append(current.samples, sample{pos.Setup(), rec})
		summary.Rows += int64(j.opts.rowsPerSample())
		if len(current.samples) < cap(current.samples) {
			return nil
		}
		filled <- current
		current = <-free
		*current = batch{summary.Rows, current.samples[:0]}
		j.Progress(summary.Rows)
		return ctx.Err()
	}
	invalid := func(err error) error {
		if !j.opts.SkipInvalid {
			return err
		}
		summary.Skipped++
		j.Skipped(err)
		return nil
	}
	for _, in := range j.inputs {
		if err := in.read(ctx, visitor{add, invalid}); err != nil {
			return summary, err
		}
	}
	filled <- current
	return summary, nil
}
