package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

// firstRecords returns the start of a sample file, whose extension is the format.
func firstRecords(format string, n int) []byte {
	data := cases.Bytes("records." + format)
	return data[:len(data)/500*n]
}

// encodeTo runs encode into a new folder, and returns its files.
func encodeTo(t *testing.T, args ...string) map[string][]byte {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "new", "arrays")
	idaten(t, append([]string{"encode", "--out", dir}, args...)...).ok(t)
	return arraysIn(t, dir)
}

func arraysIn(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
	}
	return files
}

// sameArrays does not print megabytes when they differ.
func sameArrays(t *testing.T, want, got map[string][]byte) {
	t.Helper()
	require.Equal(t, len(want), len(got))
	for name, data := range want {
		require.True(t, bytes.Equal(data, got[name]), name)
	}
}

func TestEncodeGivesEachMoveOfAGameAndItsMirrorImage(t *testing.T) {
	games := cases.Lines("games.usi")[:2]
	want := map[string][]byte{}
	for _, game := range games {
		end, err := position.Parse(game)
		require.NoError(t, err)
		pos, mirror := position.Start(), position.Start().MirrorFile()
		for _, m := range end.History() {
			for _, p := range []*position.Position{pos, mirror} {
				features1, features2, mask := make([]byte, 62*81), make([]byte, 57*81), make([]byte, policy.NumCompactLabels)
				require.NoError(t, policy.BytePlanes(features1, features2, p))
				require.NoError(t, policy.LegalMask(mask, p))
				label, _, err := policy.CompactLabelOf(m, p.Turn())
				require.NoError(t, err)
				for name, row := range map[string][]byte{
					"features1": features1, "features2": features2, "mask": mask, "label": binary.NativeEndian.AppendUint16(nil, uint16(label)),
				} {
					want[name+".npy"] = append(want[name+".npy"], row...)
				}
				require.NoError(t, p.Play(m))
				m = m.MirrorFile()
			}
		}
	}
	got := encodeTo(t, "--fill", "result", "--mirror", "--mask", "--compact",
		tempFile(t, "a.usi", "\ufeff# a comment\r\nposition "+games[0]+" resign\r\n\r\nstartpos"), tempFile(t, "b.TXT", games[1]))
	for name, data := range got {
		if got[name] = data[128:]; name == "score.npy" || name == "result.npy" || name == "value.npy" {
			delete(got, name)
		}
	}
	sameArrays(t, want, got)
}

func TestEncodeGivesTheSameArraysFromAnySource(t *testing.T) {
	hcpe, psv := string(firstRecords("hcpe", 20)), string(firstRecords("psv", 20))
	want := encodeTo(t, tempFile(t, "a.hcpe", hcpe))
	sameArrays(t, want, encodeTo(t, "--format", "psv", tempFile(t, "a.bin", psv)))
	sameArrays(t, want, encodeTo(t, tempFile(t, "a.psv", psv[:7*40]), tempFile(t, "b.psv", ""), tempFile(t, "c.HCPE", hcpe[7*38:])))

	dir := t.TempDir()
	o := idatenWithInput(t, psv, "encode", "-", "--format", "psv", "--out", dir)
	assert.Contains(t, o.ok(t), "Wrote 20 samples")
	assert.Contains(t, o.stderr, "Writing 9.6 kB for each sample")
	sameArrays(t, want, arraysIn(t, dir))
}

func TestEncodeSaysWhatItWritesAndRemoves(t *testing.T) {
	dir := t.TempDir()
	o := idaten(t, "encode", tempFile(t, "a.psv", string(firstRecords("psv", 20))), "--float32", "--mirror", "--out", dir)
	assert.Contains(t, o.ok(t), "features2.npy  float32  (40, 57, 9, 9)\n")
	assert.Equal(t, "Writing 40 samples (1.5 MB) to "+dir+"\n", o.stderr)

	assert.Equal(t, `features1.npy  uint8    (1, 62, 9, 9)
features2.npy  uint8    (1, 57, 9, 9)
label.npy      int16    (1,)
score.npy      removed: it belonged to an earlier run
result.npy     removed: it belonged to an earlier run
value.npy      removed: it belonged to an earlier run
Wrote 1 sample
`, idaten(t, "encode", tempFile(t, "a.usi", "startpos moves 7g7f"), "--out", dir).ok(t))
	assert.Len(t, arraysIn(t, dir), 3)
}

// damagedRecords is twenty records, of which the third has patch written at an offset.
func damagedRecords(format string, offset int, patch ...byte) string {
	data := firstRecords(format, 20)
	copy(data[2*len(data)/20+offset:], patch)
	return string(data)
}

