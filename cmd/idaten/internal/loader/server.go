package loader

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/idaten-go/shogi/cmd/idaten/internal/batch"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/position"
)

// server gives one rank its batches.
type server struct {
	request
	steps <-chan step
	out   io.Writer

	index    index
	from, to int64 // this rank's stretch of the samples
	batches  int64
	layout   *batch.Layout
	writer   *batch.Writer
	slots    map[int][]byte

	// What reading and expanding reuse.
	pool   []entry
	entry  entry
	reader samples.Reader
	buffer [1 << 16]byte
	pos    position.Position
	sample samples.Sample
}

func (s *server) serve(ctx context.Context) error {
	defer s.index.close()
	if err := s.prepare(ctx); err != nil {
		return err
	}
	d := describe(s.layout)
	d.Samples, d.Batches, d.Skipped, d.SkippedWhy = s.index.samples, s.batches, s.index.skipped, s.index.skippedWhy
	if err := json.NewEncoder(s.out).Encode(d); err != nil {
		return err
	}
	for err := s.idle(ctx); ; {
		next, ok := errors.AsType[newEpoch](err)
		if !ok {
			return err
		}
		if err = s.epoch(ctx, uint64(next)); err == nil {
			err = s.idle(ctx)
		}
	}
}

func (s *server) prepare(ctx context.Context) (err error) {
	if s.BatchSize < 1 || s.PoolSize < 1 || s.Rank < 0 || s.Rank >= s.Ranks {
		return errors.New("the batch size, the shuffle buffer or the rank is out of range")
	}
	s.slots = map[int][]byte{}
	s.index = index{blockSamples: minBlockSamples, maxBlocks: maxBlocks, skipInvalid: s.SkipInvalid, open: map[int]*os.File{}}
	if s.SkipInvalid {
		s.reader.Skip = func(error) {} // the index has counted them
	}
	for _, path := range s.Files {
		if err := s.index.addFile(ctx, string(path), s.Format); err != nil {
			return err
		}
	}
	if s.index.samples == 0 {
		return fmt.Errorf("the files have no samples, and %d invalid records or games", s.index.skipped)
	}
	s.from, s.to = share(s.index.samples, s.Rank, s.Ranks)
	s.batches = numBatches(s.index.samples, s.Ranks, s.BatchSize, s.DropLast)
	policy := slices.ContainsFunc(s.index.inputs, func(in samples.Input) bool { return in.Format.HasVisits() })
	if s.Policy != nil {
		policy = *s.Policy
	}
	if s.layout, err = s.request.layout(min(int64(s.BatchSize), s.to-s.from), policy); err != nil {
		return err
	}
	s.writer = batch.NewWriter(s.layout)
	return nil
}

// newEpoch ends whatever is under way, because that epoch has been asked for.
type newEpoch uint64

func (newEpoch) Error() string { return "a new epoch has begun" }

// errEpochDone ends an epoch after its last batch.
var errEpochDone = errors.New("the epoch is done")

// nextSlot waits until a batch is asked for, and returns the memory for it.
func (s *server) nextSlot(ctx context.Context) (memory []byte, err error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case next := <-s.steps:
		if next.Epoch != nil {
			return nil, newEpoch(*next.Epoch)
		}
		if memory = s.slots[next.Slot]; memory != nil {
			return memory, nil
		}
		if s.Memory == 0 {
			memory = s.layout.Allocate()
		} else if memory, err = mapSlot(s.Memory, next.Slot, s.layout.Size); err != nil {
			return nil, fmt.Errorf("shared memory: %w", err)
		}
		s.slots[next.Slot] = memory
		return memory, nil
	}
}

// idle waits for an epoch to begin.
func (s *server) idle(ctx context.Context) error {
	if _, err := s.nextSlot(ctx); err != nil {
		return err
	}
	return errors.New("a batch was asked for outside an epoch")
}

func (s *server) epoch(ctx context.Context, number uint64) error {
	samplesLeft, batchesLeft, mirror := s.to-s.from, s.batches, s.chance(number, forMirror)
	if batchesLeft == 0 {
		return nil
	}
	// A batch is gathered before it is asked for, while the other process is busy.
	entries := make([]entry, 0, s.layout.Rows)
	send := func() error {
		if err := s.send(ctx, entries, mirror); err != nil {
			return err
		}
		if samplesLeft, batchesLeft, entries = samplesLeft-int64(len(entries)), batchesLeft-1, entries[:0]; batchesLeft == 0 {
			return errEpochDone
		}
		return nil
	}
	err := s.draw(ctx, number, func(e *entry) error {
		if entries = append(entries, *e); len(entries) < nextBatchSize(samplesLeft, batchesLeft, s.BatchSize) {
			return nil
		}
		return send()
	})
	for err == nil { // this rank has fewer samples than there are batches
		err = send()
	}
	if errors.Is(err, errEpochDone) {
		return nil
	}
	return err
}

// send expands a batch once it has been asked for.
func (s *server) send(ctx context.Context, entries []entry, mirror *rand.Rand) error {
	memory, err := s.nextSlot(ctx)
	if err != nil {
		return err
	}
	s.writer.Start(memory)
	for i := range entries {
		if err := s.expand(&entries[i], s.Mirror && mirror.IntN(2) == 1); err != nil {
			return err
		}
	}
	if _, err = fmt.Fprintln(s.out, s.writer.Finish()); err == nil && s.Memory == 0 {
		_, err = s.out.Write(memory)
	}
	return err
}

func (s *server) expand(e *entry, mirrored bool) error {
	in := &s.index.inputs[e.file]
	codes := in.Format.Codes()
	rec, err := codes.Decode(e.record[:codes.Size()], &s.pos)
	if err != nil {
		return fmt.Errorf("%s: %w", in.Name, in.Format.RecordError(e.number, err))
	}
	if s.sample.FromRecord(rec); e.search != nil {
		s.sample.Value, s.sample.Visits = e.search.value, e.search.visits
	}
	return s.writer.Add(&s.pos, &s.sample, mirrored)
}
