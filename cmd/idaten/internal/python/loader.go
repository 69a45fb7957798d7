package python

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/idaten-go/shogi/cmd/idaten/internal/python/shared"
	"github.com/idaten-go/shogi/dataset"
)

// loaderRequest is the options that only a Loader has.
type loaderRequest struct {
	Fill          []string `json:"fill"`
	Policy        *bool    `json:"policy"` // nil for "if a file has visits"
	BatchSize     int      `json:"batch_size"`
	DropLast      bool     `json:"drop_last"`
	Shuffle       bool     `json:"shuffle"`
	ShuffleBuffer int      `json:"shuffle_buffer"`
	Seed          uint64   `json:"seed"`
	Mirror        bool     `json:"mirror"`
	Rank          int      `json:"rank"`
	Ranks         int      `json:"world_size"`
	Worker        int      `json:"worker"`
	Workers       int      `json:"workers"`
}

type description struct {
	shared.Layout
	skipped
	Samples  int64 `json:"samples"`   // of all ranks
	Batches  int64 `json:"batches"`   // of this rank's worker
	NoResult int64 `json:"no_result"` // how many samples were left out for that
}

type step struct {
	Epoch *uint64 `json:"epoch"`
	Salt  uint64  `json:"salt"`
	Slot  int     `json:"slot"`
}

// errInputEnded is the other process's way to stop this one.
var errInputEnded = errors.New("the input has ended")

// serveLoader speaks in lines of JSON:
//
//  1. It answers the request with a description.
//  2. It gets the step {"epoch": N, "salt": N}, which has no reply and may come at any time.
//  3. For each batch it gets the step {"slot": N}, fills that slot of the shared
//     memory, and answers with the number of rows.
func serveLoader(ctx context.Context, r *request, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// The channel has room for all the steps that the package sends ahead, so
	// that the end of the input is seen even in the middle of long work.
	steps, messages := make(chan step, 16), json.NewDecoder(in)
	go func() {
		for ctx.Err() == nil {
			var next step
			if err := messages.Decode(&next); errors.Is(err, io.EOF) {
				stop(errInputEnded)
			} else if err != nil {
				stop(err)
			} else {
				select {
				case steps <- next:
					// Let the batch be made first. A read that blocks now keeps the one thread
					// from it, until the runtime notices by polling: that costs a tenth of the time.
					runtime.Gosched()
				case <-ctx.Done():
				}
			}
		}
	}()
	err := (&feeder{r, steps, out}).serve(ctx)
	if cause := context.Cause(ctx); errors.Is(cause, errInputEnded) {
		return nil
	} else if cause != nil {
		return cause
	}
	return err
}

// A feeder gives one loader its batches.
type feeder struct {
	*request
	steps <-chan step
	out   io.Writer
}

func (f *feeder) serve(ctx context.Context) error {
	var d description
	l, err := f.open(ctx, &d.skipped)
	if err != nil {
		return err
	}
	defer l.Close()
	d.Layout, d.Samples, d.Batches, d.NoResult = shared.LayoutOf(l.Batch), l.Gaps.Kept, l.Batches, l.Gaps.Samples-l.Gaps.Kept
	if err := json.NewEncoder(f.out).Encode(d); err != nil {
		return err
	}
	for err := f.idle(ctx); ; {
		next, ok := errors.AsType[newEpoch](err)
		if !ok {
			return err
		}
		l.Salt = next.salt
		if err = f.epoch(ctx, l, next.number); err == nil {
			err = f.idle(ctx)
		}
	}
}

func (f *feeder) open(ctx context.Context, left *skipped) (*dataset.Loader, error) {
	source, err := f.source(left)
	if err != nil {
		return nil, err
	} else if source.Fill, err = dataset.ParseFill(strings.Join(f.Fill, ",")); err != nil {
		return nil, fmt.Errorf("fill %w", err)
	}
	o := dataset.LoaderOptions{
		BatchSize: f.BatchSize, DropLast: f.DropLast, Shuffle: f.Shuffle, ShuffleBuffer: f.ShuffleBuffer, Seed: f.Seed, Mirror: f.Mirror,
		Rank: f.Rank, Ranks: f.Ranks, Worker: f.Worker, Workers: f.Workers,
		Memory: func(size int) ([]byte, error) {
			slot, err := f.nextSlot(ctx)
			if err != nil {
				return nil, err
			}
			return f.Memory.Slot(slot, size)
		},
	}
	if o.Options, err = f.Options(); err != nil {
		return nil, err
	}
	o.Policy = slices.ContainsFunc(source.Inputs, func(in dataset.Input) bool { return in.Format.IsSelfPlay() })
	if f.Policy != nil {
		o.Policy = *f.Policy
	}
	l, err := source.Loader(ctx, o)
	if errors.Is(err, dataset.ErrNoSamples) {
		err = fmt.Errorf("%w, and %d invalid records or games", err, left.Count)
	}
	return l, err
}

// newEpoch ends whatever is under way, because that epoch has been asked for.
type newEpoch struct{ number, salt uint64 }

func (newEpoch) Error() string { return "a new epoch has begun" }

// nextSlot waits until a batch is asked for.
func (f *feeder) nextSlot(ctx context.Context) (slot int, err error) {
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case next := <-f.steps:
		if next.Epoch != nil {
			return 0, newEpoch{*next.Epoch, next.Salt}
		}
		return next.Slot, nil
	}
}

// idle waits for an epoch to begin.
func (f *feeder) idle(ctx context.Context) error {
	if _, err := f.nextSlot(ctx); err != nil {
		return err
	}
	return errors.New("a batch was asked for outside an epoch")
}

func (f *feeder) epoch(ctx context.Context, l *dataset.Loader, number uint64) error {
	for b, err := range l.Epoch(ctx, number) {
		if err == nil {
			_, err = fmt.Fprintln(f.out, b.Len())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
