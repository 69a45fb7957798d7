package dataset

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/record"
)

// invalid is a fault in one record or game, after which others can be read.
type invalid struct{ error }

func (e invalid) Unwrap() error { return e.error }

// A reader reads inputs one at a time, and reuses its memory.
type reader struct {
	// skip is as Source.Skip.
	skip func(error)
	// progress, if set, is told now and then how many bytes have been read in all.
	progress func(bytes int64)

	buffer *bufio.Reader
	bytes  int64
	item   item
}

// bufferSize is that of package record's readers, which then need none of their own.
const bufferSize = 1 << 16

// watched lets a context end a reading, whatever loop is doing it.
type watched struct {
	ctx    context.Context
	in     io.Reader
	reader *reader
}

func (s watched) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := s.in.Read(p)
	if s.reader.bytes += int64(n); s.reader.progress != nil {
		s.reader.progress(s.reader.bytes)
	}
	return n, err
}

func (r *reader) start(ctx context.Context, in io.Reader) {
	if r.buffer == nil {
		r.buffer = bufio.NewReaderSize(nil, bufferSize)
	}
	r.buffer.Reset(watched{ctx, in, r})
}

func (in *Input) name(err error) error { return fmt.Errorf("%s: %w", in.Name, err) }

// open calls use with the contents of in waiting in the buffer, unless they are in another format.
func (r *reader) open(ctx context.Context, in *Input, use func() error) error {
	file, err := in.Open()
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read

	r.start(ctx, file)
	head, err := r.buffer.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return in.name(err)
	}
	if err := checkFormat(head, in.Format); err != nil {
		return in.name(err)
	}
	return use()
}

// readAll hands visit each valid record or game of the inputs, in order. The item
// lasts until visit returns, and an error from that ends the reading, unless it is
// invalid and can be skipped.
func (r *reader) readAll(ctx context.Context, inputs []Input, visit func(*item) error) error {
	for i := range inputs {
		in := &inputs[i]
		if err := r.open(ctx, in, func() error { return r.read(in, 0, visit) }); err != nil {
			return err
		}
	}
	return nil
}

// readPart is readAll for some whole records or games of a file, given by their bytes.
func (r *reader) readPart(ctx context.Context, in *Input, file io.ReaderAt, offset, length int64, visit func(*item) error) error {
	header := in.Format.header(uint32(length))
	r.start(ctx, io.MultiReader(bytes.NewReader(header), io.NewSectionReader(file, offset, length)))
	return r.read(in, offset-int64(len(header)), visit)
}

// countRecords returns the number of records in a regular file of hcpe or psv,
// if all are valid. It finds only the faults that need no reading through.
func (r *reader) countRecords(ctx context.Context, in *Input) (int64, error) {
	size := int64(in.Format.size())
	return in.Size / size, r.open(ctx, in, func() error {
		if rest := in.Size % size; rest != 0 && r.skip == nil {
			return in.name(in.Format.recordError(in.Size/size+1, cutOff(int(rest), int(size))))
		}
		return nil
	})
}

// recordError adds its place to a fault in a record of f, which is counted from 1.
func (f Format) recordError(number int64, err error) error {
	return fmt.Errorf("%w (at offset %d)", &record.InvalidError{Number: number, Err: err}, (number-1)*int64(f.size()))
}

func cutOff(got, size int) error { return fmt.Errorf("cut off after %d of %d bytes", got, size) }

// read takes the items in the buffer, whose first byte is at offset in the file.
func (r *reader) read(in *Input, offset int64, visit func(*item) error) error {
	it := &r.item
	it.in, it.number = in, 0
	// take is called each time that the item has been filled, with what is wrong with it.
	take := func(err error) error {
		if err == nil {
			if in.Keep != nil && !in.Keep(it.asGame()) {
				return nil
			} else if err = visit(it); err == nil || !errors.As(err, new(invalid)) {
				return err
			}
			err = fmt.Errorf("%s: %w", it.place(), err)
		}
		if r.skip == nil || !errors.As(err, new(invalid)) {
			return in.name(err)
		}
		r.skip(in.name(err))
		return nil
	}
	switch in.Format {
	case Text:
		return it.readText(in.Games(r.buffer), take)
	case HCPE3:
		games := record.NewHCPE3Reader(r.buffer)
		return it.readSelfPlay(offset, games.Offset, func() error { return games.Read(&it.hcpe3) }, take)
	case SAZ2:
		games := record.NewSAZ2Reader(r.buffer)
		return it.readSelfPlay(offset, games.Offset, func() error { return games.Read(&it.saz2) }, take)
	}
	return it.readRecords(r.buffer, offset, take)
}

// readRecords is not built on record.Reader because it keeps each record's own bytes.
func (it *item) readRecords(from *bufio.Reader, offset int64, take func(error) error) error {
	f, size := it.in.Format, it.in.Format.size()
	for it.number = offset/int64(size) + 1; ; it.number++ {
		data, err := from.Peek(size)
		switch {
		case err == nil:
			it.record, err = f.codes().Decode(data, &it.pos)
		case !errors.Is(err, io.EOF):
			return it.in.name(err)
		case len(data) == 0:
			return nil
		default:
			err = cutOff(len(data), size)
		}
		if err != nil {
			err = invalid{f.recordError(it.number, err)}
		}
		it.game, it.data, it.start, it.end = nil, data, (it.number-1)*int64(size), it.number*int64(size)
		if err := take(err); err != nil {
			return err
		}
		_, _ = from.Discard(len(data)) // they are in the buffer, so this cannot fail
	}
}

func (it *item) readSelfPlay(offset int64, passed func() int64, read func() error, take func(error) error) error {
	for it.number = 1; ; it.number++ {
		start := max(passed(), int64(len(it.in.Format.header(0))))
		err := read()
		if bad, ok := errors.AsType[*record.GameError](err); ok {
			err = invalid{bad}
		} else if errors.Is(err, io.EOF) {
			return nil
		}
		it.start, it.end, it.game = offset+start, offset+passed(), nil
		if err := take(err); err != nil {
			return err
		}
	}
}

func (it *item) readText(games GameReader, take func(error) error) error {
	first := true
	for g, err := range games.All() {
		if it.number++; err == nil {
			if it.game, it.line = g, games.Line(); first {
				it.listsPositions, first = it.in.MayListPositions && len(g.Root.Next) == 0, false
			}
		} else if errors.As(err, new(*kifu.ParseError)) {
			err = invalid{err}
		}
		if err := take(err); err != nil {
			return err
		}
	}
	return nil
}
