package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/cmd/idaten/internal/encode"
	"github.com/idaten-go/shogi/record"
)

// maxSkippedShown is how many of the skipped records are named.
const maxSkippedShown = 10

type encodeFlags struct {
	encode.Options
	out, format string
}

func newEncodeCommand() *cobra.Command {
	var f encodeFlags
	cmd := &cobra.Command{
		Use:   "encode FILE... --out DIR",
		Short: "Turn training records or games into .npy arrays",
		Long: `Turn training records or games into dlshogi's input planes and policy labels.

A FILE holds hcpe records (.hcpe), PackedSfenValue records (.psv), or one game a
line in USI (.usi, .txt, .sfen). For any other name, and for - (standard input),
give --format. Each record, and each move of a game, is one row of:

  features1.npy  (N, 62, 9, 9)  uint8
  features2.npy  (N, 57, 9, 9)  uint8
  label.npy      (N,)           int16
  score.npy      (N,)           int16, from records only
  result.npy     (N,)           int8, from records only: 1, 0 or -1 for the mover
  mask.npy       (N, 2187)      bool, with --mask

A run that succeeds replaces or removes all six in DIR. Any other leaves them alone.`,
		Example: `  idaten encode train.hcpe --out arrays
  idaten encode --format psv --mask --compact --skip-invalid a.bin b.bin --out arrays
  idaten encode games.usi --mirror --out arrays`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the arrays in `DIR`, which is made if need be")
	flags.StringVar(&f.format, "format", "", "read every file as `FORMAT`: hcpe, psv or usi (default: by its extension)")
	flags.BoolVar(&f.Float32, "float32", false, "write the planes as float32, four times the size")
	flags.BoolVar(&f.Compact, "compact", false, "use the 1,496 compact labels, in the masks too")
	flags.BoolVar(&f.Mask, "mask", false, "also write each position's legal moves as mask.npy")
	flags.BoolVar(&f.Mirror, "mirror", false, "follow each sample by its mirror image")
	flags.BoolVar(&f.SkipInvalid, "skip-invalid", false, "leave out invalid records and games, and count them")
	completeFlag(cmd, "format", "hcpe", "psv", "usi")
	return cmd
}

func (f *encodeFlags) run(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 || f.out == "" {
		return usagef("give at least one FILE and --out DIR")
	}
	if f.out == "-" {
		return usagef("--out must name a folder: the arrays cannot go to standard output")
	}
	inputs := make([]encode.Input, len(paths))
	for i, path := range paths {
		var err error
		if inputs[i], err = f.input(cmd, path); err != nil {
			return err
		}
	}
	job, err := encode.Plan(cmd.Context(), inputs, f.Options)
	if errors.Is(err, encode.ErrMixed) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	if job.Rows != 0 {
		fmt.Fprintf(stderr, "Writing %s to %s\n", f.describeSize(job), f.out)
	}

	bar, skipped := newProgress(stderr, "encode"), 0
	job.Progress = func(rows int64) { bar.set(rows, job.Rows) }
	job.Skipped = func(err error) {
		if skipped++; skipped <= maxSkippedShown {
			bar.clear()
			fmt.Fprintf(stderr, "Skipped %v\n", err)
		}
	}
	summary, err := job.Run(cmd.Context(), f.out)
	bar.clear()
	if skipped > maxSkippedShown {
		fmt.Fprintf(stderr, "Skipped %d more\n", skipped-maxSkippedShown)
	}
	if err != nil {
		return err
	}
	return f.printSummary(cmd.OutOrStdout(), job, summary)
}

func (f *encodeFlags) input(cmd *cobra.Command, path string) (encode.Input, error) {
	in := encode.Input{Name: path, Size: -1, Open: func() (io.ReadCloser, error) { return openInput(cmd, path) }}
	var known bool
	if in.Format, known = inputFormat(f.format); !known && f.format != "" {
		return in, usagef("--format must be hcpe, psv or usi, not %.32q", f.format)
	}
	if path == "-" {
		in.Name = "standard input"
	} else {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return in, err
		case info.IsDir():
			return in, fmt.Errorf("%s is a folder: name the files in it", path)
		case info.Mode().IsRegular():
			in.Size = info.Size()
		}
	}
	if !known {
		if in.Format, known = inputFormat(strings.TrimPrefix(filepath.Ext(path), ".")); !known {
			return in, usagef("cannot tell the format of %s from its name: give --format hcpe, psv or usi", in.Name)
		}
	}
	return in, nil
}

// inputFormat reads the value of --format or a file's extension.
func inputFormat(name string) (format record.Format, known bool) {
	switch strings.ToLower(name) {
	case "usi", "txt", "sfen":
		return encode.Games, true
	default:
		format, err := record.ParseFormat(name)
		return format, err == nil
	}
}

func (f *encodeFlags) describeSize(job *encode.Job) string {
	if job.Rows < 0 {
		return byteSize(job.RowSize()) + " for each sample"
	}
	size := fmt.Sprintf("%s (%s)", countSamples(job.Rows), byteSize(job.Size(job.Rows)))
	if f.SkipInvalid {
		return "up to " + size
	}
	return size
}

func (f *encodeFlags) printSummary(w io.Writer, job *encode.Job, summary encode.Summary) error {
	var text strings.Builder
	for _, a := range job.Arrays {
		fmt.Fprintf(&text, "%-13s  %-7s  %s\n", a.Name, a.Type.Name, a.Shape(summary.Rows))
	}
	for _, name := range summary.Removed {
		fmt.Fprintf(&text, "%-13s  removed: it belonged to an earlier run\n", name)
	}
	fmt.Fprintf(&text, "Wrote %s", countSamples(summary.Rows))
	if f.SkipInvalid {
		fmt.Fprintf(&text, ", skipped %d as invalid", summary.Skipped)
	}
	_, err := fmt.Fprintln(w, text.String())
	return err
}

func countSamples(n int64) string {
	if n == 1 {
		return "1 sample"
	}
	return fmt.Sprintf("%d samples", n)
}

// byteSize writes n in decimal units, such as "4.8 MB".
func byteSize(n int64) string {
	size, units := float64(n)/1000, "kMGTP"
	for size >= 999.95 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return fmt.Sprintf("%.1f %cB", size, units[0])
}