func TestEncodeNamesBadInputAndKeepsTheOldArrays(t *testing.T) {
	dir := t.TempDir()
	hcpe, psv := string(firstRecords("hcpe", 20)), string(firstRecords("psv", 19)) // both are 760 bytes
	hcpe3, saz := string(cases.Bytes("selfplay.hcpe3")), string(cases.Bytes("selfplay.saz"))
	idaten(t, "encode", "--mask", tempFile(t, "a.psv", psv), "--out", dir).ok(t)
	before := arraysIn(t, dir)
	for _, c := range []struct{ name, content, want string }{
		{"a.hcpe", hcpe[:750], "a.hcpe: record 20: cut off after 28 of 38 bytes"},
		{"a.hcpe", psv, "a.hcpe: record 1: the file holds psv records, not hcpe: use --format psv"},
		{"a.psv", hcpe, "a.psv: record 1: the file holds hcpe records, not psv: use --format hcpe"},
		{"a.psv", hcpe[:38], "a.psv: record 1: the file holds hcpe records"},
		{"a.txt", psv, "a.txt: line 1: the file holds psv records, not text"},
		{"a.psv", damagedRecords("psv", 0, 0, 0), "a.psv: record 3: corrupt position"},
		{"a.hcpe", damagedRecords("hcpe", 34, 0x80, 0x14), "a.hcpe: record 3: 5f1a is illegal"},
		{"a.hcpe", hcpe3, "a.hcpe: record 1: the file holds hcpe3 games, not hcpe: use --format hcpe3"},
		{"a.psv", hcpe3[:200], "the file holds hcpe3 games, not psv"},
		{"a.usi", hcpe3, "the file holds hcpe3 games, not text"},
		{"a.hcpe3", hcpe, "a.hcpe3: game 1 at offset 0: the file holds hcpe records, not hcpe3"},
		{"a.hcpe3", saz, "the file holds saz games, not hcpe3"},
		{"a.saz", hcpe3, "the file holds hcpe3 games, not saz"},
		{"a.saz", psv, "the file holds psv records, not saz"},
		{"a.hcpe", "startpos moves 7g7f\n", "the file holds text, not hcpe"},
		{"a.hcpe", "\xfd7zXZ\x00" + hcpe, "compressed with xz"},
		{"a.hcpe3", hcpe3[:2000], "a.hcpe3: game 2 at offset 1"},
		{"a.saz", saz[:3000], "a.saz: game 1 at offset 10: move "},
		{"a.usi", "startpos moves 7g7f\n\nstartpos moves 7g7f 7f7e", "a.usi: line 3: move 2 (7f7e) is illegal"},
		{"a.usi", strings.Repeat("x", 1<<20+1), "a.usi: line 1: "},
		{"a.sfen", "# nothing", "no samples to write: the input has no record, and no move"},
		{"a.psv", "", "no samples to write: the input is empty"},
	} {
		path, unmade := tempFile(t, c.name, c.content), filepath.Join(dir, "unmade")
		idaten(t, "encode", path, "--out", dir).fails(t, statusFailure, c.want)
		idaten(t, "encode", path, "--out", unmade).fails(t, statusFailure, c.want)
		sameArrays(t, before, arraysIn(t, dir))
	}
}

func TestEncodeSkipsInvalidRecordsAndCountsThem(t *testing.T) {
	good, dir := firstRecords("psv", 20), t.TempDir()
	bad := tempFile(t, "bad.psv", damagedRecords("psv", 34, 0x80, 0x14)+strings.Repeat("\xff", 11*40+5))
	o := idaten(t, "encode", "--skip-invalid", bad, "--out", dir)
	assert.Contains(t, o.ok(t), "Wrote 19 samples, skipped 13 as invalid\n")
	assert.Contains(t, o.stderr, "Writing up to 31 samples")
	assert.Contains(t, o.stderr, "Skipped "+bad+": record 3: ")
	assert.Contains(t, o.stderr, "Skipped 3 more\n")
	sameArrays(t, encodeTo(t, tempFile(t, "good.psv", string(slices.Delete(good, 80, 120)))), arraysIn(t, dir))

	games := tempFile(t, "a.usi", "startpos moves 7g7f 7f7e\nstartpos moves 2g2f")
	assert.Contains(t, idaten(t, "encode", "--skip-invalid", games, "--out", dir).ok(t), "Wrote 1 sample, skipped 1 as invalid")
	idaten(t, "encode", "--skip-invalid", tempFile(t, "a.usi", "nonsense"), "--out", dir).fails(t, statusFailure, "no samples to write: skipped 1")
	other := tempFile(t, "a.hcpe", string(firstRecords("psv", 500)))
	idaten(t, "encode", "--skip-invalid", other, "--out", dir).fails(t, statusFailure, "holds psv records")
}

func TestEncodeRefusesBadArguments(t *testing.T) {
	dir, games, bin := t.TempDir(), tempFile(t, "a.usi", "startpos moves 7g7f"), tempFile(t, "a.bin", "")
	idaten(t, "encode", games).fails(t, statusUsage, "--out DIR")
	idaten(t, "encode", "--out", dir).fails(t, statusUsage, "at least one FILE")
	idaten(t, "encode", bin, "--out", dir).fails(t, statusUsage, "a.bin from its name: give --format")
	idaten(t, "encode", bin, "--format", "bin", "--out", dir).fails(t, statusUsage, `not "bin"`)
	idaten(t, "encode", games, "--planes", "all", "--out", dir).fails(t, statusUsage, "--planes must be dlshogi or entering-king")
	idaten(t, "encode", games, "--packed", "--float32", "--out", dir).fails(t, statusUsage, "not both")
	idaten(t, "encode", filepath.Join(dir, "missing.psv"), "--out", dir).fails(t, statusFailure, "missing.psv")
	idaten(t, "encode", dir, "--out", dir).fails(t, statusFailure, "the folder has no game files")
	idaten(t, "encode", games, "--out", bin).fails(t, statusFailure, "a.bin")

	require.NoError(t, os.Mkdir(filepath.Join(dir, "score.npy"), 0o700))
	idaten(t, "encode", games, "--out", dir).fails(t, statusFailure, "score.npy is a folder")
}

func Example_byteSize() {
	fmt.Println(byteSize(9641), byteSize(999_990), byteSize(38_561_000_000))
	// Output: 9.6 kB 1.0 MB 38.6 GB
}

func TestEncodeCannotWriteToStandardOutput(t *testing.T) {
	idaten(t, "encode", "games.usi", "--out", "-").fails(t, statusUsage, "must name a folder")
}
