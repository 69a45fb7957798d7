// Package selfcheck runs every back end over a fixed corpus, to show on a
// user's own machine that they give the same answers in the same order.
package selfcheck

import (
	"context"
	"errors"
	"fmt"

	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/position"
)

// Fingerprint sums up a back end's moves, keys and sets.
type Fingerprint uint64

// Expected is the fingerprint of every back end on every machine. With it even
// a machine that has one back end has something to compare. It changes with
// corpus.OrderVersion, and only then.
const Expected Fingerprint = 0x274534dfd483d5fb

// String returns 16 hexadecimal digits.
func (f Fingerprint) String() string { return fmt.Sprintf("%016x", uint64(f)) }

// Result is the outcome of a check.
type Result struct {
	Positions int
	Backends  []BackendResult
	// Fault is what is wrong apart from the answers, such as a back end that
	// runs another's kernel.
	Fault error
}

// BackendResult is one back end's part of a Result.
type BackendResult struct {
	Backend     bitboard.Backend
	Fingerprint Fingerprint
	// Position and Probe say where the back end first differs from Generic.
	// They are empty if it never does.
	Position, Probe string
}

// Err describes the first difference, and is nil if there is none.
func (r Result) Err() error {
	for _, b := range r.Backends {
		if b.Position != "" {
			return fmt.Errorf("%v differs from %v in %s, at %s", b.Backend, bitboard.Generic, b.Probe, b.Position)
		}
	}
	for _, b := range r.Backends {
		if b.Fingerprint != Expected {
			return fmt.Errorf("the back ends agree on %v, but other machines get %v", b.Fingerprint, Expected)
		}
	}
	return r.Fault
}

// Run checks every back end that can run here. It switches the whole program
// between them, and back at the end. A difference is in the result, not the error.
func Run(ctx context.Context) (Result, error) {
	defer use(bitboard.CurrentBackend())
	use(bitboard.Generic) // a faulty back end must not shape the corpus
	texts, err := positions()
	if err != nil {
		return Result{}, err
	}
	result, err := compare(ctx, bitboard.Backends(), texts, allProbes())
	result.Fault = errors.Join(checkDispatches(bitboard.Backends(), dispatches()), checkRefusals(), checkEvaluation(startOutput))
	return result, err
}

func compare(ctx context.Context, backends []bitboard.Backend, texts []string, probes []probe) (Result, error) {
	results := make([]BackendResult, len(backends))
	for _, text := range texts {
		pos, err := position.Parse(text)
		if err != nil {
			return Result{}, err
		}
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		for _, p := range probes {
			want := answer(bitboard.Generic, p, pos)
			for i, b := range backends {
				got, r := want, &results[i]
				if b != bitboard.Generic {
					got = answer(b, p, pos)
				}
				r.Backend = b
				if !p.comparedOnly {
					(*digest)(&r.Fingerprint).add(uint64(got))
				}
				if got != want && r.Position == "" {
					r.Position, r.Probe = text, p.name
				}
			}
		}
	}
	return Result{Positions: len(texts), Backends: results}, nil
}

func answer(b bitboard.Backend, p probe, pos *position.Position) (d digest) {
	use(b)
	p.ask(pos, &d)
	return d
}

// use switches to a back end that package bitboard has named as usable.
func use(b bitboard.Backend) {
	if b == bitboard.CurrentBackend() {
		return
	}
	if err := bitboard.SetBackend(b); err != nil {
		panic(err)
	}
}
