// Package npy writes NumPy's .npy files, version 1.0, whose number of rows is
// known only at the end.
package npy

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// Type is the type of an array's values, which are stored in this machine's
// byte order.
type Type struct {
	// Name is NumPy's.
	Name string
	kind byte
	size int
}

// The types.
var (
	Bool    = Type{"bool", 'b', 1}
	Uint8   = Type{"uint8", 'u', 1}
	Int8    = Type{"int8", 'i', 1}
	Int16   = Type{"int16", 'i', 2}
	Float32 = Type{"float32", 'f', 4}
)

func (t Type) descr() string {
	order := '<'
	if t.size == 1 {
		order = '|'
	} else if binary.NativeEndian.Uint16([]byte{0, 1}) == 1 {
		order = '>'
	}
	return fmt.Sprintf("%c%c%d", order, t.kind, t.size)
}

// headerSize is the same for any number of rows, so that the rows can be
// written first. It has room for the largest count and three short dimensions.
const headerSize = 128

// Layout is an array without its number of rows.
type Layout struct {
	Type Type
	// Row is the dimensions after the first.
	Row []int
}

// RowSize is the number of bytes in a row.
func (l Layout) RowSize() int {
	size := l.Type.size
	for _, n := range l.Row {
		size *= n
	}
	return size
}

// Offset is where a row starts, which is also the size of a file of that many rows.
func (l Layout) Offset(row int64) int64 { return headerSize + row*int64(l.RowSize()) }

// Shape is the dimensions as Python writes them, such as "(500,)" or "(500, 9, 9)".
func (l Layout) Shape(rows int64) string {
	if len(l.Row) == 0 {
		return fmt.Sprintf("(%d,)", rows)
	}
	dimensions := []string{strconv.FormatInt(rows, 10)}
	for _, n := range l.Row {
		dimensions = append(dimensions, strconv.Itoa(n))
	}
	return "(" + strings.Join(dimensions, ", ") + ")"
}

// Header is the bytes before the first row.
func (l Layout) Header(rows int64) []byte {
	header := []byte("\x93NUMPY\x01\x00")
	length := headerSize - len(header) - 2
	header = binary.LittleEndian.AppendUint16(header, uint16(length))
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", l.Type.descr(), l.Shape(rows))
	return fmt.Appendf(header, "%-*s\n", length-1, text)
}
