package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/textio"
	"github.com/idaten-go/shogi/perft"
)

func newMergeCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Add up the shards of a perft",
		Long: `Add up what "perft --shard I/N --json" printed for every I. A file may hold
several shards, and - is standard input. Missing, repeated, damaged and foreign
shards are named, and there is then no total.`,
		Example: "  idaten merge results/*.json",
		Args:    needsArgument("give at least one FILE"),
		RunE: func(cmd *cobra.Command, files []string) error {
			total, err := mergeFiles(cmd, files)
			if err != nil {
				return giveUp(cmd, asJSON, 0, err)
			}
			return printAnswer(cmd.OutOrStdout(), total, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object")
	return cmd
}

type mergeAnswer struct {
	perftTotal
	SFEN   string `json:"sfen"`
	Depth  int    `json:"depth"`
	Shards int    `json:"shards"`
}

// mergeFiles reads on after a bad file, so that one error says all that is left to do.
func mergeFiles(cmd *cobra.Command, files []string) (*mergeAnswer, error) {
	var sources []perft.Source
	var faults []error
	for _, name := range files {
		found, err := readShards(cmd, name)
		if isFatal(err) {
			return nil, err
		}
		sources, faults = append(sources, found...), append(faults, err)
	}
	result, err := perft.Merge(sources)
	if err := errors.Join(append(faults, err)...); err != nil {
		return nil, err
	}
	run := sources[0].Shard
	return &mergeAnswer{newPerftTotal(&result, run.Divide, run.Stats), run.SFEN, run.Depth, run.Count}, nil
}

func readShards(cmd *cobra.Command, name string) (sources []perft.Source, err error) {
	r, err := openInput(cmd, name)
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // only read
	// Files that were joined may each bring a byte-order mark.
	marks := runes.Remove(runes.Predicate(func(r rune) bool { return r == '\ufeff' }))
	decoder := json.NewDecoder(transform.NewReader(textio.NewReader(r), marks))
	var failures []error
	for n := 1; ; n++ {
		source := perft.Source{Name: name}
		if n > 1 {
			source.Name = fmt.Sprintf("%s (result %d)", name, n)
		}
		source.Result, err = decodeShard(decoder)
		switch {
		case err == nil:
			sources = append(sources, source)
			continue
		case errors.Is(err, errShardFailed):
			failures = append(failures, fmt.Errorf("%s: %w", source.Name, err))
			continue
		case errors.As(err, new(*fs.PathError)):
			failures = append(failures, err)
		case !errors.Is(err, io.EOF):
			failures = append(failures, fmt.Errorf("%s: not the JSON of 'perft --shard I/N --json': %w", source.Name, err))
		case n == 1:
			failures = append(failures, fmt.Errorf("%s: the file is empty; its shard may not have finished", name))
		}
		return sources, errors.Join(failures...)
	}
}

var errShardFailed = errors.New("its perft failed")

// decodeShard reads the counts and the label of a perftAnswer, or the error that
// perft printed in its place.
func decodeShard(decoder *json.Decoder) (perft.Result, error) {
	var stored struct {
		perft.Counts
		Divide []struct {
			Move string
			perft.Counts
		}
		Shard *perft.ShardLabel
		Error string
	}
	err := decoder.Decode(&stored)
	if errors.As(err, new(*json.UnmarshalTypeError)) {
		return perft.Result{Shard: stored.Shard}, nil // Merge tells a newer version from damage and from other JSON
	} else if err != nil {
		return perft.Result{}, err
	}
	if stored.Error != "" {
		return perft.Result{}, fmt.Errorf("%w: %.500q", errShardFailed, stored.Error)
	}
	result := perft.Result{Counts: stored.Counts, Shard: stored.Shard}
	for _, b := range stored.Divide {
		m, err := shogi.ParseMove(b.Move)
		if err != nil {
			return perft.Result{}, err
		}
		result.Divide = append(result.Divide, perft.Branch{Move: m, Counts: b.Counts})
	}
	return result, nil
}
