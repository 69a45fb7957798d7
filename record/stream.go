package record

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/position"
)

const bufferSize = 1 << 16

// errNoStream answers the zero value of a reader or a writer.
var errNoStream = errors.New("the reader or writer has no stream: make it with its New function")

// buffered keeps nil as it is.
func buffered(r io.Reader) *bufio.Reader {
	if r == nil {
		return nil
	}
	return bufio.NewReaderSize(r, bufferSize)
}

// InvalidError is what [Reader.Read] returns for a record that is bad or cut
// off, as opposed to a failure to read. The reader has passed that record and
// can go on.
type InvalidError struct {
	// Number counts the stream's records from 1.
	Number int64
	Err    error
}

func (e *InvalidError) Error() string { return fmt.Sprintf("record %d: %v", e.Number, e.Err) }

// Unwrap returns Err.
func (e *InvalidError) Unwrap() error { return e.Err }

// Reader reads records from a stream, through a buffer of its own.
type Reader struct {
	in     *bufio.Reader
	format Format
	count  int64
}

// NewReader returns a reader of r's records.
func NewReader(r io.Reader, f Format) *Reader {
	return &Reader{in: buffered(r), format: f}
}

// Read returns the next record and makes pos its position, as [Format.Decode]
// does. The error is [io.EOF] after the last record, an [*InvalidError] for a
// bad one, and otherwise the stream's own.
func (r *Reader) Read(pos *position.Position) (Record, error) {
	if r == nil || r.in == nil {
		return Record{}, errNoStream
	}
	if err := cmp.Or(r.format.check(), checkPosition(pos)); err != nil {
		return Record{}, err
	}
	data, err := r.in.Peek(r.format.Size())
	if err != nil && (len(data) == 0 || !errors.Is(err, io.EOF)) {
		return Record{}, err
	}
	var rec Record
	if err != nil {
		err = fmt.Errorf("cut off after %d of %d bytes: %w", len(data), r.format.Size(), io.ErrUnexpectedEOF)
	} else {
		rec, err = r.format.Decode(data, pos)
	}
	_, _ = r.in.Discard(len(data)) // they are in the buffer, so this cannot fail
	r.count++
	if err != nil {
		return Record{}, &InvalidError{r.count, err}
	}
	return rec, nil
}

// Writer writes records to a stream, through a buffer of its own. Call
// [Writer.Flush] after the last.
type Writer struct {
	out    *bufio.Writer
	format Format
	data   [maxSize]byte
}

// NewWriter returns a writer of records to w.
func NewWriter(w io.Writer, f Format) *Writer {
	if w == nil {
		return &Writer{format: f}
	}
	return &Writer{out: bufio.NewWriterSize(w, bufferSize), format: f}
}

// Write adds the record of pos. If [Format.Append] refuses it, nothing is
// written and the writer can go on.
func (w *Writer) Write(pos *position.Position, rec Record) error {
	if w == nil || w.out == nil {
		return errNoStream
	}
	data, err := w.format.Append(w.data[:0], pos, rec)
	if err != nil {
		return err
	}
	_, err = w.out.Write(data)
	return err
}

// Flush hands the buffered records to the stream.
func (w *Writer) Flush() error {
	if w == nil || w.out == nil {
		return errNoStream
	}
	return w.out.Flush()
}
