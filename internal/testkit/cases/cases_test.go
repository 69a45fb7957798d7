package cases

import (
	"io/fs"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilesAreIntact(t *testing.T) {
	tables, err := fs.Glob(files, "testdata/*.tsv")
	require.NoError(t, err)
	require.NotEmpty(t, tables)
	for _, table := range tables {
		name := path.Base(table)
		assert.NotContains(t, string(Bytes(name)), "\r", name)
		for _, row := range Table(name) {
			require.Len(t, row.cells, len(row.columns), name)
		}
	}
	assert.Len(t, Lines("game.sfen"), 1000)
	assert.Len(t, Bytes("records.hcpe"), 500*38)
	assert.Len(t, Bytes("records.psv"), 500*40)
}

func TestRow(t *testing.T) {
	row := Row{[]string{"small", "big", "some", "none"}, []string{"-3", "10000000000", "7g 3c", "-"}}
	assert.Equal(t, -3, row.Int("small"))
	assert.Equal(t, uint64(1e10), row.Uint64("big"))
	assert.Equal(t, []string{"7g", "3c"}, row.List("some"))
	assert.Empty(t, row.List("none"))
	assert.Panics(t, func() { row.Get("other") })
	assert.Panics(t, func() { row.Int("some") })
	assert.Panics(t, func() { Bytes("other.tsv") })
}

func TestSample(t *testing.T) {
	items := []int{0, 1, 2, 3, 4, 5}
	assert.Equal(t, []int{0, 2, 4}, Sample(items, 3))
	assert.Equal(t, items, Sample(items, 100))
	assert.Empty(t, Sample(items[:0], 3))
	want := 50
	if testing.Short() {
		want = 5
	}
	assert.Len(t, Sample(make([]int, 100), 50), want)
}

func TestDigest(t *testing.T) {
	assert.Equal(t, "0:0", Digest([]int{}))
	assert.Equal(t, "3:8589672459", Digest([]uint16{65535, 3, 65535}))
}
