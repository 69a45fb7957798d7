package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/check/selfcheck"
)

func newCPUCommand() *cobra.Command {
	var check, asJSON bool
	cmd := &cobra.Command{
		Use:   "cpu",
		Short: "Show the processor's features and the back ends, or check them",
		Long: `Show the processor's features, the back ends that can run, the one in use and why.

With --check, run each of those back ends over a built-in corpus and print a
fingerprint of its answers. They are equal on all back ends and machines, and a
difference gives status 1.`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !check {
				return printAnswer(cmd.OutOrStdout(), describeCPU(cmd.Flags().Changed("backend")), asJSON)
			}
			result, err := runSelfCheck(cmd.Context())
			if err != nil {
				return err
			}
			return errors.Join(result.Err(), printAnswer(cmd.OutOrStdout(), newCheckAnswer(result), asJSON))
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "check that every back end gives the same answers")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// runSelfCheck is a variable so that a test can stand in for a faulty machine.
var runSelfCheck = selfcheck.Run

type cpuAnswer struct {
	Processor    string   `json:"processor"`
	Architecture string   `json:"architecture"`
	Features     []string `json:"features"`
	Backends     []string `json:"backends"`
	Backend      string   `json:"backend"`
	Reason       string   `json:"reason"`
}

func describeCPU(byFlag bool) cpuAnswer {
	best, reason := bitboard.DefaultBackend()
	const overruled = "chosen with %s; the default is %v: %s"
	if byFlag {
		reason = fmt.Sprintf(overruled, "--backend", best, reason)
	} else if backendVariableIsSet() {
		reason = fmt.Sprintf(overruled, "IDATEN_BACKEND", best, reason)
	}
	if b := bitboard.EvaluationBackend(); b != bitboard.CurrentBackend() {
		reason += fmt.Sprintf("; networks are evaluated with %v", b)
	}
	return cpuAnswer{
		Processor:    bitboard.Processor(),
		Architecture: runtime.GOARCH,
		Features:     bitboard.Features(),
		Backends:     names(bitboard.Backends()),
		Backend:      bitboard.CurrentBackend().String(),
		Reason:       reason,
	}
}

func (a cpuAnswer) text() string {
	return strings.Join([]string{
		"processor: " + cmp.Or(a.Processor, "-"),
		"architecture: " + a.Architecture,
		"features: " + listOrDash(a.Features),
		"backends: " + listOrDash(a.Backends),
		"backend: " + a.Backend,
		"reason: " + a.Reason,
	}, "\n")
}

type checkAnswer struct {
	OK           bool           `json:"ok"`
	OrderVersion int            `json:"order_version"`
	Positions    int            `json:"positions"`
	Backends     []backendCheck `json:"backends"`
}

type backendCheck struct {
	Backend     string `json:"backend"`
	Fingerprint string `json:"fingerprint"`
	Position    string `json:"position,omitempty"`
	DiffersIn   string `json:"differs_in,omitempty"`
}

func newCheckAnswer(r selfcheck.Result) checkAnswer {
	a := checkAnswer{OK: r.Err() == nil, OrderVersion: corpus.OrderVersion, Positions: r.Positions}
	for _, b := range r.Backends {
		a.Backends = append(a.Backends, backendCheck{b.Backend.String(), b.Fingerprint.String(), b.Position, b.Probe})
	}
	return a
}

func (a checkAnswer) text() string {
	var text strings.Builder
	for _, b := range a.Backends {
		fmt.Fprintf(&text, "%-8s %s", b.Backend, b.Fingerprint)
		if b.Position != "" {
			fmt.Fprintf(&text, "  differs in %s, at %s", b.DiffersIn, b.Position)
		}
		text.WriteByte('\n')
	}
	verdict := "FAILED"
	if a.OK {
		verdict = "ok"
	}
	return fmt.Sprintf("%s%s: %d positions, move order version %d", &text, verdict, a.Positions, a.OrderVersion)
}
