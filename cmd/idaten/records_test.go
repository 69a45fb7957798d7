package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// rewritten runs a records command with --out, and returns that file, which has the extension of the first.
func rewritten(t *testing.T, command, file string, args ...string) (path string, data []byte) {
	t.Helper()
	dir := t.TempDir()
	path = filepath.Join(dir, "out"+filepath.Ext(file))
	idaten(t, append([]string{"records", command, file, "--memory", "1", "--out", path}, args...)...).ok(t)
	files := arraysIn(t, dir)
	require.Len(t, files, 1)
	return path, files[filepath.Base(path)]
}

// samplesIn describes each sample of some files, without its place and its move number.
func samplesIn(t *testing.T, paths ...string) (samples []string) {
	t.Helper()
	for line := range strings.Lines(idaten(t, append([]string{"records", "show", "--count", "0"}, paths...)...).ok(t)) {
		fields := strings.Split(line, "\t")[1:]
		fields[0] = fields[0][:strings.LastIndex(fields[0], " ")]
		samples = append(samples, strings.Join(fields, "\t"))
	}
	return samples
}

func sortedCopy(items []string) []string { return slices.Sorted(slices.Values(items)) }

// trainingFiles is one sample file of each format, or under -short of each kind.
func trainingFiles() []string {
	if testing.Short() {
		return []string{"records.hcpe", "selfplay.saz"}
	}
	return []string{"records.hcpe", "records.psv", "selfplay.hcpe3", "selfplay.saz"}
}

func TestRecordsShow(t *testing.T) {
	row := cases.Table("selfplay.tsv")[1]
	assert.Equal(t, fmt.Sprintf("1:3\t%s\t8d8e\t-2483\tloss\tnone\t%s\n", row.Get("sfen"), row.Get("visits")),
		idaten(t, "records", "show", caseFile(t, "selfplay.hcpe3"), "--skip", "1", "--count", "1").ok(t))

	data := firstRecords("hcpe", 12)
	data[36] |= 4
	path, first := tempFile(t, "a.hcpe", string(data)), cases.Table("records.tsv")[0]
	shown := decodeLines[sampleAnswer](t, idaten(t, "records", "show", "--json", path).ok(t))
	require.Len(t, shown, 10)
	assert.Equal(t, []any{path, int64(1), first.Get("move"), first.Int("score"), []string{"repetition"}},
		[]any{shown[0].File, shown[0].Record, shown[0].Move, int(shown[0].Score), shown[0].Flags})
	assert.Contains(t, idaten(t, "records", "show", path, "--skip", "12").stderr, "the input has 12 samples")

	o := idatenWithInput(t, string(data[:50]), "records", "show", "-", "--format", "hcpe", "--json")
	o.fails(t, statusFailure, "standard input: record 2: cut off after 12 of 38 bytes (at offset 38)")
	assert.Contains(t, decodeLines[badInput](t, o.stdout)[1].Error, "record 2")
}

func TestRecordsStatsGiveTheTable(t *testing.T) {
	var want statsAnswer
	positions, sum := map[string]bool{}, 0
	for _, row := range cases.Table("selfplay.tsv") {
		fields := strings.Fields(row.Get("sfen"))
		positions[strings.Join(fields[:3], " ")], sum = true, sum+2*row.Int("score")
		*map[string]*int64{"b": &want.BlackToMove, "w": &want.WhiteToMove}[fields[1]] += 2
		*[]*int64{&want.Losses, &want.Draws, &want.Wins}[row.Int("result")+1] += 2
		want.MinScore, want.MaxScore = min(want.MinScore, int16(row.Int("score"))), max(want.MaxScore, int16(row.Int("score")))
	}
	want.Samples, want.WithVisits, want.Games, want.Positions, want.MeanScore = 816, 816, 12, int64(len(positions)), float64(sum)/816
	path := caseFile(t, "selfplay.hcpe3")
	for _, s := range decodeLines[sampleAnswer](t, idaten(t, "records", "show", "--count", "0", "--json", path).ok(t)) {
		for _, flag := range s.Flags {
			*map[string]*int64{"repetition": &want.Repetition, "declaration": &want.Declaration, "move-limit": &want.MoveLimit}[flag] += 2
		}
	}
	assert.Equal(t, []statsAnswer{want}, decodeLines[statsAnswer](t, idaten(t, "records", "stats", "--json", "--memory", "1", path, path).ok(t)))
	assert.Contains(t, idaten(t, "records", "stats", tempFile(t, "a.psv", "")).ok(t), "samples: 0\ngames: 0\npositions: 0 (0.0%)\n")
}

