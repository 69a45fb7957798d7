package dataset

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// npyTypes has, for each Array.Type, the letter and the number of bytes by which a .npy file names it.
var npyTypes = map[string]struct{ kind, size int }{
	"bool": {'b', 1}, "uint8": {'u', 1}, "int8": {'i', 1}, "int16": {'i', 2}, "float32": {'f', 4},
}

// npyHeaderSize is the same for any number of rows, so that the rows can be
// written first. It has room for the largest count and three short dimensions.
const npyHeaderSize = 128

// npyOffset is where a row starts, which is also the size of a file of that many rows.
func (a Array) npyOffset(row int64) int64 { return npyHeaderSize + row*int64(a.rowSize) }

// npyHeader is the bytes before the first row, in version 1.0 of NumPy's format.
func (a Array) npyHeader(rows int64) []byte {
	t, order := npyTypes[a.Type], '<'
	if t.size == 1 {
		order = '|'
	} else if binary.NativeEndian.Uint16([]byte{0, 1}) == 1 {
		order = '>'
	}
	header := []byte("\x93NUMPY\x01\x00")
	length := npyHeaderSize - len(header) - 2
	header = binary.LittleEndian.AppendUint16(header, uint16(length))
	text := fmt.Sprintf("{'descr': '%c%c%d', 'fortran_order': False, 'shape': %s, }", order, t.kind, t.size, a.Shape(rows))
	return fmt.Appendf(header, "%-*s\n", length-1, text)
}

// Shape is the dimensions of so many rows as Python writes them, such as "(500,)" or "(500, 9, 9)".
func (a Array) Shape(rows int64) string {
	var rest []string
	for _, n := range a.Row {
		rest = append(rest, fmt.Sprint(" ", n))
	}
	return fmt.Sprintf("(%d,%s)", rows, strings.Join(rest, ","))
}
