package perft

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc64"
	"strconv"
	"strings"
)

// formatVersion covers checkpoints, shard results and the split that both rely on.
const formatVersion = 1

const maxShards = 1_000_000

// Shard is one of Count shares of a run, numbered from 0. The split depends
// only on the position, the depth and [Options.Divide]. The zero value is the
// whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads what [Shard.String] writes. There are at most 1,000,000 shards.
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, err1 := strconv.Atoi(index)
	n, err2 := strconv.Atoi(count)
	if err1 != nil || err2 != nil {
		return Shard{}, fmt.Errorf("invalid shard %.32q: want I/N, such as 0/8", text)
	}
	s := Shard{i, n}
	if err := s.check(); err != nil {
		return Shard{}, err
	}
	return s, nil
}

// String is the index and the count, as in "0/8".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func (s Shard) check() error {
	switch {
	case s.Count < 1 || s.Count > maxShards:
		return fmt.Errorf("invalid shard %v: want 1 to %d shards", s, maxShards)
	case s.Index < 0 || s.Index >= s.Count:
		return fmt.Errorf("invalid shard %v: they are numbered from 0 to %d", s, s.Count-1)
	}
	return nil
}

// bounds is the shard's range among that many parts. Neighbours share their
// first moves and so many descendants, which a shard's table then finds.
func (s Shard) bounds(parts int) (first, end int) {
	n := int64(max(s.Count, 1))
	return int(int64(s.Index) * int64(parts) / n), int(int64(s.Index+1) * int64(parts) / n)
}

// ShardLabel says which run a shard's counts belong to. It is made to be stored
// as JSON beside them.
type ShardLabel struct {
	// Version is that of the format and of the split.
	Version int `json:"version"`
	// SFEN is the position, with move number 1.
	SFEN   string `json:"sfen"`
	Depth  int    `json:"depth"`
	Divide bool   `json:"divide"`
	Stats  bool   `json:"stats"`
	Shard
	// Checksum covers the other fields and the counts.
	Checksum string `json:"checksum"`
}

func (j *job) label() *ShardLabel {
	sfen := j.root.SFEN()
	shard := Shard{j.opts.Shard.Index, max(j.opts.Shard.Count, 1)}
	return &ShardLabel{
		Version: formatVersion, SFEN: sfen[:strings.LastIndexByte(sfen, ' ')] + " 1",
		Depth: j.depth, Divide: j.opts.Divide, Stats: j.opts.Stats, Shard: shard,
	}
}

// difference says how l's run differs from want's, and is empty if it does not.
// Two shards of one run do not differ.
func (l *ShardLabel) difference(want *ShardLabel) string {
	with := map[bool]string{true: "with", false: "without"}
	switch {
	case l.SFEN != want.SFEN:
		return fmt.Sprintf("another position, %.200q", l.SFEN)
	case l.Depth != want.Depth:
		return fmt.Sprintf("depth %d, not %d", l.Depth, want.Depth)
	case l.Count != want.Count:
		return fmt.Sprintf("a split in %d shards, not %d", l.Count, want.Count)
	case l.Divide != want.Divide:
		return "a run " + with[l.Divide] + " divide"
	case l.Stats != want.Stats:
		return "a run " + with[l.Stats] + " stats"
	}
	return ""
}

var errDamaged = errors.New("it is damaged")

func checkVersion(version int) error {
	switch {
	case version > formatVersion:
		return fmt.Errorf("it has version %d, and this release reads only up to %d: use a newer one", version, formatVersion)
	case version < 1:
		return fmt.Errorf("%w: it has no version", errDamaged)
	}
	return nil
}

// checksum covers a label, apart from its own checksum, and what goes with it.
func checksum(label ShardLabel, content any) string {
	label.Checksum = ""
	text, err := json.Marshal([]any{label, content})
	if err != nil {
		panic(err) // only numbers and strings get here
	}
	return fmt.Sprintf("%016x", crc64.Checksum(text, crc64.MakeTable(crc64.ECMA)))
}

func shardChecksum(r *Result) string {
	counts := map[string]Counts{"": r.Counts}
	for _, b := range r.Divide {
		counts[b.Move.String()] = b.Counts
	}
	return checksum(*r.Shard, counts)
}
