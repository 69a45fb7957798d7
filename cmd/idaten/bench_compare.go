package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/bench"
	"github.com/idaten-go/shogi/internal/sys/atomicfile"
)

func newBenchCompareCommand() *cobra.Command {
	var maxRegression, svg string
	cmd := &cobra.Command{
		Use:   "compare REPORT...",
		Short: "Compare the reports of bench --json",
		Long: `Compare the reports of bench --json (- is standard input), and print them side
by side in Markdown. The status is 1 if fingerprints differ, or if a report is
slower than --max-regression allows against the first from the same processor.`,
		Example: `  idaten bench compare linux.json macos.json --svg chart.svg >> "$GITHUB_STEP_SUMMARY"
  idaten bench compare --max-regression 5% before.json after.json`,
		Args: needsArgument("give at least one REPORT"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var opts bench.CompareOptions
			if cmd.Flags().Changed("max-regression") {
				percent, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(maxRegression, "%")), 64)
				if valid := err == nil && percent >= 0 && percent <= 1e6; !valid {
					return usagef("--max-regression must be a percentage such as 5 or 2.5%%, not %.40q", maxRegression)
				}
				opts.MaxRegression = new(percent / 100)
			}
			// Without this, leaving out the chart's name would overwrite a report.
			if cmd.Flags().Changed("svg") && !strings.EqualFold(filepath.Ext(svg), ".svg") {
				return usagef("--svg must name a file that ends in .svg, not %q", svg)
			}
			reports, err := readReports(cmd, paths)
			if err != nil {
				return err
			}
			comparison, err := bench.Compare(reports, opts)
			if err != nil {
				return err
			}
			return errors.Join(comparison.WriteMarkdown(cmd.OutOrStdout()), saveChart(comparison, svg), comparison.Err())
		},
	}
	cmd.Flags().StringVar(&maxRegression, "max-regression", "", "fail if a time grows by over `PERCENT` beyond the noise")
	cmd.Flags().StringVar(&svg, "svg", "", "write a bar chart to `FILE`")
	return cmd
}

// readReports names each report after its file, or its whole path if two files
// have one name.
func readReports(cmd *cobra.Command, paths []string) ([]*bench.Report, error) {
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	var reports []*bench.Report
	for _, path := range paths {
		r, err := openInput(cmd, path)
		if err != nil {
			return nil, err
		}
		report, err := bench.ReadReport(r)
		if err := errors.Join(err, r.Close()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		report.Name = stem(path)
		if slices.ContainsFunc(paths, func(other string) bool { return other != path && stem(other) == report.Name }) {
			report.Name = path
		}
		reports = append(reports, report)
	}
	return reports, nil
}

func saveChart(comparison *bench.Comparison, path string) error {
	if path == "" {
		return nil
	}
	var chart bytes.Buffer
	if err := comparison.WriteChart(&chart); err != nil {
		return err
	}
	return atomicfile.Write(path, chart.Bytes())
}