func TestShuffleDependsOnTheSeedAlone(t *testing.T) {
	for _, name := range trainingFiles() {
		in := caseFile(t, name)
		path, data := rewritten(t, "shuffle", in, "--seed", "1")
		_, again := rewritten(t, "shuffle", in, "--seed", "1", "--memory", "40")
		_, other := rewritten(t, "shuffle", in, "--seed", "2")
		assert.True(t, bytes.Equal(data, again) && !bytes.Equal(data, other) && !bytes.Equal(data, cases.Bytes(name)))
		assert.Len(t, data, len(cases.Bytes(name)))
		assert.Equal(t, sortedCopy(samplesIn(t, in)), sortedCopy(samplesIn(t, path)))
	}
}

func TestDedupKeepsTheFirstOfEachKind(t *testing.T) {
	var distinct []byte
	for r := range slices.Chunk(firstRecords("psv", 60), 40) {
		if !bytes.Contains(distinct, r[:32]) {
			distinct = append(distinct, r...)
		}
	}
	later := slices.Clone(distinct[:400])
	later[32], later[36] = later[32]+1, later[36]+1 // another score and move number
	in := tempFile(t, "a.psv", string(slices.Concat(distinct, later)))
	_, got := rewritten(t, "dedup", in, "--by", "position")
	assert.Equal(t, distinct, got)
	_, got = rewritten(t, "dedup", in)
	assert.Equal(t, slices.Concat(distinct, later[:40]), got)
	_, got = rewritten(t, "dedup", in, "--exclude", tempFile(t, "b.psv", string(later)))
	assert.Equal(t, distinct[400:], got)

	games := caseFile(t, "selfplay.saz")
	assert.Equal(t, "Wrote 6 games to "+games+", left out 6 duplicates\n", idaten(t, "records", "dedup", games, games, "--out", games).ok(t))
	assert.Equal(t, cases.Bytes("selfplay.saz"), arraysIn(t, filepath.Dir(games))["selfplay.saz"])
}

// splitSets returns the samples of the two sets.
func splitSets(t *testing.T, in string, args ...string) (train, test []string) {
	dir, ext := t.TempDir(), filepath.Ext(in)
	report := idaten(t, append([]string{"records", "split", in, "--test", "0.3", "--by", "position", "--out", dir}, args...)...).ok(t)
	train, test = samplesIn(t, filepath.Join(dir, "train"+ext)), samplesIn(t, filepath.Join(dir, "test"+ext))
	assert.Regexp(t, fmt.Sprintf("^Wrote %d samples to .* and %d samples to ", len(train), len(test)), report)
	return train, test
}

func requireNoSharedPosition(t *testing.T, train, test []string) {
	inTraining := map[string]bool{}
	for _, s := range train {
		inTraining[strings.Split(s, "\t")[0]] = true
	}
	for _, s := range test {
		require.False(t, inTraining[strings.Split(s, "\t")[0]], s)
	}
}

func TestSplitByPositionLosesNothingAndSharesNoPosition(t *testing.T) {
	for _, name := range trainingFiles() {
		in := caseFile(t, name)
		train, test := splitSets(t, in)
		require.Equal(t, sortedCopy(samplesIn(t, in)), sortedCopy(slices.Concat(train, test)))
		assert.InDelta(t, 0.3, float64(len(test))/float64(len(train)+len(test)), 0.08)
		requireNoSharedPosition(t, train, test)
	}
}

func TestSplitKeepsAPositionWithItsImages(t *testing.T) {
	var data []byte
	for i, sfen := range cases.Sample(cases.Lines("game.sfen"), 300) {
		pos, err := position.Parse(sfen)
		require.NoError(t, err)
		for _, image := range []*position.Position{pos, pos.MirrorFile(), pos.FlipSide()} {
			data, err = record.PSV.Append(data, image, record.Record{Score: int16(i)})
			require.NoError(t, err)
		}
	}
	in := tempFile(t, "a.psv", string(data))
	_, test := splitSets(t, in)
	for images := range slices.Chunk(test, 3) {
		_, rest, _ := strings.Cut(images[0], "\t")
		require.True(t, len(images) == 3 && strings.HasSuffix(images[1], rest) && strings.HasSuffix(images[2], rest), images)
	}
	_, other := splitSets(t, in, "--seed", "1")
	assert.NotEqual(t, test, other)
}

