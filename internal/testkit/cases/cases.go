// Package cases gives tests the expected results in testdata, whose README
// describes each file. Only tests may import it.
//
// The files are embedded, so a test binary runs from any directory and on any
// machine. Asking for a file, column or number that is not there is a fault in
// the test, and panics.
package cases

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/idaten-go/shogi/internal/check/corpus"
)

//go:embed testdata
var files embed.FS

// Bytes returns a copy of the named file, such as "records.hcpe".
func Bytes(name string) []byte {
	if name == "game.sfen" { // the command needs it too, so package corpus holds it
		return []byte(strings.Join(corpus.Game(), "\n") + "\n")
	}
	return must(files.ReadFile("testdata/" + name))
}

// Lines returns the lines of the named file, without their line ends.
func Lines(name string) []string {
	return strings.Split(strings.TrimSuffix(string(Bytes(name)), "\n"), "\n")
}

// Row is one line of a table.
type Row struct {
	columns []string
	cells   []string
}

// Table returns the rows that follow the header of a tab-separated file.
func Table(name string) []Row {
	lines := Lines(name)
	columns := strings.Split(lines[0], "\t")
	rows := make([]Row, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = Row{columns, strings.Split(line, "\t")}
	}
	return rows
}

// Get returns the cell in the named column.
func (r Row) Get(col string) string {
	i := slices.Index(r.columns, col)
	if i < 0 {
		panic(fmt.Sprintf("cases: no column %q among %q", col, r.columns))
	}
	return r.cells[i]
}

// Int returns a cell that holds a decimal number.
func (r Row) Int(col string) int { return must(strconv.Atoi(r.Get(col))) }

// Uint64 returns a cell that holds a decimal number which may not fit 32 bits.
func (r Row) Uint64(col string) uint64 { return must(strconv.ParseUint(r.Get(col), 10, 64)) }

// List returns the items of a cell that holds a list, and nil for "-".
func (r Row) List(col string) []string {
	cell := r.Get(col)
	if cell == "-" {
		return nil
	}
	return strings.Fields(cell)
}

// Sample returns n evenly spread items, or all if there are no more than that.
// Under -short it returns a tenth of n, but at least 3.
func Sample[T any](items []T, n int) []T {
	if testing.Short() {
		n = max(n/10, 3)
	}
	n = min(n, len(items))
	sample := make([]T, n)
	for i := range sample {
		sample[i] = items[int64(i)*int64(len(items))/int64(n)]
	}
	return sample
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Digest sums up values in any order as the tables do: their number, a colon
// and the sum of their squares.
func Digest[T integer](values []T) string {
	var sum uint64
	for _, v := range values {
		sum += uint64(v) * uint64(v)
	}
	return fmt.Sprintf("%d:%d", len(values), sum)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(fmt.Errorf("cases: %w", err))
	}
	return v
}
