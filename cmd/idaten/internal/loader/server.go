package loader

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/idaten-go/shogi/dataset"
)

// maxSkippedNamed is how many of the skipped records are named.
const maxSkippedNamed = 10

// server gives one rank its batches.
type server struct {
	request
	steps <-chan step
	out   io.Writer

	skipped    int64
	skippedWhy []string
	slots      map[int][]byte
}

func (s *server) serve(ctx context.Context) error {
	l, err := s.open(ctx)
	if err != nil {
		return err
	}
	defer l.Close()
	d := describe(l.Batch)
	d.Samples, d.NoResult, d.Batches, d.Skipped, d.SkippedWhy = l.Gaps.Kept, l.Gaps.NoResult, l.Batches, s.skipped, s.skippedWhy
	if err := json.NewEncoder(s.out).Encode(d); err != nil {
		return err
	}
	for err := s.idle(ctx); ; {
		next, ok := errors.AsType[newEpoch](err)
		if !ok {
			return err
		}
		l.Salt = next.salt
		if err = s.epoch(ctx, l, next.number); err == nil {
			err = s.idle(ctx)
		}
	}
}

func (s *server) open(ctx context.Context) (_ *dataset.Loader, err error) {
	o := dataset.LoaderOptions{
		BatchSize: s.BatchSize, DropLast: s.DropLast, Shuffle: s.Shuffle, ShuffleBuffer: s.PoolSize, Seed: s.Seed, Mirror: s.Mirror,
		Rank: s.Rank, Ranks: s.Ranks, Worker: s.Worker, Workers: s.Workers,
		Memory: func(size int) ([]byte, error) { return s.nextSlot(ctx, size) },
	}
	if o.Options, err = s.options(); err != nil {
		return nil, err
	}
	var source dataset.Source
	if source.Fill, err = dataset.ParseFill(strings.Join(s.Fill, ",")); err != nil {
		return nil, fmt.Errorf("fill %w", err)
	}
	if s.SkipInvalid {
		source.Skip = s.skip
	}
	for _, path := range s.Files {
		in, err := dataset.File(string(path), s.Format)
		if err != nil {
			return nil, err
		}
		source.Inputs, o.Policy = append(source.Inputs, in), o.Policy || in.Format.IsSelfPlay()
	}
	if s.Policy != nil {
		o.Policy = *s.Policy
	}
	s.slots = map[int][]byte{}
	l, err := source.Loader(ctx, o)
	if errors.Is(err, dataset.ErrNoSamples) {
		err = fmt.Errorf("%w, and %d invalid records or games", err, s.skipped)
	}
	return l, err
}

func (s *server) skip(err error) {
	if s.skipped++; s.skipped <= maxSkippedNamed {
		s.skippedWhy = append(s.skippedWhy, err.Error())
	}
}

// newEpoch ends whatever is under way, because that epoch has been asked for.
type newEpoch struct{ number, salt uint64 }

func (newEpoch) Error() string { return "a new epoch has begun" }

// nextStep waits until a batch is asked for, and returns its slot.
func (s *server) nextStep(ctx context.Context) (slot int, err error) {
	select {
	case <-ctx.Done():
		return 0, ctx.Err()
	case next := <-s.steps:
		if next.Epoch != nil {
			return 0, newEpoch{*next.Epoch, next.Salt}
		}
		return next.Slot, nil
	}
}

// nextSlot is nextStep, but returns the memory for the batch, or nil if none is shared.
func (s *server) nextSlot(ctx context.Context, size int) ([]byte, error) {
	slot, err := s.nextStep(ctx)
	if err == nil && s.Memory != 0 && s.slots[slot] == nil {
		if s.slots[slot], err = mapSlot(s.Memory, slot, size); err != nil {
			err = fmt.Errorf("shared memory: %w", err)
		}
	}
	return s.slots[slot], err
}

// idle waits for an epoch to begin.
func (s *server) idle(ctx context.Context) error {
	if _, err := s.nextStep(ctx); err != nil {
		return err
	}
	return errors.New("a batch was asked for outside an epoch")
}

func (s *server) epoch(ctx context.Context, l *dataset.Loader, number uint64) error {
	for b, err := range l.Epoch(ctx, number) {
		if err == nil {
			_, err = fmt.Fprintln(s.out, b.Len())
		}
		if err == nil && s.Memory == 0 {
			_, err = s.out.Write(b.Bytes(""))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
