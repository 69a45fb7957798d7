package encode

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/cmd/idaten/internal/lines"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// Games is the format of a text file with one game a line.
const Games record.Format = 0

// Input is a file of records or games.
type Input struct {
	// Name is for messages.
	Name   string
	Format record.Format
	// Size is in bytes, or negative for a stream, which is opened only once.
	Size int64
	Open func() (io.ReadCloser, error)
}

// A visitor receives what an input holds, in order. An error from either
// function ends the reading.
type visitor struct {
	sample  func(*position.Position, record.Record) error
	invalid func(error) error
}

// headSize is how much of a file shows its format: about a hundred records.
const headSize = 4096

// open hands use the contents of in, unless they are in another format.
func (in Input) open(use func(io.Reader) error) error {
	file, err := in.Open()
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read

	r := bufio.NewReaderSize(file, headSize)
	head, err := r.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return in.name(err)
	}
	if err := checkFormat(head, in.Format); err != nil {
		return in.name(err)
	}
	return use(r)
}

func (in Input) name(err error) error { return fmt.Errorf("%s: %w", in.Name, err) }

// checkFormat refuses a file whose first records are mostly valid in another
// format, and more of them than in its own. Skipping its invalid records would
// not do: the two codes are so alike that a record can be valid in both, and
// mean different positions.
func checkFormat(head []byte, stated record.Format) error {
	own, place, name := 0, "line 1", "text"
	if stated != Games {
		var first int64
		own, first = countValid(head, stated)
		place, name = fmt.Sprint("record ", first), stated.String()
	}
	for _, other := range []record.Format{record.HCPE, record.PSV} {
		if n, _ := countValid(head, other); n > own && 2*n >= len(head)/other.Size() {
			return fmt.Errorf("%s: the file holds %v records, not %s: use --format %v", place, other, name, other)
		}
	}
	return nil
}

// countValid also returns the number of the first record that is not valid.
func countValid(data []byte, f record.Format) (valid int, firstInvalid int64) {
	r, pos := record.NewReader(bytes.NewReader(data), f), new(position.Position)
	for {
		_, err := r.Read(pos)
		invalid, isInvalid := errors.AsType[*record.InvalidError](err)
		switch {
		case err == nil:
			valid++
		case !isInvalid:
			return valid, firstInvalid
		case firstInvalid == 0:
			firstInvalid = invalid.Number
		}
	}
}

// read hands v all that in holds.
func (in Input) read(ctx context.Context, v visitor) error {
	return in.open(func(r io.Reader) error {
		if in.Format == Games {
			return in.readGames(ctx, r, v)
		}
		return in.readRecords(ctx, r, v)
	})
}

func (in Input) readRecords(ctx context.Context, r io.Reader, v visitor) error {
	records, pos := record.NewReader(r, in.Format), new(position.Position)
	for number := int64(1); ctx.Err() == nil; number++ {
		rec, err := records.Read(pos)
		_, isInvalid := errors.AsType[*record.InvalidError](err)
		switch {
		case isInvalid:
			err = v.invalid(in.name(err))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return in.name(err)
		case rec.Move.IsSpecial():
			err = v.invalid(in.name(fmt.Errorf("record %d: the move is %q, which has no label", number, rec.Move)))
		default:
			err = v.sample(pos, rec)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (in Input) readGames(ctx context.Context, r io.Reader, v visitor) error {
	for line, err := range lines.All(r) {
		var pos *position.Position
		if err == nil {
			pos, err = position.Parse(line.Text)
		} else if !errors.Is(err, lines.ErrTooLong) {
			return in.name(err)
		}
		if err == nil {
			err = replay(pos, v)
		} else {
			err = v.invalid(in.name(fmt.Errorf("line %d: %w", line.Number, err)))
		}
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// replay hands v each move of the history, with the position before it.
func replay(pos *position.Position, v visitor) error {
	moves := pos.History()
	for range moves {
		pos.Undo()
	}
	for _, m := range moves {
		if err := v.sample(pos, record.Record{Move: m}); err != nil {
			return err
		}
		pos.Do(m)
	}
	return nil
}

// count returns the number of samples in a file if all its records are valid,
// and finds the faults that can be found cheaply. Games have to be read.
func (in Input) count(ctx context.Context, skipInvalid bool) (n int64, err error) {
	invalid := func(err error) error {
		if skipInvalid {
			return nil
		}
		return err
	}
	if in.Format == Games {
		err = in.read(ctx, visitor{func(*position.Position, record.Record) error { n++; return nil }, invalid})
		return n, err
	}
	size := int64(in.Format.Size())
	return in.Size / size, in.open(func(io.Reader) error {
		if rest := in.Size % size; rest != 0 {
			return invalid(in.name(fmt.Errorf("record %d: cut off after %d of %d bytes", in.Size/size+1, rest, size)))
		}
		return nil
	})
}
