package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/textio"
)

const (
	reportVersion = 1
	maxReportSize = 32 << 20 // five times a run of MaxRounds
	maxResults    = 2000
)

// Report is the outcome of a [Run], and what it ran on.
type Report struct {
	// Name stands for the report in a [Comparison]. It is not stored.
	Name string `json:"-"`
	// Version numbers the format, and is 1.
	Version int `json:"version"`
	// MoveOrder numbers the order of moves that the fingerprints cover.
	MoveOrder int `json:"move_order"`
	// Build is the version of the program's main module.
	Build string `json:"build"`
	Go    string `json:"go"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	// Processor is empty where [bitboard.Processor] is, until the caller sets it.
	Processor string `json:"processor"`
	// Corpus may be nil in a stored report, which then ran on the built-in one.
	Corpus  *Corpus  `json:"corpus,omitempty"`
	Results []Result `json:"results"`
}

// Result is the times of one back end or one peer on one workload.
type Result struct {
	Workload string `json:"workload"`
	// Exactly one of Backend and Peer is set.
	Backend string `json:"backend,omitempty"`
	Peer    string `json:"peer,omitempty"`
	// Items is the work in one pass, in units of Unit: "node", "position",
	// "move" or "set". For a peer it is the peer's own count.
	Items uint64 `json:"items"`
	Unit  string `json:"unit"`
	// Fingerprint is a hash of a back end's outputs, in order. A peer has none.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Seconds is the time of one pass in each round.
	Seconds []float64 `json:"seconds"`
	// Walk is set for a search walk.
	Walk *WalkTotals `json:"walk,omitempty"`
}

func newReport(c *Corpus) *Report {
	r := &Report{
		Version: reportVersion, MoveOrder: corpus.OrderVersion, Corpus: c,
		Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH, Processor: bitboard.Processor(),
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		r.Build = info.Main.Version
	}
	return r
}

// WriteJSON writes the report on one line, as [ReadReport] reads it.
func (r *Report) WriteJSON(w io.Writer) error {
	if err := r.check(); err != nil {
		return err
	}
	text, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return writeText(w, string(text)+"\n")
}

// ReadReport reads a report in JSON of up to 32 MiB: in UTF-8, or in UTF-16
// with a byte-order mark. It refuses a version newer than it knows.
func ReadReport(r io.Reader) (*Report, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
	text, err := io.ReadAll(io.LimitReader(textio.NewReader(r), maxReportSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxReportSize {
		return nil, errors.New("not a bench report: it is over 32 MiB")
	}
	var report Report
	err = json.Unmarshal(text, &report)
	// Another version's fields may have other types, which is then not the fault to name.
	if err != nil && report.Version <= reportVersion {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
		}
		return nil, fmt.Errorf("not a bench report in JSON: %w", err)
	}
	if err := report.check(); err != nil {
		return nil, err
	}
	return &report, nil
}

// check refuses a report that could not be shown or compared.
func (r *Report) check() error {
	switch {
	case r == nil:
		return errors.New("the report is nil")
	case r.Version > reportVersion:
		return fmt.Errorf("the report has version %d, and this release reads up to %d: use a newer one", r.Version, reportVersion)
	case r.Version < 1 || r.MoveOrder < 1 || len(r.Results) == 0:
		return errors.New(`not a bench report: it needs "version", "move_order" and "results"`)
	case r.Corpus != nil && (r.Corpus.Hash == "" || r.Corpus.Positions < 1):
		return errors.New(`the report's "corpus" needs "positions" and "hash"`)
	case len(r.Results) > maxResults:
		return fmt.Errorf("the report has over %d results", maxResults)
	}
	seen := map[[2]string]bool{}
	for i, result := range r.Results {
		key := [2]string{result.Workload, result.runner()}
		err := result.check()
		if err == nil && seen[key] {
			err = errors.New("it is there twice")
		}
		if err != nil {
			return fmt.Errorf("result %d, %.40q on %.40q: %w", i+1, key[0], key[1], err)
		}
		seen[key] = true
	}
	return nil
}

func (r Result) check() error {
	switch {
	case r.Workload == "" || r.Items == 0:
		return errors.New(`it needs "workload" and "items"`)
	case (r.Backend == "") == (r.Peer == ""):
		return errors.New(`it needs either "backend" or "peer"`)
	case r.Backend != "" && r.Fingerprint == "":
		return errors.New(`it has no "fingerprint"`)
	case len(r.Seconds) == 0 || len(r.Seconds) > MaxRounds:
		return fmt.Errorf(`it needs from 1 to %d times in "seconds"`, MaxRounds)
	}
	if i := slices.IndexFunc(r.Seconds, func(s float64) bool { return !isTime(s) }); i >= 0 {
		return fmt.Errorf("%g seconds is no possible time", r.Seconds[i])
	}
	return nil
}

// isTime keeps every rate and ratio finite.
func isTime(seconds float64) bool { return seconds >= 1e-12 && seconds <= 1e9 }

// runner is the name of the back end or the peer.
func (r Result) runner() string { return cmp.Or(r.Backend, r.Peer) }

// machine describes what the report was made on.
func (r *Report) machine() string {
	return fmt.Sprintf("%s, %s/%s, %s", cmp.Or(r.Processor, "unknown processor"), r.OS, r.Arch, r.Go)
}

// writeText is the end of every exported writer.
func writeText(w io.Writer, text string) error {
	if w == nil {
		return errors.New("the writer is nil")
	}
	_, err := io.WriteString(w, text)
	return err
}
