package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/dataset"
)

// fillFlag is --fill, which says what to do about samples without a score or a result.
type fillFlag struct{ dataset.Fill }

func (f *fillFlag) register(cmd *cobra.Command) {
	funcFlag(cmd, "fill", "keep samples that lack these `TARGETS`, and write 0 or a draw: score, result or score,result", func(text string) error {
		more, err := dataset.ParseFill(text)
		f.Score, f.Result = f.Score || more.Score, f.Result || more.Result // with what earlier uses of the flag gave
		return err
	}, "score", "result", "score,result")
}

// notes says, a line each, what was left out or made up.
func (f *fillFlag) notes(g dataset.Gaps) (notes []string) {
	if g.NoMoves > 0 {
		notes = append(notes, fmt.Sprintf("Games with no moves, which give no sample: %d", g.NoMoves))
	}
	add := func(target string, lacking int64, filled bool, with string) {
		if lacking > 0 && filled {
			notes = append(notes, fmt.Sprintf("Samples with no %s, written as %s: %d of %d", target, with, lacking, g.Samples))
		} else if lacking > 0 {
			notes = append(notes, fmt.Sprintf("Samples with no %s, left out: %d of %d", target, lacking, g.Samples))
		}
	}
	add("score", g.NoScore, f.Score, "0")
	add("result", g.NoResult, f.Result, "draws")
	return notes
}

// leftNone is the error if there were samples but all were left out, and otherwise nil.
func (f *fillFlag) leftNone(g dataset.Gaps) error {
	if g.Kept > 0 || g.Samples == 0 {
		return nil
	}
	var lacks, makes []string
	if g.NoScore > 0 && !f.Score {
		lacks, makes = append(lacks, "score"), append(makes, "0")
	}
	if g.NoResult > 0 && !f.Result && (f.Score || g.NoScore < g.Samples || g.NoResult == g.Samples) { // unless scores alone would do
		lacks, makes = append(lacks, "result"), append(makes, "a draw")
	}
	return fmt.Errorf("no samples to write: each lacks a %s; --fill %s writes %s where none is known",
		strings.Join(lacks, " or a "), strings.Join(lacks, ","), strings.Join(makes, " or "))
}
