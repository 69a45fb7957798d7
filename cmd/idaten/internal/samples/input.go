package samples

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/record"
)

// Input is a file of records or games.
type Input struct {
	// Name is for messages.
	Name   string
	Format Format
	// Size is in bytes, or negative for a stream, which is opened only once.
	Size int64
	Open func() (io.ReadCloser, error)
	// Games reads a file of Text. It marks a fault that it can go on from as Invalid.
	Games func(io.Reader) iter.Seq2[*game.Game, error]
	// ListsPositions says that, if the first game has no moves, the file is a list
	// of positions: every such game gives a sample.
	ListsPositions bool
	// Keep picks the games to read. Nil keeps all.
	Keep func(*game.Game) bool
}

// Invalid is a fault in one record or game, after which others can be read.
type Invalid struct{ Err error }

func (e Invalid) Error() string { return e.Err.Error() }

// Unwrap returns Err.
func (e Invalid) Unwrap() error { return e.Err }

// A Reader reads inputs one at a time, and reuses its memory.
type Reader struct {
	// Skip is told of each invalid record or game, which is then left out. If it
	// is nil, the first ends the reading.
	Skip func(error)
	// Progress, if set, is told now and then how many bytes have been read in all.
	Progress func(bytes int64)

	buffer *bufio.Reader
	bytes  int64
	item   Item
}

// bufferSize is that of package record's readers, which then need none of their own.
const bufferSize = 1 << 16

// source lets a context end a reading, whatever loop is doing it.
type source struct {
	ctx    context.Context
	in     io.Reader
	reader *Reader
}

func (s source) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := s.in.Read(p)
	if s.reader.bytes += int64(n); s.reader.Progress != nil {
		s.reader.Progress(s.reader.bytes)
	}
	return n, err
}

func (r *Reader) start(ctx context.Context, in io.Reader) {
	if r.buffer == nil {
		r.buffer = bufio.NewReaderSize(nil, bufferSize)
	}
	r.buffer.Reset(source{ctx, in, r})
}

func (in *Input) name(err error) error { return fmt.Errorf("%s: %w", in.Name, err) }

// open calls use with the contents of in waiting in the buffer, unless they are in another format.
func (r *Reader) open(ctx context.Context, in *Input, use func() error) error {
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

// Read hands visit each valid record or game of the inputs, in order. The item
// lasts until visit returns, and an error from that ends the reading.
func (r *Reader) Read(ctx context.Context, inputs []Input, visit func(*Item) error) error {
	for i := range inputs {
		in := &inputs[i]
		if err := r.open(ctx, in, func() error { return r.read(in, 0, visit) }); err != nil {
			return err
		}
	}
	return nil
}

// ReadPart is Read for some whole records or games of a file, given by their bytes.
func (r *Reader) ReadPart(ctx context.Context, in *Input, file io.ReaderAt, offset, length int64, visit func(*Item) error) error {
	header := in.Format.Header(uint32(length))
	r.start(ctx, io.MultiReader(bytes.NewReader(header), io.NewSectionReader(file, offset, length)))
	return r.read(in, offset-int64(len(header)), visit)
}

// CountRecords returns the number of records in a regular file of hcpe or psv,
// if all are valid. It finds only the faults that need no reading through.
func (r *Reader) CountRecords(ctx context.Context, in *Input) (int64, error) {
	size := int64(in.Format.Size())
	return in.Size / size, r.open(ctx, in, func() error {
		if rest := in.Size % size; rest != 0 && r.Skip == nil {
			return in.name(in.Format.RecordError(in.Size/size+1, cutOff(int(rest), int(size))))
		}
		return nil
	})
}

// RecordError adds its place to a fault in a record of f, which is counted from 1.
func (f Format) RecordError(number int64, err error) error {
	return fmt.Errorf("%w (at offset %d)", &record.InvalidError{Number: number, Err: err}, (number-1)*int64(f.Size()))
}

func cutOff(got, size int) error { return fmt.Errorf("cut off after %d of %d bytes", got, size) }

// read takes the items in the buffer, whose first byte is at offset in the file.
func (r *Reader) read(in *Input, offset int64, visit func(*Item) error) error {
	item := &r.item
	item.Input, item.Number = in, 0
	for err := range r.items(in, offset) {
		switch {
		case err == nil && (in.Keep == nil || in.Keep(item.AsGame())):
			if err := visit(item); err != nil {
				return err
			}
		case err == nil:
		case r.Skip != nil && errors.As(err, new(Invalid)):
			r.Skip(in.name(err))
		default:
			return in.name(err)
		}
	}
	return nil
}

// items fills r.item again and again, and yields nil or what is wrong.
func (r *Reader) items(in *Input, offset int64) iter.Seq[error] {
	item := &r.item
	switch in.Format {
	case Text:
		return r.textGames(in)
	case HCPE3:
		games := record.NewHCPE3Reader(r.buffer)
		return r.selfPlayGames(offset, games.Offset, func() error { return games.Read(&item.HCPE3) })
	case SAZ2:
		games := record.NewSAZ2Reader(r.buffer)
		return r.selfPlayGames(offset, games.Offset, func() error { return games.Read(&item.SAZ2) })
	default:
		return r.records(in.Format, offset)
	}
}

// records is not built on record.Reader because it keeps each record's own bytes.
func (r *Reader) records(f Format, offset int64) iter.Seq[error] {
	item, size := &r.item, f.Size()
	return func(yield func(error) bool) {
		for item.Number = offset/int64(size) + 1; ; item.Number++ {
			data, err := r.buffer.Peek(size)
			switch {
			case err == nil:
				item.Record, err = f.Codes().Decode(data, &item.pos)
			case !errors.Is(err, io.EOF):
				yield(err)
				return
			case len(data) == 0:
				return
			default:
				err = cutOff(len(data), size)
			}
			if err != nil {
				err = Invalid{f.RecordError(item.Number, err)}
			}
			item.Game, item.data, item.Start, item.End = nil, data, (item.Number-1)*int64(size), item.Number*int64(size)
			if !yield(err) {
				return
			}
			_, _ = r.buffer.Discard(len(data)) // they are in the buffer, so this cannot fail
		}
	}
}

func (r *Reader) selfPlayGames(offset int64, passed func() int64, read func() error) iter.Seq[error] {
	item := &r.item
	return func(yield func(error) bool) {
		for item.Number = 1; ; item.Number++ {
			start := max(passed(), int64(len(item.Input.Format.Header(0))))
			err := read()
			if bad, ok := errors.AsType[*record.GameError](err); ok {
				err = Invalid{bad}
			} else if errors.Is(err, io.EOF) {
				return
			}
			item.Start, item.End, item.Game = offset+start, offset+passed(), nil
			if !yield(err) {
				return
			}
		}
	}
}

func (r *Reader) textGames(in *Input) iter.Seq[error] {
	item := &r.item
	return func(yield func(error) bool) {
		for g, err := range in.Games(r.buffer) {
			if item.Number++; err == nil {
				item.SetGame(in, g)
			}
			if !yield(err) {
				return
			}
		}
	}
}
