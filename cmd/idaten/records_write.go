package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/dataset"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/internal/sys/atomicfile"
)

// writeFlags are those of the records commands that have an output.
type writeFlags struct {
	recordFlags
	out  string
	seed uint64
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
			return f.rewrite(cmd, paths, nil, func(job *dataset.Job, out *dataset.Output) (string, error) {
				return "", job.Shuffle(cmd.Context(), f.seed, out)
			})
		},
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write to `FILE`")
	numberFlag(cmd, &f.seed, "seed", "shuffle by the seed `N`")
	return f.registerSorting(cmd, outputsFolder)
}

func newDedupCommand() *cobra.Command {
	var f writeFlags
	var whole bool
	var exclude []string
	cmd := &cobra.Command{
		Use:   "dedup FILE... --out FILE",
		Short: "Keep the first record of each position",
		Long: `Keep the first record of each position, in the input's order. Of self-play games,
keep the first with each start and moves.`,
		Example: `  idaten records dedup games.hcpe --out unique.hcpe
  idaten records dedup test.hcpe --exclude train.hcpe --out test.hcpe`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			excluded, err := sampleFiles{cmd: cmd, format: f.format}.inputs(exclude)
			if err != nil {
				return err
			}
			return f.rewrite(cmd, paths, excluded, func(job *dataset.Job, out *dataset.Output) (string, error) {
				read, err := job.Dedup(cmd.Context(), dataset.Duplicates{Whole: whole, Exclude: excluded}, out)
				return ", left out " + countOf(read-out.Items, "duplicate"), err
			})
		},
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write to `FILE`")
	cmd.Flags().BoolVar(&whole, "exact", false, "leave out only records and games that are the same in every byte")
	cmd.Flags().StringArrayVar(&exclude, "exclude", nil, "also leave out what `FILE` has; may be repeated")
	return f.registerSorting(cmd, outputsFolder)
}

// outputFormat is the one that all the inputs must have.
func (f *writeFlags) outputFormat(inputs []samples.Input) (samples.Format, error) {
	if f.out == "" || f.out == "-" {
		return 0, usagef("give --out a name: the records cannot go to standard output")
	}
	for _, in := range inputs {
		if first := inputs[0]; in.Format != first.Format {
			return 0, usagef("%s is %v but %s is %v: use idaten convert first", first.Name, first.Format, in.Name, in.Format)
		}
	}
	return inputs[0].Format, nil
}

// rewrite replaces the output with what task writes, which returns more words for the report.
func (f *writeFlags) rewrite(cmd *cobra.Command, paths []string, excluded []samples.Input, task func(*dataset.Job, *dataset.Output) (string, error)) error {
	return f.work(cmd, paths, excluded, func(job *dataset.Job, track *tracker) error {
		format, err := f.outputFormat(append(excluded, job.Inputs...))
		if err != nil {
			return err
		}
		if named, ok := samples.FormatOf(f.out); ok && named != format && f.format == "" {
			return usagef("%s is named as %v but the input is %v: use idaten convert to change the format", f.out, named, format)
		}
		file, err := interruptible(cmd.Context(), func() (*atomicfile.File, error) { return atomicfile.Create(f.out) })
		if err != nil {
			return err
		}
		defer file.Discard()
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			job.Scratch = cmp.Or(job.Scratch, filepath.Dir(file.Name()))
		}
		out := dataset.NewOutput(file, format)
		more, err := task(job, out)
		if err != nil {
			return err
		}
		if err := out.Finish(); err != nil {
			return err
		}
		if err := f.report(cmd, track, out.Items, fmt.Sprintf("Wrote %s to %s%s", countOf(out.Items, format.Unit()), f.out, more)); err != nil {
			return err
		}
		return file.Commit()
	})
}

// report comes before the output is replaced, so that a run which fails at it has changed nothing.
func (f *writeFlags) report(cmd *cobra.Command, track *tracker, written int64, text string) error {
	track.finish()
	if written == 0 && track.skipped > 0 {
		return errors.New("nothing to write: all of the input was skipped as invalid")
	}
	if f.skipInvalid {
		text += fmt.Sprintf(", skipped %d as invalid", track.skipped)
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), text)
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
		Short: "Split records into training and test sets that share no position",
		Long: `Split records into DIR/train.EXT and DIR/test.EXT, which share no position.

A position and --seed alone decide the set, so later files split in the same way.
A mirror image, or a position with the colours swapped, goes to the same set.
Self-play games are cut wherever the next position belongs to the other set.`,
		Example: "  idaten records split games.hcpe --test 0.05 --out sets",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if !(f.test > 0 && f.test < 1) {
				return usagef("--test must be a share between 0 and 1, such as 0.05")
			}
			return f.work(cmd, paths, nil, func(job *dataset.Job, track *tracker) error { return f.split(cmd, job, track) })
		},
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write the two sets in `DIR`, which is made if need be")
	cmd.Flags().Float64Var(&f.test, "test", 0.1, "give about this `SHARE` of the positions to the test set")
	numberFlag(cmd, &f.seed, "seed", "split by the seed `N`")
	completeFlag(cmd, "test")
	return f.register(cmd)
}

func (f *splitFlags) split(cmd *cobra.Command, job *dataset.Job, track *tracker) error {
	format, err := f.outputFormat(job.Inputs)
	if err != nil {
		return err
	}
	names := []string{dataset.Train: "train." + format.String(), dataset.Test: "test." + format.String()}
	set := &atomicfile.Set{Dir: f.out, Owner: "split-" + format.String(), Names: names, Required: names}
	defer set.Discard()
	if err := set.Begin(); err != nil {
		return err
	}
	var out [2]*dataset.Output
	for i, name := range names {
		file, err := set.Create(name)
		if err != nil {
			return err
		}
		out[i] = dataset.NewOutput(file, format)
	}
	counts, err := job.Split(cmd.Context(), f.seed, f.test, out)
	if err := cmp.Or(err, out[dataset.Train].Finish(), out[dataset.Test].Finish()); err != nil {
		return err
	}
	written := func(i int) string { return countOf(counts[i], "sample") + " to " + filepath.Join(f.out, names[i]) }
	return set.Commit(func() error {
		return f.report(cmd, track, counts[dataset.Train]+counts[dataset.Test], "Wrote "+written(dataset.Train)+" and "+written(dataset.Test))
	})
}
