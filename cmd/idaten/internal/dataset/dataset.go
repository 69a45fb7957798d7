// Package dataset shuffles, thins out, splits and counts files of records that
// may be larger than memory. What it writes depends on the input and the seed
// alone. In hcpe3 and SAZ2, whole games take the place of records.
package dataset

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// Job is the input of a task, and the means to do it.
type Job struct {
	Inputs []samples.Input
	Reader *samples.Reader
	// Memory is the number of bytes for sorting, and Scratch a folder for what does not fit.
	Memory  int64
	Scratch string
	// Progress is told how many records a stage that follows the reading has done.
	Progress func(stage string, done, total int64)
}

func (j *Job) read(ctx context.Context, visit func(*samples.Item) error) error {
	return j.Reader.Read(ctx, j.Inputs, visit)
}

// drain is that of a sorter with total strings, with progress.
func (j *Job) drain(ctx context.Context, s *sorter, stage string, total int64, visit func([]byte) error) error {
	var done int64
	return s.drain(ctx, func(text []byte) error {
		if done%4096 == 0 {
			j.Progress(stage, done, total)
		}
		done++
		return visit(text)
	})
}

// File is where an Output goes. Only SAZ2, whose header comes last, needs WriteAt.
type File interface {
	io.Writer
	io.WriterAt
}

// Output writes the records or games of one file.
type Output struct {
	// Items is their number so far.
	Items int64

	format samples.Format
	file   File
	buffer *bufio.Writer
	length int64
}

// NewOutput starts a file. Call [Output.Finish] at the end.
func NewOutput(file File, f samples.Format) *Output {
	o := &Output{format: f, file: file, buffer: bufio.NewWriterSize(file, 1<<18)}
	_, _ = o.buffer.Write(f.Header(0)) // the buffer is empty
	return o
}

func (o *Output) add(item []byte) error {
	if o.Items, o.length = o.Items+1, o.length+int64(len(item)); o.format == samples.SAZ2 && o.length > math.MaxUint32 {
		return errors.New("a SAZ2 file holds at most 4 GiB of games: give fewer files at a time")
	}
	_, err := o.buffer.Write(item)
	return err
}

// Finish completes the file.
func (o *Output) Finish() error {
	err := o.buffer.Flush()
	if header := o.format.Header(uint32(o.length)); err == nil && header != nil {
		_, err = o.file.WriteAt(header, 0)
	}
	return err
}

// mix scrambles a number as SplitMix64 does. No two give the same result.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// numberSize is the size of a big-endian number in a string to sort.
const numberSize = 8

// Shuffle writes the items in a random order, by sorting them on random keys.
func (j *Job) Shuffle(ctx context.Context, seed uint64, out *Output) error {
	s := newSorter(j.Scratch, j.Memory)
	defer s.close()
	var text []byte
	var n int64
	err := j.read(ctx, func(item *samples.Item) (err error) {
		n++
		if text, err = item.AppendBytes(binary.BigEndian.AppendUint64(text[:0], mix(mix(seed)^mix(uint64(n))))); err != nil {
			return err
		}
		return s.add(text)
	})
	if err != nil {
		return err
	}
	return j.drain(ctx, s, "write", n, func(text []byte) error { return out.add(text[numberSize:]) })
}

// An identity is equal for things that are the same, and in practice for no others.
type identity [16]byte

func identityOf(data []byte) identity {
	sum := sha256.Sum256(data)
	return identity(sum[:])
}

// appendPosition appends what makes a position: not its move number, nor the
// order in which a file lists the pieces in hand.
func appendPosition(dst []byte, pos *position.Position) []byte {
	code, _ := record.HCPE.Pack(pos) // what was packed has both kings
	return append(dst, code[:]...)
}
