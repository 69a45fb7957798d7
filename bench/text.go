package bench

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// WriteTable writes the report for a person to read: each result's median and
// spread, then the ratios to the fastest peers.
func (r *Report) WriteTable(w io.Writer) error {
	if err := r.check(); err != nil {
		return err
	}
	x := newIndex(r)
	rows := [][]string{{"workload", "run by", "million/s", "ns each", "spread", "unit", ""}}
	for _, result := range r.Results {
		s := result.speed()
		note := x.remark(result)
		rows = append(rows, []string{result.Workload, result.runner(), s.millions(), figure(1e9 / s.median), result.spread(), result.Unit, note})
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s, rounds: %d\n", oneLine(r.machine()), len(r.Results[0].Seconds))
	if note, own := r.ownCorpusNote(); own {
		b.WriteString(oneLine(note) + "\n")
	}
	b.WriteString("\n")
	writeColumns(&b, rows)
	if ratios := x.ratioTable(); ratios != nil {
		b.WriteString("\nSpeed as a multiple of the fastest like peer's\n\n")
		writeColumns(&b, ratios)
	}
	return writeText(w, b.String())
}

func writeColumns(b *strings.Builder, rows [][]string) {
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(columns, oneLine(cell), "\t")
		}
		fmt.Fprintln(columns)
	}
	_ = columns.Flush() // a Builder takes everything
	for line := range strings.Lines(aligned.String()) {
		b.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
}

// WriteBenchmarks writes the report in Go's benchmark format, for benchstat: a
// line for each round of each result, in which an operation is one item.
func (r *Report) WriteBenchmarks(w io.Writer) error {
	if err := r.check(); err != nil {
		return err
	}
	var b strings.Builder
	fmt.Fprintf(&b, "goos: %s\ngoarch: %s\npkg: github.com/idaten-go/shogi/bench\ncpu: %s\n", oneLine(r.OS), oneLine(r.Arch), oneLine(r.Processor))
	if _, own := r.ownCorpusNote(); own {
		// benchstat keeps apart the results of different settings.
		fmt.Fprintf(&b, "corpus: %s\n", oneLine(r.corpus().describe()))
	}
	for _, result := range r.Results {
		name := []rune(strings.Join(strings.Fields(oneLine(result.Workload+"/by="+result.runner())), "_"))
		name[0] = unicode.ToUpper(name[0])
		for _, seconds := range result.Seconds {
			// The -1 is the number of threads, for which the end of a name such as v-2 would be taken.
			fmt.Fprintf(&b, "Benchmark%s-1\t%d\t%.5g ns/op\n", string(name), result.Items, 1e9*seconds/float64(result.Items))
		}
	}
	return writeText(w, b.String())
}

// oneLine turns whatever could end a line or steer a terminal into a space.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, s)
}
