package loader

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/position"
)

// An entry is a sample while it waits in the pool.
type entry struct {
	// record is in its file's codes. One that comes from a file of records has not been checked yet.
	record [40]byte
	number int64 // of a record in its file, for messages
	file   int
	search *search // nil for a record
}

// search is what a sample of self-play has beyond a record.
type search struct {
	value  float32
	visits []samples.Visits
}

// share is the stretch of an epoch's samples that a rank gets.
func share(total int64, rank, ranks int) (from, to int64) {
	start := func(rank int64) int64 { return total/int64(ranks)*rank + min(total%int64(ranks), rank) }
	return start(int64(rank)), start(int64(rank) + 1)
}

// numBatches is the same for every rank, although their shares may differ by one sample.
func numBatches(total int64, ranks, batchSize int, dropLast bool) int64 {
	if dropLast {
		return total / int64(ranks) / int64(batchSize)
	}
	if _, largest := share(total, 0, ranks); largest > 0 {
		return (largest-1)/int64(batchSize) + 1
	}
	return 0
}

// nextBatchSize keeps a sample back for each later batch, while there are any.
func nextBatchSize(samplesLeft, batchesLeft int64, batchSize int) int {
	return int(min(int64(batchSize), max(samplesLeft-(batchesLeft-1), min(samplesLeft, 1))))
}

// Each use of chance has a stream of its own, so that none changes another.
const (
	forBlocks = iota
	forPool
	forMirror
	numUses
)

func (s *server) chance(epoch uint64, use int) *rand.Rand {
	if use != forBlocks { // on whose order the ranks must agree
		use += numUses * s.Rank
	}
	seeds := rand.NewPCG(s.Seed, epoch)
	return rand.New(rand.NewPCG(seeds.Uint64(), seeds.Uint64()^uint64(use)*0x9e3779b97f4a7c15))
}

// draw hands emit this rank's samples of an epoch, in their final order.
func (s *server) draw(ctx context.Context, epoch uint64, emit func(*entry) error) error {
	if !s.Shuffle {
		return s.readShare(ctx, s.index.blocks, emit)
	}
	blocks, rng := slices.Clone(s.index.blocks), s.chance(epoch, forPool)
	s.chance(epoch, forBlocks).Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
	if s.pool == nil {
		s.pool = make([]entry, 0, min(int64(s.PoolSize), s.to-s.from))
	}
	p := pool{entries: s.pool, rng: rng, emit: emit}
	if err := s.readShare(ctx, blocks, p.add); err != nil {
		return err
	}
	return p.drain()
}

// readShare hands emit those samples of the blocks that are in this rank's stretch.
func (s *server) readShare(ctx context.Context, blocks []block, emit func(*entry) error) error {
	var at int64
	inShare := func(e *entry) error {
		if at++; at <= s.from || at > s.to {
			return nil
		}
		return emit(e)
	}
	for _, b := range blocks {
		end := at + b.samples
		if end > s.from && at < s.to {
			if err := s.readBlock(ctx, b, inShare); err != nil {
				return err
			} else if at != end {
				return s.index.changed(b.file)
			}
		}
		at = end
	}
	return nil
}

func (s *server) readBlock(ctx context.Context, b block, emit func(*entry) error) error {
	file, err := s.index.file(b.file)
	if err != nil {
		return err
	}
	in, e := &s.index.inputs[b.file], &s.entry
	*e = entry{file: b.file}
	if size := int64(in.Format.Size()); b.end-b.start == b.samples*size {
		return s.copyRecords(file, b, size, emit)
	}
	return s.reader.ReadPart(ctx, in, file, b.start, b.end-b.start, func(item *samples.Item) error {
		return item.Samples(func(pos *position.Position, sample *samples.Sample) error {
			if in.Format.HasVisits() {
				e.search = &search{value: sample.Value}
				if s.layout.Policy {
					e.search.visits = slices.Clone(sample.Visits)
				}
			}
			if _, err := in.Format.Codes().Append(e.record[:0], pos, sample.Record); err != nil {
				return err
			}
			return emit(e)
		})
	})
}

// copyRecords takes a block that is nothing but records as it stands.
func (s *server) copyRecords(file io.ReaderAt, b block, size int64, emit func(*entry) error) error {
	e := &s.entry
	e.number = b.start / size
	for at := b.start; at < b.end; {
		data := s.buffer[:min(b.end-at, int64(len(s.buffer))/size*size)]
		if _, err := file.ReadAt(data, at); errors.Is(err, io.EOF) {
			return s.index.changed(b.file)
		} else if err != nil {
			return err
		}
		for at += int64(len(data)); len(data) > 0; data = data[size:] {
			copy(e.record[:], data[:size])
			e.number++
			if err := emit(e); err != nil {
				return err
			}
		}
	}
	return nil
}