func TestRecordsReplaceTheirOutputWholeOrNotAtAll(t *testing.T) {
	bad := tempFile(t, "bad.hcpe", damagedRecords("hcpe", 34, 0x80, 0x14))
	for _, command := range []string{"shuffle", "dedup", "split"} {
		out := tempFile(t, "train.hcpe", "old")
		goesOn := []string{"records", command, bad, "--skip-invalid"}
		dir := filepath.Dir(out)
		if command == "split" {
			out, goesOn = dir, append(goesOn, "--by", "position", "--test", "0.5")
		}
		idaten(t, "records", command, bad, "--out", out).fails(t, statusFailure, "bad.hcpe: record 3: 5f1a is illegal")
		idaten(t, "records", command, tempFile(t, "a.hcpe", "\x00"), "--skip-invalid", "--out", out).fails(t, statusFailure, "nothing to write")
		idaten(t, "records", command, tempFile(t, "a.hcpe", ""), "--out", out).fails(t, statusFailure, "nothing to write")
		idaten(t, append(goesOn, "missing.hcpe", "--out", out)...).fails(t, statusFailure, "missing.hcpe")
		unwritable, err := os.Open(bad)
		require.NoError(t, err)
		require.Equal(t, statusFailure, run(t.Context(), append(goesOn, "--out", out), nil, unwritable, new(strings.Builder)))
		require.NoError(t, unwritable.Close())
		require.Equal(t, map[string][]byte{"train.hcpe": []byte("old")}, arraysIn(t, dir))
		assert.Contains(t, idaten(t, append(goesOn, "--out", out)...).ok(t), "skipped 1 as invalid")
	}
}

func TestRecordsRefuseBadArguments(t *testing.T) {
	hcpe, psv, out := tempFile(t, "a.hcpe", ""), tempFile(t, "a.psv", ""), filepath.Join(t.TempDir(), "b.psv")
	for want, args := range map[string][]string{
		"name a command":         {},
		`unknown command "sort"`: {"sort"},
		"at least one FILE":      {"stats"},
		"give --out":             {"shuffle", psv},
		"is hcpe but":            {"shuffle", hcpe, psv, "--out", out},
		"is named as psv":        {"dedup", hcpe, "--out", out},
		"--memory must be":       {"stats", hcpe, "--memory", "0"},
		"--test must be":         {"split", hcpe, "--test", "10", "--out", out},
		"--by must be game or":   {"split", hcpe, "--by", "move", "--out", out},
		"not both":               {"dedup", psv, "--by", "position", "--exact", "--out", out},
		"give --format":          {"show", tempFile(t, "a.bin", "")},
	} {
		idaten(t, append([]string{"records"}, args...)...).fails(t, statusUsage, want)
	}
}

// gameRecords is a file of the records of the first sample games, in their order.
func gameRecords(t *testing.T) string {
	return convertedTo(t, "hcpe", tempFile(t, "a.usi", strings.Join(cases.Lines("games.usi")[:12], "\n")), "--fill", "score,result")
}

func TestSplitKeepsTheOldSetsIfItCannotMakeGoodOnes(t *testing.T) {
	in, dir := gameRecords(t), t.TempDir()
	assert.Contains(t, idaten(t, "records", "split", in, "--test", "0.4", "--out", dir).ok(t), "whose positions are in training")
	before := arraysIn(t, dir)
	requireNoSharedPosition(t, samplesIn(t, filepath.Join(dir, "train.hcpe")), samplesIn(t, filepath.Join(dir, "test.hcpe")))
	shuffled, _ := rewritten(t, "shuffle", in)
	for want, args := range map[string][]string{
		"train.hcpe is an input":                        {filepath.Join(dir, "train.hcpe"), "--by", "position"},
		"test.hcpe is an input":                         {in, filepath.Join(dir, ".", "test.hcpe"), "--test", "0.4"},
		"a set would be empty":                          {in, "--test", "0.000001"},
		"split before shuffling, or give --by position": {shuffled},
	} {
		idaten(t, append([]string{"records", "split", "--out", dir}, args...)...).fails(t, statusFailure, want)
		sameArrays(t, before, arraysIn(t, dir))
	}
}

func TestDedupExcludesAnyFormatAndLosesNoFile(t *testing.T) {
	in, games := gameRecords(t), tempFile(t, "a.usi", cases.Lines("games.usi")[0])
	out, _ := rewritten(t, "dedup", in, "--exclude", games, "--format", "hcpe")
	requireNoSharedPosition(t, samplesIn(t, convertedTo(t, "psv", games, "--fill", "score,result")), samplesIn(t, out))
	before := arraysIn(t, filepath.Dir(out))
	idaten(t, "records", "dedup", out, "--exclude", in, "--out", out).fails(t, statusFailure, "nothing to write: left out 0 duplicates and ")
	idaten(t, "records", "dedup", in, "--exclude", out, "--out", out).fails(t, statusFailure, "would be lost")
	sameArrays(t, before, arraysIn(t, filepath.Dir(out)))
}
