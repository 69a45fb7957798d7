package dataset

import (
	"context"
	"fmt"
	"os"
)

// A block is consecutive records or games of one file.
type block struct {
	start, end int64 // offsets
	samples    int64
	file       int
}

const (
	// minBlockSamples makes a read worth its system call.
	minBlockSamples = 32
	maxBlocks       = 1 << 17
	// maxOpenFiles leaves room under the usual limit of 256 or 1,024.
	maxOpenFiles = 128
)

// index is where the samples are.
type index struct {
	inputs []Input
	stats  []os.FileInfo
	blocks []block
	// blockSamples is the size at which a block is full. It doubles whenever there are too many.
	blockSamples int64
	maxBlocks    int

	targets targets
	open    map[int]*os.File
}

// addFile reads a file only if it has to: one of records is otherwise counted by its size.
func (x *index) addFile(ctx context.Context, in Input, skip func(error)) error {
	info, err := os.Stat(in.Name)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", in.Name)
	}
	file := len(x.inputs)
	in.Size = info.Size()
	x.inputs, x.stats = append(x.inputs, in), append(x.stats, info)

	r := reader{skip: skip}
	if size := int64(in.Format.size()); size != 0 && skip == nil && in.Keep == nil {
		n, err := r.countRecords(ctx, &in)
		for done := int64(0); err == nil && done < n; {
			step := min(n-done, x.blockSamples)
			x.add(block{done * size, (done + step) * size, step, file}, true)
			done += step
		}
		return err
	}
	return r.readAll(ctx, x.inputs[file:], func(it *item) error {
		n, hasResult := it.count()
		x.add(block{it.start, it.end, n, file}, hasResult)
		return nil
	})
}

func (x *index) add(b block, hasResult bool) {
	keep, startAgain := x.targets.admit(true, hasResult, b.samples)
	if startAgain {
		x.blocks = x.blocks[:0]
	}
	if !keep {
		return
	}
	// Blocks of different files cannot be joined, so each file may add one.
	for x.blocks = x.join(x.blocks, b); len(x.blocks) > x.maxBlocks+len(x.inputs); {
		x.blockSamples *= 2
		small := x.blocks
		x.blocks = x.blocks[:0]
		for _, b := range small {
			x.blocks = x.join(x.blocks, b)
		}
	}
}

// join appends b to the last block if that has room, and otherwise to the list.
func (x *index) join(blocks []block, b block) []block {
	if n := len(blocks) - 1; n >= 0 && blocks[n].file == b.file && blocks[n].samples < x.blockSamples {
		blocks[n].end, blocks[n].samples = b.end, blocks[n].samples+b.samples
		return blocks
	}
	return append(blocks, b)
}

// file returns one of the files, open.
func (x *index) file(n int) (*os.File, error) {
	if file := x.open[n]; file != nil {
		return file, nil
	}
	if len(x.open) >= maxOpenFiles {
		for other, file := range x.open {
			_ = file.Close() // only read
			delete(x.open, other)
			break
		}
	}
	file, err := os.Open(x.inputs[n].Name)
	if err != nil {
		return nil, err
	}
	x.open[n] = file
	if info, err := file.Stat(); err != nil || !os.SameFile(info, x.stats[n]) {
		return nil, x.changed(n)
	}
	return file, nil
}

func (x *index) changed(file int) error {
	return fmt.Errorf("%s has changed since the loader counted its samples", x.inputs[file].Name)
}

func (x *index) close() {
	for _, file := range x.open {
		_ = file.Close() // only read
	}
	clear(x.open)
}
