package nnue

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A file is laid out as follows, in little-endian:
//
//	u32 version, u32 hash, u32 n, n bytes of description
//	u32 hash, the accumulator's biases, its weights row by row
//	for each stack: u32 hash, and for each layer its i32 biases and i8 weights
//
// The accumulator's values are i16, or in an SFNN a compressed block each for the
// biases and the weights. Real files have wrong hashes, so they are ignored.
const (
	version      = 0x7af32f16
	chessVersion = 0x7af32f20 // Stockfish's since 2021
	hashSize     = 4
	// maxDescription is far more than any writer uses.
	maxDescription = 1 << 16
	// A compressed block is this mark, a u32 count of bytes, and signed LEB128 values.
	compressedMark = "COMPRESSED_LEB128"
)

// A file is a network whose length has been found to fit its shape.
type file struct {
	source          *io.SectionReader
	shape           shape
	biases, weights part
	stacksAt        int64
}

// A part is the place of some values of 16 bits in a file.
type part struct {
	at, size   int64
	compressed bool
}

// archives are the first bytes of what networks are published in.
var archives = []struct{ start, name string }{
	{"PK", "zip"}, {"7z\xbc\xaf", "7z"}, {"\x1f\x8b", "gzip"}, {"\xfd7zXZ", "xz"},
	{"\x28\xb5\x2f\xfd", "zstd"}, {"BZh", "bzip2"}, {"Rar!", "rar"},
}

// inspect finds a file's shape and its parts. It reads and allocates little.
func inspect(source *io.SectionReader, given string) (*file, error) {
	f := &file{source: source}
	description, at, err := f.header()
	if err != nil {
		return nil, err
	}
	f.shape, err = describedShape(description)
	origin, remedy := "its description", "If the description is wrong, "+giveShape
	if given != "" && !errors.Is(err, errChess) {
		f.shape, err = parseShape(given)
		origin, remedy = "the one given", "Check --shape"
	}
	if err != nil {
		return nil, err
	}
	if f.biases, err = f.partAt(at+hashSize, f.shape.width); err == nil {
		f.weights, err = f.partAt(f.biases.at+f.biases.size, f.shape.rows()*f.shape.width)
	}
	if err == nil {
		f.stacksAt = f.weights.at + f.weights.size
		err = checkLength(source.Size(), f.stacksAt+f.shape.stacksSize())
	}
	if err != nil {
		return nil, fmt.Errorf("%w for the shape %v, which is %s. %s", err, f.shape, origin, remedy)
	}
	return f, nil
}

func checkLength(size, want int64) error {
	switch {
	case size < want:
		return fmt.Errorf("the file is cut short: it has %d bytes, and should have %d", size, want)
	case size > want:
		return fmt.Errorf("the file is too long: it has %d bytes, and should have %d", size, want)
	}
	return nil
}

// peek returns the n bytes from at, or as many as the file has.
func (f *file) peek(at, n int64) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(f.source, at, n))
}

// header returns the description and the place after it.
func (f *file) header() (description string, end int64, err error) {
	const fixed = 12
	head, err := f.peek(0, fixed+maxDescription)
	if err != nil {
		return "", 0, err
	}
	if err := checkVersion(head); err != nil {
		return "", 0, err
	}
	if len(head) >= fixed {
		end = fixed + int64(binary.LittleEndian.Uint32(head[8:]))
	}
	switch {
	case end > fixed+maxDescription:
		return "", 0, fmt.Errorf("the header is damaged: it gives a description of %d bytes", end-fixed)
	case len(head) < fixed || end > int64(len(head)):
		return "", 0, errors.New("the file is cut short within its header")
	}
	return string(head[fixed:end]), end, nil
}

// checkVersion says what a file is instead, if it is not a shogi network.
func checkVersion(head []byte) error {
	const tarMark = 257
	starts := func(v uint32) bool { return bytes.HasPrefix(head, binary.LittleEndian.AppendUint32(nil, v)) }
	archive := slices.IndexFunc(archives, func(a struct{ start, name string }) bool { return bytes.HasPrefix(head, []byte(a.start)) })
	switch {
	case starts(version):
		return nil
	case starts(chessVersion):
		return errChess
	case archive >= 0:
		return fmt.Errorf("this is a %s archive: unpack it, and name the nn.bin in it", archives[archive].name)
	case bytes.HasPrefix(head[min(tarMark, len(head)):], []byte("ustar")):
		return errors.New("this is a tar archive: unpack it, and name the nn.bin in it")
	case len(head) == 0:
		return errors.New("the file is empty")
	case len(head) < 4:
		return errors.New("the file is cut short within its header")
	}
	return fmt.Errorf("this is not an NNUE network: it starts with %.24q", head)
}

// partAt finds the end of count values.
func (f *file) partAt(at int64, count int) (part, error) {
	const headSize = int64(len(compressedMark) + 4)
	head, err := f.peek(at, headSize)
	size, isCompressed := bytes.CutPrefix(head, []byte(compressedMark))
	if err != nil || !isCompressed || len(size) < 4 {
		return part{at: at, size: 2 * int64(count)}, err
	}
	p := part{at + headSize, int64(binary.LittleEndian.Uint32(size)), true}
	if p.size < int64(count) || p.size > maxCompressed*int64(count) {
		return p, fmt.Errorf("a block of %d bytes cannot hold the %d values", p.size, count)
	}
	return p, nil
}
