package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// describeArrays prints the types and shapes, then each sample in the terms of
// records.tsv. Every second row must be the mirror image of the one before.
const describeArrays = `
import sys
import numpy as np

names = "features1", "features2", "label", "score", "result", "mask"
arrays = [np.load(f"{sys.argv[1]}/{name}.npy") for name in names]
print(*(f"{a.dtype}{a.shape}" for a in arrays))
f1, f2, label, score, result, mask = arrays

assert np.array_equal(f1[1::2], f1[::2, :, ::-1])
assert all(np.array_equal(a[1::2], a[::2]) for a in (f2, score, result))
assert mask[np.arange(len(label)), label].all()

def digest(planes):
    cells = np.flatnonzero(planes).astype(np.int64)
    assert (planes.ravel()[cells] == 1).all()
    return f"{len(cells)}:{(cells * cells).sum()}"

for i in range(0, len(label), 2):
    print(digest(f1[i]), digest(f2[i]), label[i], label[i + 1], score[i], result[i], mask[i].sum())
`

func pythonWithNumpy(t *testing.T) string {
	if testing.Short() {
		t.Skip("runs Python")
	}
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	require.NotEqual(t, "1", os.Getenv("IDATEN_EXPECT_TOOLS"), "no Python has numpy")
	t.Skip("no Python has numpy")
	return ""
}

func TestNumpyLoadsTheTable(t *testing.T) {
	python, labels := pythonWithNumpy(t), cases.Table("labels.tsv")
	for _, c := range []struct{ file, flags, cell, column, masks string }{
		{"records.hcpe", "", "uint8", "label", "2187"},
		{"records.psv", "--float32 --compact", "float32", "compact", "1496"},
	} {
		want := fmt.Sprintf("%s(1000, 62, 9, 9) %[1]s(1000, 57, 9, 9) int16(1000,) int16(1000,) int8(1000,) bool(1000, %s)\n", c.cell, c.masks)
		for _, row := range cases.Table("records.tsv") {
			pos, err := position.Parse(row.Get("sfen"))
			require.NoError(t, err)
			result := map[string]int{pos.Turn().String()[:1]: 1, pos.Turn().Opponent().String()[:1]: -1}[row.Get("winner")]
			label := labels[row.Int("label")]
			want += fmt.Sprintln(row.Get("features1"), row.Get("features2"), label.Get(c.column), labels[label.Int("mirrored")].Get(c.column),
				row.Get("score"), result, movegen.Count(pos, movegen.LegalAll))
		}

		dir, path := t.TempDir(), tempFile(t, c.file, string(cases.Bytes(c.file)))
		idaten(t, append(strings.Fields("encode --mask --mirror "+c.flags), path, "--out", dir)...).ok(t)
		got, err := exec.CommandContext(t.Context(), python, "-c", describeArrays, dir).CombinedOutput()
		require.NoError(t, err, string(got))
		require.Equal(t, want, strings.ReplaceAll(string(got), "\r\n", "\n"))
	}
}
