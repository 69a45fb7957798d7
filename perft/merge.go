package perft

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxFaults bounds the faulty results that the error of a merge names. The
// missing shards are all listed, since the list is used to run them again.
const maxFaults = 20

// Source is a shard's result and the name that errors call it by.
type Source struct {
	Name string
	Result
}

// Merge adds up the results of all the shards of a run, in any order. Its error
// names the shards that are missing, repeated, damaged or foreign; a foreign one
// is of another run than most are.
func Merge(sources []Source) (Result, error) {
	var faults []string
	var sound []Source
	for _, s := range sources {
		if err := checkShard(&s.Result); err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v", s.Name, err))
		} else {
			sound = append(sound, s)
		}
	}
	if len(sound) == 0 {
		return Result{}, errors.New(strings.Join(append(abridge(faults), "there is no shard to merge"), "\n"))
	}
	run := commonestRun(sound)
	shards := make([]*Source, run.Count)
	for i, s := range sound {
		switch difference := s.Shard.difference(run); {
		case difference != "":
			faults = append(faults, fmt.Sprintf("%s: foreign shard %v: it belongs to %s", s.Name, s.Shard.Shard, difference))
		case shards[s.Shard.Index] != nil:
			faults = append(faults, fmt.Sprintf("%s: repeated shard %v: it is also in %s", s.Name, s.Shard.Shard, shards[s.Shard.Index].Name))
		default:
			shards[s.Shard.Index] = &sound[i]
		}
	}
	faults = abridge(faults)
	if gaps := missing(shards); len(gaps) > 0 {
		faults = append(faults, fmt.Sprintf("missing shards of %d: %s", run.Count, strings.Join(gaps, ",")))
	}
	if len(faults) > 0 {
		return Result{}, errors.New(strings.Join(faults, "\n"))
	}
	return sumShards(shards)
}

func checkShard(r *Result) error {
	if r.Shard == nil {
		return errors.New("it is not the result of a shard")
	}
	if err := checkVersion(r.Shard.Version); err != nil {
		return err
	}
	if r.Shard.Checksum != shardChecksum(r) {
		return fmt.Errorf("%w: shard %v does not match its checksum", errDamaged, r.Shard.Shard)
	}
	return r.Shard.check()
}

func commonestRun(sources []Source) *ShardLabel {
	votes, best := make(map[ShardLabel]int), ShardLabel{}
	for _, s := range sources {
		run := *s.Shard
		run.Index, run.Checksum = 0, ""
		if votes[run]++; votes[run] > votes[best] {
			best = run
		}
	}
	return &best
}

// missing lists the gaps as "3" or "5-9", which is how Slurm takes them.
func missing(shards []*Source) (gaps []string) {
	for i := 0; i < len(shards); i++ {
		if shards[i] != nil {
			continue
		}
		first, gap := i, strconv.Itoa(i)
		for i+1 < len(shards) && shards[i+1] == nil {
			i++
		}
		if i > first {
			gap += "-" + strconv.Itoa(i)
		}
		gaps = append(gaps, gap)
	}
	return gaps
}

func abridge(items []string) []string {
	if len(items) <= maxFaults {
		return items
	}
	return append(items[:maxFaults], fmt.Sprintf("... and %d more", len(items)-maxFaults))
}

func sumShards(shards []*Source) (Result, error) {
	sum := Result{Counts: shards[0].Counts, Divide: slices.Clone(shards[0].Divide)}
	for _, s := range shards[1:] {
		if !slices.EqualFunc(s.Divide, sum.Divide, func(a, b Branch) bool { return a.Move == b.Move }) {
			return Result{}, fmt.Errorf("%s: it has other first moves than %s", s.Name, shards[0].Name)
		}
		if !sum.add(&s.Counts, 1) {
			return Result{}, ErrOverflow
		}
		for i := range sum.Divide {
			sum.Divide[i].add(&s.Divide[i].Counts, 1) // no larger than the total
		}
	}
	return sum, nil
}
