package dataset

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"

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
	value, weight float32
	visits        []Visits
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

// samplesBefore is how many of a rank's samples come before one of its batches. The
// batches are full, but keep a sample back for each later one, while there are any.
func samplesBefore(batch, batches, samples int64, batchSize int) int64 {
	return min(batch*int64(batchSize), max(samples-(batches-batch), min(samples, batch)))
}

// Each use of chance has a stream of its own, so that none changes another.
const (
	forBlocks = iota // on whose order the ranks must agree
	forPool
	forMirror
	forSalt // on which a rank's workers must agree
)

func (l *Loader) chance(epoch uint64, use int) *rand.Rand {
	o, salt := &l.options, l.Salt
	switch use {
	case forBlocks:
		salt = 0
	case forSalt:
		use = -1 - o.Rank // clear of the streams below
	default:
		use += forSalt * (o.Rank + o.Ranks*o.Worker)
	}
	seeds := rand.NewPCG(o.Seed, epoch)
	return rand.New(rand.NewPCG(seeds.Uint64()^salt, seeds.Uint64()^uint64(use)*0x9e3779b97f4a7c15))
}

// A piece is those samples of a block that come after the first skip, take in number.
type piece struct {
	*block
	skip, take int64
}

// stretch cuts pieces down, in place, to their samples from one index up to another.
func stretch(pieces []piece, from, to int64) []piece {
	kept := pieces[:0]
	for _, p := range pieces {
		if first, end := max(from, 0), min(to, p.take); first < end {
			kept = append(kept, piece{p.block, p.skip + first, end - first})
		}
		from, to = from-p.take, to-p.take
	}
	return kept
}

// pieces is what this loader reads in an epoch.
func (l *Loader) pieces(epoch uint64) []piece {
	pieces := make([]piece, len(l.index.blocks))
	for i := range pieces {
		pieces[i] = piece{&l.index.blocks[i], 0, l.index.blocks[i].samples}
	}
	swap := func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] }
	if l.options.Shuffle {
		l.chance(epoch, forBlocks).Shuffle(len(pieces), swap)
	}
	from, to := share(l.Gaps.Kept, l.options.Rank, l.options.Ranks)
	if pieces = stretch(pieces, from, to); l.options.Shuffle && l.Salt != 0 {
		l.chance(epoch, forSalt).Shuffle(len(pieces), swap)
	}
	return stretch(pieces, l.from, l.to)
}

// draw hands emit this loader's samples of an epoch, in their final order.
func (l *Loader) draw(ctx context.Context, epoch uint64, emit func(*entry) error) error {
	if !l.options.Shuffle {
		return l.readPieces(ctx, l.pieces(epoch), emit)
	}
	if l.pool == nil {
		l.pool = make([]entry, 0, min(int64(l.options.ShuffleBuffer), l.to-l.from))
	}
	p := pool{entries: l.pool, rng: l.chance(epoch, forPool), emit: emit}
	if err := l.readPieces(ctx, l.pieces(epoch), p.add); err != nil {
		return err
	}
	return p.drain()
}

func (l *Loader) readPieces(ctx context.Context, pieces []piece, emit func(*entry) error) error {
	var p piece
	var at int64
	inPiece := func(e *entry) error {
		if at++; at <= p.skip || at > p.skip+p.take {
			return nil
		}
		return emit(e)
	}
	for _, p = range pieces {
		at = 0
		if err := l.readBlock(ctx, *p.block, inPiece); err != nil {
			return err
		} else if at != p.samples {
			return l.index.changed(p.file)
		}
	}
	return nil
}

func (l *Loader) readBlock(ctx context.Context, b block, emit func(*entry) error) error {
	file, err := l.index.file(b.file)
	if err != nil {
		return err
	}
	in, e := &l.index.inputs[b.file], &l.entry
	*e = entry{file: b.file}
	if size := int64(in.Format.size()); b.end-b.start == b.samples*size {
		return l.copyRecords(file, b, size, emit)
	}
	return l.reader.readPart(ctx, in, file, b.start, b.end-b.start, func(it *item) error {
		return it.samples(func(pos *position.Position, sample *Sample) error {
			if !l.index.targets.keeps(sample.HasScore, sample.HasResult) {
				return nil
			}
			if in.Format.IsSelfPlay() {
				e.search = &search{value: sample.Value, weight: sample.Weight}
				if l.Batch.options.Policy {
					e.search.visits = slices.Clone(sample.Visits)
				}
			}
			if _, err := in.Format.codes().Append(e.record[:0], pos, sample.Record); err != nil {
				return err
			}
			return emit(e)
		})
	})
}

// copyRecords takes a block that is nothing but records as it stands.
func (l *Loader) copyRecords(file io.ReaderAt, b block, size int64, emit func(*entry) error) error {
	e := &l.entry
	e.number = b.start / size
	for at := b.start; at < b.end; {
		data := l.buffer[:min(b.end-at, int64(len(l.buffer))/size*size)]
		if _, err := file.ReadAt(data, at); errors.Is(err, io.EOF) {
			return l.index.changed(b.file)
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
