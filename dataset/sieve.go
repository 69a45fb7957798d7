package dataset

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"io"

	"github.com/idaten-go/shogi/dataset/internal/sorter"
)

// A sieve holds records or games back until all the input is known. Then it writes
// them in their order, without duplicates and without samples of barred positions.
//
// The items wait in a scratch file. Notes about them are sorted twice: by identity,
// which shows what has to go, and those that have to by the number of their item.
type sieve struct {
	source *Source
	out    *output
	// A note is an identity, a kind (one byte), an item's number (eight) and a ply (four).
	notes     *sorter.Sorter
	note      []byte
	noteCount int64
	// Each item in the file follows its length and its number of samples (four bytes each).
	file   *sorter.Scratch
	buffer *bufio.Writer
	held   int64

	Counts
	reader reader // for the games that lose samples
}

// The kinds of note, in the order in which those of one identity are sorted.
const (
	barredNote = iota // no sample may have this position
	sampleNote        // a sample has this position
	itemNote          // an item has this identity
)

// A mark is one sample of an item.
type mark struct {
	likeness
	ply int
}

func newSieve(s *Source, out *output) (*sieve, error) {
	file, err := sorter.NewScratch(s.Scratch)
	if err != nil {
		return nil, err
	}
	return &sieve{source: s, out: out, notes: sorter.New(s.Scratch, s.memory()/2), file: file, buffer: bufio.NewWriterSize(file, 1<<18)}, nil
}

func (v *sieve) close() {
	v.notes.Close()
	v.file.Discard()
}

func (v *sieve) addNote(id identity, kind byte, number int64, ply int) error {
	v.noteCount++
	v.note = binary.BigEndian.AppendUint64(append(append(v.note[:0], id[:]...), kind), uint64(number))
	v.note = binary.BigEndian.AppendUint32(v.note, uint32(ply))
	return v.notes.Add(v.note)
}

// bar keeps every sample of a position out, whether it is held before or after.
func (v *sieve) bar(l likeness) error {
	return v.addNote(l.identity(), barredNote, v.noteCount, 0) // the sorter wants no two the same
}

// wholeItem stands for a ply in the note of a duplicate.
const wholeItem = -1

// identify gives the next item an identity. Only the first with each is written.
func (v *sieve) identify(id identity) error { return v.addNote(id, itemNote, v.held, wholeItem) }

// hold takes the next item, and those of its samples that a bar applies to: all or none.
func (v *sieve) hold(data []byte, samples []mark) error {
	for _, m := range samples {
		if err := v.addNote(m.identity(), sampleNote, v.held, m.ply); err != nil {
			return err
		}
	}
	v.held++
	head := binary.LittleEndian.AppendUint32(v.buffer.AvailableBuffer(), uint32(len(data)))
	_, _ = v.buffer.Write(binary.LittleEndian.AppendUint32(head, uint32(len(samples)))) // the next write repeats its error
	_, err := v.buffer.Write(data)
	return err
}

// finish writes what is left of the items, and completes the output.
func (v *sieve) finish(ctx context.Context) error {
	losses := sorter.New(v.source.Scratch, v.source.memory()/2)
	defer losses.Close()
	losses.ExpectNumbers(v.held)
	var last identity
	var firstKind byte // among the notes of that identity
	err := v.source.drain(ctx, v.notes, "compare", v.noteCount, func(note []byte) error {
		id, kind, numberAndPly := identity(note), note[len(last)], note[len(last)+1:]
		if id != last {
			last, firstKind = id, kind
		} else if kind == itemNote || kind == sampleNote && firstKind == barredNote {
			return losses.Add(numberAndPly)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := v.buffer.Flush(); err != nil {
		return err
	}
	if err := v.write(ctx, losses); err != nil {
		return err
	}
	v.Written = v.out.items
	return v.out.finish()
}

// write goes through the items and their losses side by side.
func (v *sieve) write(ctx context.Context, losses *sorter.Sorter) error {
	items := bufio.NewReaderSize(io.NewSectionReader(v.file, 0, 1<<62), 1<<18)
	var next int64
	var lost []int // the plies that item next loses, with wholeItem last
	var data bytes.Buffer
	writeUpTo := func(end int64) error {
		for ; next < end; next, lost = next+1, lost[:0] {
			if next%4096 == 0 {
				if v.source.progress("write", next, v.held); ctx.Err() != nil {
					return ctx.Err()
				}
			}
			head, err := items.Peek(8)
			if err != nil {
				return err
			}
			size, samples := 8+int(binary.LittleEndian.Uint32(head)), int(binary.LittleEndian.Uint32(head[4:]))
			data.Grow(size)
			entry := data.AvailableBuffer()[:size]
			if _, err := io.ReadFull(items, entry); err != nil {
				return err
			}
			if err := v.writeItem(ctx, entry[8:], samples, lost); err != nil {
				return err
			}
		}
		return nil
	}
	err := losses.Drain(ctx, func(loss []byte) error {
		err := writeUpTo(int64(binary.BigEndian.Uint64(loss)))
		lost = append(lost, int(int32(binary.BigEndian.Uint32(loss[8:]))))
		return err
	})
	if err != nil {
		return err
	}
	return writeUpTo(v.held)
}

// writeItem keeps a game whole, and marks the moves that are no longer samples as its format does.
func (v *sieve) writeItem(ctx context.Context, data []byte, samples int, lost []int) error {
	if len(lost) == 0 {
		return v.out.add(data)
	} else if lost[len(lost)-1] == wholeItem {
		v.Duplicates++
		return nil
	}
	if v.Excluded += int64(len(lost)); len(lost) == samples {
		return nil
	}
	in := &Input{Format: v.out.format}
	return v.reader.readPart(ctx, in, bytes.NewReader(data), 0, int64(len(data)), func(it *item) error {
		for _, ply := range lost {
			if in.Format == SAZ2 {
				it.saz2.Positions[ply].Weight = 0
			} else {
				it.hcpe3.Moves[ply].Candidates = it.hcpe3.Moves[ply].Candidates[:0]
			}
		}
		thinned, err := it.appendBytes(nil)
		if err != nil {
			return err
		}
		return v.out.add(thinned)
	})
}
