package bench

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

const maxReports = 64

// CompareOptions says what [Compare] holds against reports, besides different results.
type CompareOptions struct {
	// MaxRegression, if set, is the share by which a back end's time may grow
	// beyond the noise, such as 0.05, from the first report of a processor to
	// each later one.
	MaxRegression *float64
}

// Comparison is reports side by side, and what is wrong between them.
type Comparison struct {
	reports  []*index
	failures []string
	notes    []string
}

// Compare compares from 1 to 64 reports, which must have different names, must
// be of one corpus and must not change afterwards. Its error is about reports
// that cannot be compared; the verdict is [Comparison.Err].
func Compare(reports []*Report, opts CompareOptions) (*Comparison, error) {
	if len(reports) == 0 || len(reports) > maxReports {
		return nil, fmt.Errorf("%d reports is out of range: want 1 to %d", len(reports), maxReports)
	}
	if limit := opts.MaxRegression; limit != nil && (*limit < 0 || math.IsNaN(*limit)) {
		return nil, fmt.Errorf("the regression limit must be 0 or more, not %g", *limit)
	}
	for i, r := range reports {
		if r == nil {
			return nil, fmt.Errorf("report %d is nil", i+1)
		}
		if err := r.check(); err != nil {
			return nil, fmt.Errorf("%s: %w", r.Name, err)
		}
		if first := reports[0]; r.corpus().Hash != first.corpus().Hash {
			return nil, fmt.Errorf("the reports ran on different positions: %s on %s, and %s on %s",
				first.Name, oneLine(first.corpus().describe()), r.Name, oneLine(r.corpus().describe()))
		}
		if slices.ContainsFunc(reports[:i], func(q *Report) bool { return q.Name == r.Name }) {
			return nil, fmt.Errorf("two reports are named %q", r.Name)
		}
	}
	c := new(Comparison)
	for _, r := range reports {
		c.reports = append(c.reports, newIndex(r))
	}
	c.compareCoverage()
	c.compareResults()
	if opts.MaxRegression != nil {
		c.compareSpeeds(*opts.MaxRegression)
	}
	return c, nil
}

// Err returns nil if the reports pass, and otherwise a line for each failure.
func (c *Comparison) Err() error {
	if err := c.check(); err != nil {
		return err
	}
	var errs []error
	for _, failure := range c.failures {
		errs = append(errs, errors.New(oneLine(failure)))
	}
	return errors.Join(errs...)
}

func (c *Comparison) check() error {
	if c == nil || c.reports == nil {
		return errors.New("a Comparison must come from Compare")
	}
	return nil
}

func (c *Comparison) fail(format string, args ...any) {
	c.failures = append(c.failures, fmt.Sprintf(format, args...))
}

func (c *Comparison) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

// compareCoverage says what cannot be compared, so that it does not pass unseen.
func (c *Comparison) compareCoverage() {
	reportsWith := map[string]int{}
	for _, r := range c.reports {
		for _, workload := range distinct(workloadOf, r) {
			reportsWith[workload]++
		}
	}
	for _, r := range c.reports {
		own := distinct(workloadOf, r)
		if len(c.reports) > 1 && !slices.ContainsFunc(own, func(w string) bool { return reportsWith[w] > 1 }) {
			c.fail("Report %s shares no workload with any other.", r.Name)
		} else if len(own) < len(reportsWith) {
			c.note("Report %s has %d of the %d workloads.", r.Name, len(own), len(reportsWith))
		}
		if first := c.reports[0]; r.MoveOrder != first.MoveOrder {
			c.note("Report %s covers move order %d and %s covers %d, so their fingerprints are not compared.",
				r.Name, r.MoveOrder, first.Name, first.MoveOrder)
		}
	}
}

// compareResults holds each back end's result against the first of its
// workload and move order.
func (c *Comparison) compareResults() {
	type key struct {
		workload  string
		moveOrder int
	}
	type origin struct {
		Result
		report string
	}
	firsts := map[key]origin{}
	for _, r := range c.reports {
		for _, result := range r.Results {
			if note := r.remark(result); note != "" {
				c.note("In %s, %s on %s %s.", r.Name, result.Peer, result.Workload, note)
			}
			k := key{result.Workload, r.MoveOrder}
			switch first, seen := firsts[k]; {
			case result.Peer != "":
			case !seen:
				firsts[k] = origin{result, r.Name}
			case result.Fingerprint != first.Fingerprint:
				c.fail("The fingerprint of %s is %s on %s in %s, but %s on %s in %s.", result.Workload,
					result.Fingerprint, result.Backend, r.Name, first.Fingerprint, first.Backend, first.report)
			case result.Items != first.Items:
				c.fail("The item count of %s is %d on %s in %s, but %d on %s in %s.", result.Workload,
					result.Items, result.Backend, r.Name, first.Items, first.Backend, first.report)
			}
		}
	}
}

func sameProcessor(a, b *index) bool {
	return a.Processor != "" && a.Processor == b.Processor && a.Arch == b.Arch
}

func (c *Comparison) compareSpeeds(limit float64) {
	compared := false
	for i, r := range c.reports {
		if first := slices.IndexFunc(c.reports[:i], func(q *index) bool { return sameProcessor(q, r) }); first >= 0 {
			c.compareSpeed(c.reports[first], r, limit)
			compared = true
		}
	}
	if !compared {
		c.note("No two reports name the same processor, so no speed was held to the limit.")
	}
}

// compareSpeed fails a result only if its fast quartile is too far behind the
// baseline's slow quartile. Fewer than leastRounds do not show the noise.
func (c *Comparison) compareSpeed(baseline, r *index, limit float64) {
	judged, tooShort := 0, 0
	for _, result := range r.Results {
		old, ok := baseline.lookUp(result.Workload, result.runner())
		if !ok || result.Peer != "" {
			continue
		}
		if min(len(old.Seconds), len(result.Seconds)) < leastRounds {
			tooShort++
			continue
		}
		judged++
		was, is := old.speed(), result.speed()
		if growth := was.low/is.high - 1; growth > limit {
			c.fail("The time of %s on %s grew by %.1f%% from %s to %s, and by %.1f%% beyond the noise.", result.Workload,
				result.Backend, 100*(was.median/is.median-1), baseline.Name, r.Name, 100*growth)
		}
	}
	c.note("Speeds in %s held to within %.4g%% of %s: %d.", r.Name, 100*limit, baseline.Name, judged)
	if tooShort > 0 {
		c.fail("Speeds in %s and %s with under %d rounds, too few to tell a regression from noise: %d.", baseline.Name, r.Name, leastRounds, tooShort)
	}
}
