package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/position"
)

type recordsShowFlags struct {
	recordFlags
	skip, count uint64
	json        bool
}

func newRecordsShowCommand() *cobra.Command {
	f := recordsShowFlags{count: 10}
	cmd := &cobra.Command{
		Use:   "show FILE...",
		Short: "Print some samples as text",
		Long: `Print some samples as text, one a line, with tabs between these fields:

  where it is: a record's number, or a game's number and its ply, as in 3:17
  the position, the move, and the mover's score and result
  the flags of the result, or none
  for self-play, each candidate's visits`,
		Example: `  idaten records show train.hcpe
  idaten records show selfplay.hcpe3 --skip 1000 --count 1 --json`,
		RunE: f.run,
	}
	numberFlag(cmd, &f.skip, "skip", "pass over the first `N` samples")
	numberFlag(cmd, &f.count, "count", "print `N` samples, or all for 0")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object a line")
	return f.register(cmd)
}

type sampleAnswer struct {
	File   string         `json:"file"`
	Record int64          `json:"record,omitempty"`
	Game   int64          `json:"game,omitempty"`
	Ply    *int           `json:"ply,omitempty"`
	SFEN   string         `json:"sfen"`
	Move   string         `json:"move"`
	Score  int16          `json:"score"`
	Result *int8          `json:"result"` // nil if it is not known
	Weight float32        `json:"weight"`
	Flags  []string       `json:"flags"`
	Visits []visitsAnswer `json:"visits"`

	sample *dataset.Sample
}

type visitsAnswer struct {
	Move   string `json:"move"`
	Visits uint32 `json:"visits"`
}

func newSampleAnswer(pos *position.Position, s *dataset.Sample) sampleAnswer {
	a := sampleAnswer{
		File: s.Input.Name, Record: s.Number, SFEN: pos.SFEN(), Move: s.Move.String(),
		Score: s.Score, Weight: s.Weight, Flags: []string{}, Visits: []visitsAnswer{}, sample: s,
	}
	if s.Input.Format.IsSelfPlay() {
		a.Record, a.Game, a.Ply = 0, s.Number, &s.Ply
	}
	if s.HasResult {
		a.Result = (*int8)(&s.Result)
	}
	if s.Flags != 0 {
		a.Flags = strings.Split(s.Flags.String(), "+")
	}
	for _, v := range s.Visits {
		a.Visits = append(a.Visits, visitsAnswer{v.Move.String(), v.Count})
	}
	return a
}

func (a sampleAnswer) text() string {
	result := "unknown"
	if a.sample.HasResult {
		result = a.sample.Result.String()
	}
	line := fmt.Sprintf("\t%s\t%s\t%d\t%v\t%v", a.SFEN, a.Move, a.Score, result, a.sample.Flags)
	if a.Ply == nil {
		return fmt.Sprint(a.Record, line)
	}
	visits := make([]string, len(a.Visits))
	for i, v := range a.Visits {
		visits[i] = fmt.Sprintf("%s:%d", v.Move, v.Visits)
	}
	return fmt.Sprintf("%d:%d%s\t%s", a.Game, *a.Ply, line, strings.Join(visits, " "))
}

func (f *recordsShowFlags) run(cmd *cobra.Command, paths []string) error {
	return f.work(cmd, paths, func(source *dataset.Source, track *tracker) error {
		out, enough := bufio.NewWriter(cmd.OutOrStdout()), errors.New("enough")
		var seen uint64
		err := source.Samples(cmd.Context(), func(pos *position.Position, s *dataset.Sample) error {
			if seen++; seen <= f.skip {
				return nil
			}
			track.bar.clear()
			source.Progress = nil // a bar would get between the lines
			if err := printAnswer(out, newSampleAnswer(pos, s), f.json); err != nil || seen-f.skip != f.count {
				return err
			}
			return enough
		})
		if errors.Is(err, enough) {
			err = nil
		} else if err == nil && seen <= f.skip {
			track.finish("Nothing to show: the input has " + countOf(int64(seen), "sample"))
		}
		if err := out.Flush(); err != nil {
			return err
		}
		return giveUp(cmd, f.json, 0, err)
	})
}

func newRecordsStatsCommand() *cobra.Command {
	var f recordFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "stats FILE...",
		Short:   "Count the samples, positions, results and scores",
		Long:    "Count the samples, different positions, results and scores of all the files together.",
		Example: "  idaten records stats train.hcpe",
		RunE: func(cmd *cobra.Command, paths []string) error {
			return giveUp(cmd, asJSON, 0, f.work(cmd, paths, func(source *dataset.Source, track *tracker) error {
				stats, err := source.Stats(cmd.Context())
				if track.finish(); err != nil {
					return err
				}
				return printAnswer(cmd.OutOrStdout(), statsAnswer{stats, track.skipped}, asJSON)
			}))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object")
	return f.registerSorting(cmd, "the system's temporary folder")
}

type statsAnswer struct {
	dataset.Stats
	Skipped int64 `json:"skipped"`
}

func (a statsAnswer) text() string {
	var text strings.Builder
	part := func(name string, n int64) {
		fmt.Fprintf(&text, "%s: %d (%.1f%%)\n", name, n, 100*float64(n)/float64(cmp.Or(a.Samples, 1)))
	}
	fmt.Fprintf(&text, "samples: %d\ngames: %d\n", a.Samples, a.Games)
	part("positions", a.Positions)
	part("black_to_move", a.BlackToMove)
	part("white_to_move", a.WhiteToMove)
	part("wins", a.Wins)
	part("draws", a.Draws)
	part("losses", a.Losses)
	part("repetition", a.Repetition)
	part("declaration", a.Declaration)
	part("move_limit", a.MoveLimit)
	part("without_move", a.WithoutMove)
	part("without_result", a.WithoutResult)
	part("with_visits", a.WithVisits)
	fmt.Fprintf(&text, "min_score: %d\nmax_score: %d\nmean_score: %.1f\nskipped: %d", a.MinScore, a.MaxScore, a.MeanScore, a.Skipped)
	return text.String()
}
