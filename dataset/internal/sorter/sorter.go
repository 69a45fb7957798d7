// Package sorter sorts more byte strings than fit in memory.
package sorter

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
)

// A Sorter puts byte strings in order, in a fixed amount of memory. Any two must
// differ within their first maxKeySize bytes, and neither be the start of the other.
//
// It deals them into 256 buckets by one byte. A bucket has a buffer, which goes to
// a scratch file whenever it is full. Then each bucket is sorted in memory or, if
// it is too large for that, by another sorter that deals by a later byte.
type Sorter struct {
	*space
	// depth is the index of the byte to deal by. All strings agree before it.
	depth   int
	buckets [256]bucket
	file    *Scratch // nil until a buffer is full
	size    int64    // of the file
}

// space is what a sorter shares with those that sort its buckets.
type space struct {
	dir string // for scratch files
	// arena holds the buffers, and later one bucket at a time.
	arena []byte
	// order has an item for each string of that bucket: the four bytes after those
	// that all share, then the string's place in the arena.
	order []uint64
	chunk []byte // one buffer's worth, read back
}

type bucket struct {
	// buffer is strings, each behind its length in lengthSize bytes.
	buffer []byte
	// last is the latest chunk in the file. Each chunk ends with the place of the
	// one before, so that memory does not grow with their number.
	last    place
	size    int64
	strings int64
	// common is what all the strings start with, up to maxKeySize bytes.
	common []byte
}

type place struct{ offset, length int64 }

const (
	maxKeySize = 32
	lengthSize = 4
	placeSize  = 16
	// A larger buffer would save nothing, and a larger arena could not be indexed.
	maxBuffer = 1 << 16
	maxArena  = 1 << 30
)

// New takes three quarters of memory for the arena, and the rest for the order.
func New(dir string, memory int64) *Sorter {
	arena := min(memory/4*3, maxArena)
	return (&space{dir: dir, arena: make([]byte, arena), order: make([]uint64, 0, arena/3/8)}).sorter(0)
}

func (sp *space) sorter(depth int) *Sorter {
	s, size := &Sorter{space: sp, depth: depth}, min(len(sp.arena)/256, maxBuffer)
	for i := range s.buckets {
		s.buckets[i].buffer = sp.arena[i*size : i*size : (i+1)*size]
	}
	return s
}

// ExpectNumbers says, before the first Add, that each string starts with eight bytes
// of a big-endian number up to most. Dealing by a byte that is always 0 would waste a pass.
func (s *Sorter) ExpectNumbers(most int64) {
	s.depth = min(bits.LeadingZeros64(uint64(most))/8, 7)
}

// Add copies a string in.
func (s *Sorter) Add(text []byte) error {
	b, size := &s.buckets[text[s.depth]], lengthSize+len(text)
	if b.strings == 0 {
		b.common = slices.Clone(text[:min(len(text), maxKeySize)])
	}
	for !bytes.HasPrefix(text, b.common) {
		b.common = b.common[:len(b.common)-1]
	}
	b.strings, b.size = b.strings+1, b.size+int64(size)
	if len(b.buffer)+size+placeSize <= cap(b.buffer) {
		b.buffer = append(binary.LittleEndian.AppendUint32(b.buffer, uint32(len(text))), text...)
		return nil
	}
	if err := s.flush(b); err != nil {
		return err
	}
	chunk := append(binary.LittleEndian.AppendUint32(b.buffer, uint32(len(text))), text...)
	if size+placeSize > cap(b.buffer) { // a long game is a chunk by itself
		return s.write(b, chunk)
	}
	b.buffer = chunk
	return nil
}

func (s *Sorter) flush(b *bucket) error {
	chunk := b.buffer
	if b.buffer = b.buffer[:0]; len(chunk) == 0 {
		return nil
	}
	return s.write(b, chunk)
}

func (s *Sorter) write(b *bucket, chunk []byte) (err error) {
	if s.file == nil {
		if s.file, err = NewScratch(s.dir); err != nil {
			return err
		}
	}
	chunk = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(chunk, uint64(b.last.offset)), uint64(b.last.length))
	b.last, s.size = place{s.size, int64(len(chunk))}, s.size+int64(len(chunk))
	_, err = s.file.Write(chunk)
	return err
}

// Close may be called more than once.
func (s *Sorter) Close() {
	if s.file != nil {
		s.file.Discard()
		s.file = nil
	}
}

// Drain hands visit all the strings in order, and closes the sorter.
func (s *Sorter) Drain(ctx context.Context, visit func([]byte) error) error {
	defer s.Close()
	if s.file != nil {
		for i := range s.buckets {
			if err := s.flush(&s.buckets[i]); err != nil {
				return err
			}
		}
	}
	for i := range s.buckets {
		if err := s.drainBucket(ctx, &s.buckets[i], visit); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *Sorter) drainBucket(ctx context.Context, b *bucket, visit func([]byte) error) error {
	switch {
	case s.file == nil:
		return s.sort(b.buffer, len(b.common), visit)
	case b.strings == 1 || b.size <= int64(len(s.arena)) && b.strings <= int64(cap(s.order)):
		all := s.arena[:0]
		if err := s.readChunks(ctx, b, func(chunk []byte) error { all = append(all, chunk...); return nil }); err != nil {
			return err
		}
		return s.sort(all, len(b.common), visit)
	}
	inner := s.sorter(len(b.common))
	defer inner.Close()
	err := s.readChunks(ctx, b, func(chunk []byte) (err error) {
		for at := 0; at < len(chunk) && err == nil; {
			text := stringAt(chunk, at)
			at, err = at+lengthSize+len(text), inner.Add(text)
		}
		return err
	})
	if err != nil {
		return err
	}
	return inner.Drain(ctx, visit)
}

func (s *Sorter) readChunks(ctx context.Context, b *bucket, use func([]byte) error) error {
	for at := b.last; at.length > 0; {
		s.chunk = slices.Grow(s.chunk[:0], int(at.length))[:at.length]
		_, err := s.file.ReadAt(s.chunk, at.offset)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		strings, link := s.chunk[:at.length-placeSize], s.chunk[at.length-placeSize:]
		at = place{int64(binary.LittleEndian.Uint64(link)), int64(binary.LittleEndian.Uint64(link[8:]))}
		if err := use(strings); err != nil {
			return err
		}
	}
	return nil
}

func stringAt(strings []byte, at int) []byte {
	return strings[at+lengthSize:][:binary.LittleEndian.Uint32(strings[at:])]
}

// sort hands visit some strings in order. They agree in their first depth bytes.
func (sp *space) sort(strings []byte, depth int, visit func([]byte) error) error {
	order := sp.order[:0]
	for at := 0; at < len(strings); {
		text := stringAt(strings, at)
		var next [4]byte
		copy(next[:], text[depth:])
		order = append(order, uint64(binary.BigEndian.Uint32(next[:]))<<32|uint64(at))
		at += lengthSize + len(text)
	}
	slices.Sort(order)
	textOf := func(item uint64) []byte { return stringAt(strings, int(uint32(item))) }
	for len(order) > 0 {
		ties := 1
		for ties < len(order) && order[ties]>>32 == order[0]>>32 {
			ties++
		}
		if ties > 1 {
			slices.SortFunc(order[:ties], func(a, b uint64) int { return bytes.Compare(textOf(a), textOf(b)) })
		}
		for _, item := range order[:ties] {
			if err := visit(textOf(item)); err != nil {
				return err
			}
		}
		order = order[ties:]
	}
	return nil
}
