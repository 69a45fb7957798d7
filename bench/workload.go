package bench

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/position"
)

// A workload is a fixed piece of work. Stored reports refer to it by name, so
// other work needs another name.
type workload struct {
	name string
	unit string // what its items are, in the singular
	// prepare does whatever is not to be timed.
	prepare func() job
	// large work takes hundreds of MiB, and runs only when it is asked for by name.
	large bool

	// For the workloads that peers run too:
	like string // "list", "count", "walk" or "eval"
	tree *tree
}

// A job is a workload that is ready to run.
type job struct {
	items uint64 // in one pass; a job with none is not run
	// tally is set, in place of items, by a search walk, whose pass fills it.
	tally *tally
	// pass does the work once. Only a long one need watch ctx.
	pass func(ctx context.Context) error
	// outputs hands over what the work gives, as numbers, in order. It wipes
	// whatever it reads from the last pass, so that the next must write it again.
	outputs func(emit func(uint64))
}

// quick makes a pass of work that is too short to interrupt.
func quick(work func()) func(context.Context) error {
	return func(context.Context) error {
		work()
		return nil
	}
}

// workloads returns all of them, on the built-in positions.
func workloads() []workload { return workloadsOn(trees(), corpus.Game(), nil) }

func workloadsOn(perftTrees []*tree, sfens []string, network *Network) []workload {
	games := newGames(sfens)
	return slices.Concat(walkWorkloads(sfens), evalWorkloads(sfens, network), perftWorkloads(perftTrees), generateWorkloads(games),
		positionWorkloads(games), searchWorkloads(games), bitboardWorkloads(games), policyWorkloads(games))
}

// Workloads returns the names of all the workloads, in the order that they run.
func Workloads() []string { return namesOf(workloads()) }

func namesOf(workloads []workload) (names []string) {
	for _, w := range workloads {
		names = append(names, w.name)
	}
	return names
}

// A digest sums up outputs in any order. Unlike a fingerprint, it can be had
// from an implementation that generates moves in another order.
type digest struct{ count, squares uint64 }

func (d *digest) add(v uint64) {
	d.count++
	d.squares += v * v
}

func (d digest) String() string { return fmt.Sprintf("%d:%d", d.count, d.squares) }

// summarize returns the digest and the fingerprint of j's outputs.
func (j *job) summarize() (d digest, fingerprint string) {
	hash := fnv.New64a()
	var word [8]byte
	j.outputs(func(v uint64) {
		d.add(v)
		binary.LittleEndian.PutUint64(word[:], v)
		hash.Write(word[:])
	})
	return d, fmt.Sprintf("%016x", hash.Sum64())
}

// parseAll reads positions that are built in, or that Options.check has passed.
func parseAll(sfens []string) []*position.Position {
	positions := make([]*position.Position, len(sfens))
	for i, sfen := range sfens {
		pos, err := position.Parse(sfen)
		if err != nil {
			panic(err)
		}
		positions[i] = pos
	}
	return positions
}
