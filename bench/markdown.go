package bench

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// WriteMarkdown writes the verdict, the machines, the ratios to any peers and
// every speed, as for the summary of a CI job.
func (c *Comparison) WriteMarkdown(w io.Writer) error {
	if err := c.check(); err != nil {
		return err
	}
	var b strings.Builder
	b.WriteString("## Idaten benchmarks\n\n")
	if len(c.failures) == 0 {
		b.WriteString("**Passed.** No fingerprints differ.\n")
	} else {
		b.WriteString("**Failed.**\n")
		writeList(&b, c.failures)
	}
	if len(c.notes) > 0 {
		b.WriteString("\nNotes:\n")
		writeList(&b, c.notes)
	}
	if note, own := c.reports[0].ownCorpusNote(); own {
		fmt.Fprintf(&b, "\n%s\n", escape(note))
	}
	machines := [][]string{{"report", "machine", "build", "rounds"}}
	for _, r := range c.reports {
		machines = append(machines, []string{r.Name, r.machine(), r.Build, strconv.Itoa(len(r.Results[0].Seconds))})
	}
	writeTable(&b, machines, 3)
	for _, r := range c.reports {
		if ratios := r.ratioTable(); ratios != nil {
			fmt.Fprintf(&b, "\n### Speed in %s as a multiple of the fastest like peer's\n", escape(r.Name))
			writeTable(&b, ratios, 2)
		}
	}
	b.WriteString("\n### Millions a second: median and spread\n")
	c.writeSpeeds(&b)
	return writeText(w, b.String())
}

// label names a back end or a peer, with its report if there are several.
func (c *Comparison) label(r *index, runner string) string {
	if len(c.reports) == 1 {
		return runner
	}
	return r.Name + " " + runner
}

// maxCellsPerResult keeps the table of speeds in proportion to the reports. It is
// what the most reports with nothing in common need, on one back end each.
const maxCellsPerResult = maxReports

// writeSpeeds writes a row for each workload and a column for each back end or
// peer of each report. If that would be nearly all blanks, each result has a row.
func (c *Comparison) writeSpeeds(b *strings.Builder) {
	header, results := []string{"workload", "unit"}, 0
	columnOf := make([]map[string]int, len(c.reports)) // by report and runner
	for i, r := range c.reports {
		columnOf[i] = map[string]int{}
		for _, runner := range distinct(Result.runner, r) {
			columnOf[i][runner] = len(header)
			header = append(header, c.label(r, runner))
		}
		results += len(r.Results)
	}
	if len(header)-2 > maxCellsPerResult*results/len(distinct(workloadOf, c.reports...)) {
		c.writeSpeedList(b)
		return
	}
	rows, rowOf := [][]string{header}, map[string][]string{}
	for i, r := range c.reports {
		for _, result := range r.Results {
			row := rowOf[result.Workload]
			if row == nil {
				row = make([]string, len(header))
				row[0], row[1] = result.Workload, result.Unit
				rowOf[result.Workload], rows = row, append(rows, row)
			}
			row[columnOf[i][result.runner()]] = speedCell(result)
		}
	}
	writeTable(b, rows, 2)
}

func (c *Comparison) writeSpeedList(b *strings.Builder) {
	rows := [][]string{{"workload", "unit", "run by", "speed"}}
	for _, r := range c.reports {
		for _, result := range r.Results {
			rows = append(rows, []string{result.Workload, result.Unit, c.label(r, result.runner()), speedCell(result)})
		}
	}
	writeTable(b, rows, 3)
}

func speedCell(r Result) string { return strings.TrimSpace(r.speed().millions() + " " + r.spread()) }

func writeList(b *strings.Builder, items []string) {
	b.WriteString("\n")
	for _, item := range items {
		fmt.Fprintf(b, "- %s\n", escape(item))
	}
}

// writeTable aligns the columns after the first textColumns to the right.
func writeTable(b *strings.Builder, rows [][]string, textColumns int) {
	b.WriteString("\n")
	for i, row := range rows {
		for _, cell := range row {
			fmt.Fprintf(b, "| %s ", escape(cell))
		}
		b.WriteString("|\n")
		if i == 0 {
			b.WriteString(strings.Repeat("|---", textColumns) + strings.Repeat("|--:", len(row)-textColumns) + "|\n")
		}
	}
}

// markup matches what can start markup, a link or an emoji inside a line.
var markup = regexp.MustCompile("[\\\\`*_~\\[\\]<>&|#$@:]|(?i:www\\.)")

// escape makes s plain text inside a line of Markdown.
func escape(s string) string {
	if s == "" { // as most cells of a wide table are
		return ""
	}
	return markup.ReplaceAllStringFunc(oneLine(s), func(match string) string {
		last := len(match) - 1
		return match[:last] + `\` + match[last:]
	})
}
