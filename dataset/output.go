package dataset

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
)

// Counts is what [Source.Shuffle] or [Source.Dedup] has done. Either writes the format
// that it reads. SAZ2 states its length first, so its writer must be an [io.WriterAt]
// at the start of a file.
type Counts struct {
	// Written and Duplicates count records or games.
	Written, Duplicates int64
	// Excluded counts the samples that were left out for their positions.
	Excluded int64
}

// output writes the records or games of one file.
type output struct {
	format        Format
	file          io.Writer
	buffer        *bufio.Writer
	items, length int64
}

// newOutput starts a file. Call finish at the end.
func newOutput(file io.Writer, f Format) *output {
	o := &output{format: f, file: file, buffer: bufio.NewWriterSize(file, 1<<18)}
	_, _ = o.buffer.Write(f.header(0)) // the buffer is empty
	return o
}

// output is newOutput in the inputs' own format.
func (s *Source) output(w io.Writer) (*output, error) {
	format, err := s.Format()
	if err == nil && format == SAZ2 { // find out before anything is written
		if at, ok := w.(io.WriterAt); !ok {
			err = errors.New("SAZ2 can only be written to an io.WriterAt, such as a file")
		} else if _, err = at.WriteAt(format.header(0), 0); err != nil {
			err = fmt.Errorf("SAZ2 states its length first, and so must go to a file of its own: %w", err)
		}
	}
	return newOutput(w, format), err
}

func (o *output) add(item []byte) error {
	if o.items, o.length = o.items+1, o.length+int64(len(item)); o.format == SAZ2 && o.length > math.MaxUint32 {
		return errors.New("a SAZ2 file holds at most 4 GiB of games: give fewer files at a time")
	}
	_, err := o.buffer.Write(item)
	return err
}

func (o *output) finish() error {
	err := o.buffer.Flush()
	if err == nil && o.format == SAZ2 {
		_, err = o.file.(io.WriterAt).WriteAt(o.format.header(uint32(o.length)), 0)
	}
	return err
}
