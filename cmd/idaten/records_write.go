package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/internal/sys/atomicfile"
)

// writeFlags are those of the records commands that have an output.
type writeFlags struct {
	recordFlags
	out        string
	byPosition bool
	seed       uint64
}

const outputsFolder = "the output's folder"

func newShuffleCommand() *cobra.Command {
	var f writeFlags
	cmd := &cobra.Command{
		Use:   "shuffle FILE... --out FILE",
		Short: "Put records in a random order",
		Long: `Put the records of all the files in a random order. Self-play games stay whole.
The order depends on --seed alone, whatever the memory or the machine.`,
		Example: "  idaten records shuffle a.hcpe b.hcpe --seed 1 --memory 100 --out shuffled.hcpe",
		RunE: func(cmd *cobra.Command, paths []string) error {
			return f.rewrite(cmd, paths, func(source *dataset.Source, w io.Writer) (int64, string, error) {
				n, err := source.Shuffle(cmd.Context(), w, f.seed)
				return n.Written, "", err
			})
		},
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write to `FILE`")
	numberFlag(cmd, &f.seed, "seed", "shuffle by the seed `N`")
	return f.registerSorting(cmd, outputsFolder)
}

func newDedupCommand() *cobra.Command {
	var f writeFlags
	var exact bool
	var exclude []string
	cmd := &cobra.Command{
		Use:   "dedup FILE... --out FILE",
		Short: "Leave out records and games that are there twice",
		Long: `Keep the first of each set of identical records or games, in the input's order.

--by position keeps one record of each position, and so forgets the other moves and
results there. Of self-play games, it keeps one with each start and moves.

--exclude leaves no sample of a position that another file has, in any format, nor
of its mirror image or the same with the colours swapped. Self-play games stay whole.`,
		Example: `  idaten records dedup games.hcpe --out unique.hcpe
  idaten records dedup test.hcpe --exclude train.hcpe3 --out test.hcpe`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			o := dataset.DedupOptions{ByPosition: f.byPosition}
			if exact && f.byPosition {
				return usagef("give --exact or --by position, not both")
			}
			for _, path := range exclude {
				files := sampleFiles{cmd, f.format, new(gameFlags)}
				if files.knows(extensionOf(path)) {
					files.format = ""
				}
				inputs, err := files.inputs([]string{path})
				if err != nil {
					return err
				}
				o.Exclude = append(o.Exclude, inputs...)
			}
			return f.rewrite(cmd, paths, func(source *dataset.Source, w io.Writer) (int64, string, error) {
				if holds(o.Exclude, cmd, f.out) && !holds(source.Inputs, cmd, f.out) {
					return 0, "", fmt.Errorf("%s is given to --exclude, and would be lost: give another --out", f.out)
				}
				n, err := source.Dedup(cmd.Context(), w, o)
				more := ", left out " + countOf(n.Duplicates, "duplicate")
				if exclude != nil {
					more += " and " + countOf(n.Excluded, "excluded sample")
				}
				return n.Written, more, err
			})
		},
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write to `FILE`")
	f.registerBy(cmd, "record", "compare each `UNIT`: record (or game), or position")
	cmd.Flags().BoolVar(&exact, "exact", false, "the same as --by record")
	cmd.Flags().StringArrayVar(&exclude, "exclude", nil, "also leave out the positions that `FILE` has; may be repeated")
	return f.registerSorting(cmd, outputsFolder)
}

func (f *writeFlags) registerBy(cmd *cobra.Command, usual, usage string) {
	parsedFlag(cmd, &f.byPosition, "by", usage+" (default "+usual+")", func(unit string) (bool, error) {
		if unit != "position" && unit != usual && unit != "game" {
			return false, usagef("--by must be %s or position, not %.32q", usual, unit)
		}
		return unit == "position", nil
	}, usual, "position")
}

// holds reports whether the file at path is one of the inputs.
func holds(inputs []dataset.Input, cmd *cobra.Command, path string) bool {
	wanted, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(inputs, func(in dataset.Input) bool {
		return os.SameFile(wanted, statInput(cmd, in.Name)) || in.Name == stdinName && os.SameFile(wanted, statInput(cmd, "-"))
	})
}

// outputFormat is the one that all the inputs must have.
func (f *writeFlags) outputFormat(source *dataset.Source) (dataset.Format, error) {
	if f.out == "" || f.out == "-" {
		return 0, usagef("give --out a name: the records cannot go to standard output")
	}
	format, err := source.Format()
	if err != nil {
		return 0, usagef("%w", err)
	}
	return format, nil
}

// rewrite replaces the output with what task writes, which returns the number of
// records or games and more words for the report.
func (f *writeFlags) rewrite(cmd *cobra.Command, paths []string, task func(*dataset.Source, io.Writer) (int64, string, error)) error {
	return f.work(cmd, paths, func(source *dataset.Source, track *tracker) error {
		format, err := f.outputFormat(source)
		if err != nil {
			return err
		}
		if named, ok := dataset.ParseFormat(extensionOf(f.out)); ok && named != format {
			return usagef("%s is named as %v but the input is %v: use idaten convert to change the format", f.out, named, format)
		}
		file, err := createOutput(cmd, f.out, format.String())
		if err != nil {
			return err
		}
		defer file.Discard()
		reportTo := cmd.ErrOrStderr()
		if !file.Direct() {
			source.Scratch, reportTo = cmp.Or(source.Scratch, filepath.Dir(file.Name())), cmd.OutOrStdout()
		}
		written, more, err := task(source, file)
		if err != nil {
			return err
		} else if written == 0 {
			return nothingToWrite(track, strings.TrimSuffix(more, ", left out 0 duplicates"))
		}
		if err := f.report(cmd, reportTo, track, fmt.Sprintf("Wrote %s to %s%s", countOf(written, format.Unit()), f.out, more)); err != nil {
			return err
		}
		return file.Commit()
	})
}

func nothingToWrite(track *tracker, more string) error {
	if track.skipped > 0 {
		more += fmt.Sprintf(", skipped %d as invalid", track.skipped)
	}
	return fmt.Errorf("nothing to write: %s", cmp.Or(strings.TrimPrefix(more, ", "), "the input has no samples"))
}

// report comes before the output is replaced, so that a run which fails at it has changed nothing.
func (f *writeFlags) report(cmd *cobra.Command, w io.Writer, track *tracker, text string) error {
	track.finish()
	if f.skipInvalid {
		text += fmt.Sprintf(", skipped %d as invalid", track.skipped)
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, text)
	return err
}

type splitFlags struct {
	writeFlags
	test float64
}

func newSplitCommand() *cobra.Command {
	var f splitFlags
	cmd := &cobra.Command{
		Use:   "split FILE... --out DIR",
		Short: "Split records into training and test sets that share no game or position",
		Long: `Split records into DIR/train.EXT and DIR/test.EXT, which share no game or position.

A game and --seed decide the set. Records must be in the order of their games, so
split before you shuffle. The test set gives no sample of a position that the
training set has, nor of its mirror image or the same with the colours swapped.

--by position takes records in any order, and lets each position decide its set.
Every game is then in both, so the test set cannot judge a value head.`,
		Example: "  idaten records split games.hcpe --test 0.05 --out sets",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if !(f.test > 0 && f.test < 1) {
				return usagef("--test must be a share between 0 and 1, such as 0.05")
			}
			return f.work(cmd, paths, func(source *dataset.Source, track *tracker) error { return f.split(cmd, source, track) })
		},
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write the two sets in `DIR`, which is made if need be")
	cmd.Flags().Float64Var(&f.test, "test", 0.1, "give about this `SHARE` of the games to the test set")
	f.registerBy(cmd, "game", "choose the set for each `UNIT`: game or position")
	numberFlag(cmd, &f.seed, "seed", "split by the seed `N`")
	completeFlag(cmd, "test")
	return f.registerSorting(cmd, outputsFolder)
}

func (f *splitFlags) split(cmd *cobra.Command, source *dataset.Source, track *tracker) error {
	format, err := f.outputFormat(source)
	if err != nil {
		return err
	}
	names := []string{"train." + format.String(), "test." + format.String()}
	set := &atomicfile.Set{Dir: f.out, Owner: "split-" + format.String(), Names: names, Required: names}
	defer set.Discard()
	if err := set.Begin(); err != nil {
		return err
	}
	var files [2]*os.File
	var paths [2]string
	for i, name := range names {
		if paths[i] = filepath.Join(f.out, name); holds(source.Inputs, cmd, paths[i]) {
			return fmt.Errorf("%s is an input, and the new sets would replace both it and the other one: give another --out", paths[i])
		}
		if files[i], err = set.Create(name); err != nil {
			return err
		}
	}
	source.Scratch = cmp.Or(source.Scratch, f.out)
	n, err := source.Split(cmd.Context(), files[0], files[1], dataset.SplitOptions{Test: f.test, Seed: f.seed, ByPosition: f.byPosition})
	switch {
	case errors.Is(err, dataset.ErrNoSamples):
		return nothingToWrite(track, "")
	case errors.Is(err, dataset.ErrGameOrder):
		return fmt.Errorf("%w: split before shuffling, or give --by position, which puts each game in both sets", err)
	case errors.Is(err, dataset.ErrEmptySet):
		return fmt.Errorf("%w; give more games, or another --test or --seed", err)
	case err != nil:
		return err
	}
	text := fmt.Sprintf("Wrote %s to %s and %s to %s", countOf(n.Train, "sample"), paths[0], countOf(n.Test, "sample"), paths[1])
	if n.Excluded > 0 {
		text += fmt.Sprintf(", left out %d whose positions are in training", n.Excluded)
	}
	return set.Commit(func() error { return f.report(cmd, cmd.OutOrStdout(), track, text) })
}
