package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/kifu"
)

type encodeFlags struct {
	dataset.EncodeOptions
	skipInvalid         bool
	fill                fillFlag
	out, format, planes string
	games               gameFlags
	filter              gameFilter
}

func newEncodeCommand() *cobra.Command {
	var f encodeFlags
	cmd := &cobra.Command{
		Use:   "encode FILE... --out DIR",
		Short: "Turn training records or games into .npy arrays",
		Long: `Turn training records or games into dlshogi's input planes and training targets.

A FILE holds records (.hcpe, .psv), self-play games (.hcpe3, .saz), game records
(.csa, .kif, .ki2, .jkf), or one game or position a line (.usi, .txt, .sfen). For
any other name, and for - (standard input), give --format. A folder stands for
the files under it. Each record, each move of a game and each position of a list
is one row of:

  features1.npy  (N, 62, 9, 9)  uint8
  features2.npy  (N, 57, 9, 9)  uint8; 119 planes with --planes entering-king
  label.npy      (N,)           int16: the move, or -1 if there is none
  score.npy      (N,)           int16, for the mover
  result.npy     (N,)           int8: 1, 0 or -1 for the mover
  value.npy      (N,)           float32: the score as an expected result, 0 to 1
  mask.npy       (N, 2187)      bool, with --mask
  policy.npy     (N, 2187)      float32: the shares of the visits, from self-play
  weight.npy     (N,)           float32, from SAZ2

If no sample has a score, there is no score or value, and if none has a result, no
result. Otherwise those without are left out, unless --fill names what they lack.
A run that succeeds replaces all of an earlier run's arrays in DIR; any other, none.
To train on many samples, use the Python loader, which expands nothing on disk.`,
		Example: `  idaten encode train.hcpe --out arrays
  idaten encode selfplay.hcpe3 --planes entering-king --packed --out arrays
  idaten encode --format psv --mask --compact --skip-invalid a.bin b.bin --out arrays
  idaten encode floodgate/ --min-rating 3500 --mirror --out arrays`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the arrays in `DIR`, which is made if need be")
	flags.StringVar(&f.format, "format", "", "read every file as `FORMAT`, such as hcpe, psv, hcpe3, saz, csa or usi (default: by its extension)")
	flags.StringVar(&f.planes, "planes", "dlshogi", "give features2 the `LAYOUT` dlshogi or entering-king")
	flags.BoolVar(&f.Float32, "float32", false, "write the planes as float32, four times the size")
	flags.BoolVar(&f.Packed, "packed", false, "write the planes as dlshogi's packed bits, a fifteenth of the size")
	flags.BoolVar(&f.Compact, "compact", false, "use the 1,496 compact labels, in the masks and the policy too")
	flags.BoolVar(&f.Mask, "mask", false, "also write each position's legal moves as mask.npy")
	flags.BoolVar(&f.Mirror, "mirror", false, "follow each sample by its mirror image")
	flags.BoolVar(&f.skipInvalid, "skip-invalid", false, "leave out invalid records and games, and count them")
	f.games.registerEncoding(cmd)
	f.filter.register(cmd)
	f.fill.register(cmd)
	completeFlag(cmd, "format", append(names(kifu.Formats()), recordFormats...)...)
	completeFlag(cmd, "planes", "dlshogi", "entering-king")
	return cmd
}

func (f *encodeFlags) run(cmd *cobra.Command, paths []string) error {
	switch err := f.SetPlanes(f.planes); {
	case len(paths) == 0 || f.out == "":
		return usagef("give at least one FILE and --out DIR")
	case f.out == "-":
		return usagef("--out must name a folder: the arrays cannot go to standard output")
	case f.Float32 && f.Packed:
		return usagef("give --float32 or --packed, not both")
	case err != nil:
		return usagef("--planes %w", err)
	}
	stderr := cmd.ErrOrStderr()
	if restored, err := dataset.Restore(f.out); err != nil {
		return err
	} else if restored {
		fmt.Fprintf(stderr, "Restored the arrays in %s, which a killed run had begun to replace\n", f.out)
	}
	inputs, err := sampleFiles{cmd, f.format, &f.games}.inputs(paths)
	if err != nil {
		return err
	}
	f.filter.apply(cmd, inputs)
	source, track := newSource(cmd, inputs, f.skipInvalid)
	defer track.finish()
	source.Fill = f.fill.Fill
	f.Planned = func(rows, bytes int64) {
		if rows != 0 {
			fmt.Fprintf(stderr, "Writing %s to %s\n", f.describeSize(rows, bytes), f.out)
		}
	}
	f.Confirm = func(done dataset.Encoded) error {
		track.finish(f.fill.notes(done.Gaps)...)
		return f.printSummary(cmd.OutOrStdout(), done, track.skipped)
	}
	done, err := source.Encode(cmd.Context(), f.out, f.EncodeOptions)
	if !errors.Is(err, dataset.ErrNoSamples) {
		return err
	}
	cause := "the input is empty"
	if track.skipped > 0 {
		cause = fmt.Sprintf("skipped %d as invalid", track.skipped)
	} else if slices.ContainsFunc(inputs, func(in dataset.Input) bool { return in.Size != 0 }) {
		cause = "the input has no record, and no move in a game that passes the filters"
	}
	return cmp.Or(f.fill.leftNone(done.Gaps), fmt.Errorf("no samples to write: %s", cause))
}

func (f *encodeFlags) describeSize(rows, bytes int64) string {
	if rows < 0 {
		return byteSize(bytes) + " for each sample"
	}
	size := fmt.Sprintf("%s (%s)", countOf(rows, "sample"), byteSize(bytes))
	if f.skipInvalid {
		return "up to " + size
	}
	return size
}

func (f *encodeFlags) printSummary(w io.Writer, summary dataset.Encoded, skipped int64) error {
	var text strings.Builder
	for _, a := range summary.Arrays {
		fmt.Fprintf(&text, "%-13s  %-7s  %s\n", a.Name+".npy", a.Type, a.Shape(summary.Rows))
	}
	for _, name := range summary.Removed {
		fmt.Fprintf(&text, "%-13s  removed: it belonged to an earlier run\n", name)
	}
	fmt.Fprintf(&text, "Wrote %s", countOf(summary.Rows, "sample"))
	if f.skipInvalid {
		fmt.Fprintf(&text, ", skipped %d as invalid", skipped)
	}
	_, err := fmt.Fprintln(w, text.String())
	return err
}

// byteSize writes n in decimal units, such as "4.8 MB".
func byteSize(n int64) string {
	size, units := float64(n)/1000, "kMGTP"
	for size >= 999.95 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return fmt.Sprintf("%.1f %cB", size, units[0])
}
