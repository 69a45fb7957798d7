package nnue

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/cache"
	"github.com/idaten-go/shogi/internal/core/layers"
)

const (
	// chunkSize is how much of a file is in memory at a time.
	chunkSize = 64 << 10
	// maxCompressed is the bytes that 16 bits take at most, with 7 in each.
	maxCompressed = 3
)

// read fills in n's weights.
func (f *file) read(n *Network) (err error) {
	if n.biases, err = f.values(f.biases, f.shape.width); err != nil {
		return err
	}
	if n.weights, err = f.values(f.weights, f.shape.rows()*f.shape.width); err != nil {
		return err
	}
	r := io.NewSectionReader(f.source, f.stacksAt, f.shape.stacksSize())
	for range f.shape.stacks() {
		if _, err := r.Seek(hashSize, io.SeekCurrent); err != nil {
			return err
		}
		var dense [3]layers.Dense
		for i, size := range f.shape.layerSizes() {
			if dense[i], err = readDense(r, size); err != nil {
				return err
			}
		}
		n.stacks = append(n.stacks, layers.NewStack(f.shape.width, f.shape.sfnn, dense[0], dense[1], dense[2]))
	}
	return nil
}

func readDense(r io.Reader, size layerSize) (layers.Dense, error) {
	d := layers.Dense{Biases: make([]int32, size.outputs), Weights: make([]int8, 0, size.outputs*size.inputs)}
	err := binary.Read(r, binary.LittleEndian, d.Biases)
	padded := make([]int8, size.storedInputs())
	for i := 0; i < size.outputs && err == nil; i++ {
		err = binary.Read(r, binary.LittleEndian, padded)
		d.Weights = append(d.Weights, padded[:size.inputs]...)
	}
	return d, err
}

// values reads a part that must hold exactly count of them.
func (f *file) values(p part, count int) ([]int16, error) {
	values := cache.Make[int16](count)
	decode := decodePlain
	if p.compressed {
		decode = decodeCompressed
	}
	r := bufio.NewReaderSize(io.NewSectionReader(f.source, p.at, p.size), chunkSize)
	for left, at := values, p.at; len(left) > 0 || at < p.at+p.size; {
		chunk, err := r.Peek(chunkSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		decoded, used := decode(left, chunk)
		if decoded == 0 {
			return nil, fmt.Errorf("the weights are damaged at byte %d, or are not those of the shape %v. If the shape is wrong, %s", at, f.shape, giveShape)
		}
		_, _ = r.Discard(used) // they are in the buffer
		left, at = left[decoded:], at+int64(used)
	}
	return values, nil
}

// decodePlain and decodeCompressed fill as much of dst as src has whole values
// for. They return the number of those, and of their bytes.
func decodePlain(dst []int16, src []byte) (decoded, used int) {
	decoded = min(len(dst), len(src)/2)
	for i := range dst[:decoded] {
		dst[i] = int16(binary.LittleEndian.Uint16(src[2*i:]))
	}
	return decoded, 2 * decoded
}

// decodeCompressed also stops before a value that does not fit 16 bits.
func decodeCompressed(dst []int16, src []byte) (decoded, used int) {
	for ; decoded < len(dst) && used < len(src); decoded++ {
		if b := src[used]; b < 0x80 { // most values take one byte, with the sign in bit 6
			dst[decoded], used = int16(int8(b<<1)>>1), used+1
			continue
		}
		// The unsigned form has the same bits, but for the sign.
		bits, size := binary.Uvarint(src[used:min(used+maxCompressed, len(src))])
		unused := uint(64 - 7*size)
		value := int64(bits<<unused) >> unused
		if size <= 0 || value != int64(int16(value)) {
			break
		}
		dst[decoded], used = int16(value), used+size
	}
	return decoded, used
}
