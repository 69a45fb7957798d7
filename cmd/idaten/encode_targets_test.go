package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// caseFile puts one of the sample files on disk.
func caseFile(t *testing.T, name string) string { return tempFile(t, name, string(cases.Bytes(name))) }

// valuesOf reads one of the arrays that encodeTo returns.
func valuesOf[T int8 | uint8 | int16 | float32](t *testing.T, arrays map[string][]byte, name string) []T {
	t.Helper()
	require.Contains(t, arrays, name+".npy")
	data := arrays[name+".npy"][128:]
	values := make([]T, len(data)/binary.Size(T(0)))
	_, err := binary.Decode(data, binary.NativeEndian, values)
	require.NoError(t, err)
	return values
}

func setBits(packed []byte) (bits []int) {
	for i := range 8 * len(packed) {
		if packed[i/8]>>(i%8)&1 != 0 {
			bits = append(bits, i)
		}
	}
	return bits
}

func TestEncodeGivesTheTableOfSelfPlay(t *testing.T) {
	rows := cases.Table("selfplay.tsv")
	for file, count := range map[string]int{"selfplay.hcpe3": 408, "selfplay.saz": 420} {
		arrays := encodeTo(t, "--packed", caseFile(t, file))
		features1, policies := valuesOf[uint8](t, arrays, "features1"), valuesOf[float32](t, arrays, "policy")
		scores, results, values := valuesOf[int16](t, arrays, "score"), valuesOf[int8](t, arrays, "result"), valuesOf[float32](t, arrays, "value")
		require.Len(t, scores, count)
		for i, row := range rows {
			if count > len(rows) {
				i += 2 * (row.Int("game") + 1)
			} else {
				require.EqualValues(t, row.Int("score"), scores[i])
			}
			var shares []string
			for label, share := range policies[i*2187:][:2187] {
				if share != 0 {
					shares = append(shares, fmt.Sprintf("%d:%.5f", label, share))
				}
			}
			require.Equal(t, row.List("policy"), shares, row.Get("sfen"))
			require.Equal(t, row.Get("features1"), cases.Digest(setBits(features1[i*628:][:628])))
			require.EqualValues(t, row.Int("result"), results[i])
			require.InDelta(t, 1/(1+math.Exp(-0.0013226*float64(scores[i]))), values[i], 2e-4)
		}
	}
}

func TestEncodeGivesAListOfPositionsNoLabels(t *testing.T) {
	rows := cases.Sample(cases.Table("entering-planes.tsv"), 1000)
	var list strings.Builder
	for _, row := range rows {
		fmt.Fprintln(&list, row.Get("sfen"))
	}
	arrays := encodeTo(t, "--planes", "entering-king", "--packed", tempFile(t, "a.sfen", list.String()))
	assert.Len(t, arrays, 3)
	assert.Equal(t, slices.Repeat([]int16{-1}, len(rows)), valuesOf[int16](t, arrays, "label"))
	features2 := valuesOf[uint8](t, arrays, "features2")
	for i, row := range rows {
		require.Equal(t, fmt.Sprint(row.List("planes")), fmt.Sprint(setBits(features2[15*i:][:15])))
	}
}

func TestEncodeTakesRecordsWithFlagsOrWithoutAMove(t *testing.T) {
	data := firstRecords("hcpe", 3)
	plain := encodeTo(t, tempFile(t, "a.hcpe", string(data)))
	data[36], data[38+36] = data[36]|4, data[38+36]|8|16
	sameArrays(t, plain, encodeTo(t, tempFile(t, "a.hcpe", string(data))))

	clear(data[38+34:][:2])
	want := valuesOf[int16](t, plain, "label")
	want[1] = -1
	assert.Equal(t, want, valuesOf[int16](t, encodeTo(t, tempFile(t, "a.hcpe", string(data))), "label"))
	assert.Equal(t, []int16{-1, -1}, valuesOf[int16](t, encodeTo(t, "--mirror", "--compact", tempFile(t, "a.hcpe", string(data))), "label")[2:4])
}

func TestEncodeChangesNothingIfItCannotReport(t *testing.T) {
	dir := t.TempDir()
	idaten(t, "encode", tempFile(t, "a.usi", "startpos moves 7g7f"), "--out", dir).ok(t)
	before := arraysIn(t, dir)
	unwritable, err := os.Open(filepath.Join(dir, "label.npy"))
	require.NoError(t, err)
	defer unwritable.Close() //nolint:errcheck // only read
	args := []string{"encode", tempFile(t, "a.psv", string(firstRecords("psv", 2))), "--out", dir}
	require.Equal(t, statusFailure, run(t.Context(), args, nil, unwritable, new(strings.Builder)))
	sameArrays(t, before, arraysIn(t, dir))
}

func TestEncodeRestoresWhatAKilledRunLeftEvenIfItFails(t *testing.T) {
	dir := t.TempDir()
	idaten(t, "encode", tempFile(t, "a.usi", "startpos moves 7g7f"), "--out", dir).ok(t)
	before, previous := arraysIn(t, dir), filepath.Join(dir, ".encode-previous-1")
	require.NoError(t, os.Mkdir(previous, 0o700))
	require.NoError(t, os.Rename(filepath.Join(dir, "features1.npy"), filepath.Join(previous, "features1.npy")))
	idaten(t, "encode", "missing.hcpe", "--out", dir).fails(t, statusFailure, "Restored the arrays")
	sameArrays(t, before, arraysIn(t, dir))
}
