package isa

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// graph says which registers hold different values at the same time.
type graph struct {
	edges  map[reg.ID]map[reg.ID]bool
	merged map[reg.ID]reg.ID // to the register that took its place
}

func (f *function) interference(kind reg.Kind) graph {
	g := graph{edges: map[reg.ID]map[reg.ID]bool{}, merged: map[reg.ID]reg.ID{}}
	for _, i := range f.Instructions() {
		for _, out := range i.OutputRegisters() {
			if out.Kind() != kind {
				continue
			}
			g.add(out.ID())
			for live := range i.LiveOut {
				// A copy holds the same value as its source.
				source := f.copies[i] && live == i.InputRegisters()[0].ID()
				if live.Kind() == kind && live != out.ID() && !source {
					g.connect(out.ID(), live)
				}
			}
		}
	}
	return g
}

func (g graph) add(a reg.ID) {
	if g.edges[a] == nil {
		g.edges[a] = map[reg.ID]bool{}
	}
}

func (g graph) connect(a, b reg.ID) {
	g.add(a)
	g.add(b)
	g.edges[a][b], g.edges[b][a] = true, true
}

func (g graph) find(a reg.ID) reg.ID {
	for {
		next, ok := g.merged[a]
		if !ok {
			return a
		}
		a = next
	}
}

// coalesce makes one register of a and b if they never conflict and safe agrees.
func (g graph) coalesce(a, b reg.ID, safe func(g graph, a, b reg.ID) bool) {
	a, b = g.find(a), g.find(b)
	if b.IsPhysical() {
		a, b = b, a
	}
	if a == b || b.IsPhysical() || g.edges[a][b] || !safe(g, a, b) {
		return
	}
	for other := range g.edges[b] {
		delete(g.edges[other], b)
		g.connect(a, other)
	}
	delete(g.edges, b)
	g.merged[b] = a
}

// crowded counts the neighbours of a and b that have k or more of their own.
// With fewer than k of them, merging the two makes colouring no harder.
func (g graph) crowded(a, b reg.ID, k int) int {
	both := maps.Clone(g.edges[a])
	maps.Copy(both, g.edges[b])
	maps.DeleteFunc(both, func(other reg.ID, _ bool) bool { return len(g.edges[other]) < k })
	return len(both)
}

// colour runs Avo's allocator on a few registers at a time, in the given
// order, because its time is quadratic in their number.
func (g graph) colour(order []reg.ID, physical []reg.Physical) (reg.Allocation, error) {
	result := reg.NewEmptyAllocation()
	for batch := range slices.Chunk(slices.DeleteFunc(order, reg.ID.IsPhysical), 24) {
		allocator, err := pass.NewAllocator(physical)
		check(err)
		allocator.SetPriority(reg.RBP.ID(), -1) // using it costs a frame on amd64
		for _, a := range batch {
			allocator.Add(a)
			for b := range g.edges[a] {
				if other := result.LookupDefault(b); other.IsPhysical() || slices.Contains(batch, b) {
					allocator.AddInterference(a, other)
				}
			}
		}
		colours, err := allocator.Allocate()
		if err != nil {
			return nil, err
		}
		check(result.Merge(colours))
	}
	for id := range g.merged {
		result[id] = result.LookupDefault(g.find(id))
	}
	return result, nil
}

// orders lists the orders in which colouring is tried: as defined, most
// conflicts first, and backwards.
func (g graph) orders() [][]reg.ID {
	defined := slices.Sorted(maps.Keys(g.edges))
	busiest, backwards := slices.Clone(defined), slices.Clone(defined)
	slices.SortStableFunc(busiest, func(a, b reg.ID) int { return cmp.Compare(len(g.edges[b]), len(g.edges[a])) })
	slices.Reverse(backwards)
	return [][]reg.ID{defined, busiest, backwards}
}

// allocate gives each virtual register one of the physical ones, and removes
// the copies that become needless. The liveness must be up to date.
func (f *function) allocate(general, vector []reg.Physical) {
	f.Allocation = f.allocateKind("general", general)
	check(f.Allocation.Merge(f.allocateKind("vector", vector)))
	f.remove(func(i *ir.Instruction) bool {
		return f.copies[i] && f.physical(i.InputRegisters()[0]) == f.physical(i.OutputRegisters()[0])
	})
}

func (f *function) physical(r reg.Register) reg.ID { return f.Allocation.LookupDefault(r.ID()) }

func (f *function) allocateKind(name string, physical []reg.Physical) reg.Allocation {
	kind, k := physical[0].Kind(), len(physical)
	copies := slices.DeleteFunc(f.Instructions(), func(i *ir.Instruction) bool {
		return !f.copies[i] || i.OutputRegisters()[0].Kind() != kind
	})
	depths := f.loopDepths()
	slices.SortStableFunc(copies, func(a, b *ir.Instruction) int { return cmp.Compare(depths[b], depths[a]) })

	// Merging can make a graph harder to colour, so each attempt merges less.
	for _, safe := range []func(g graph, a, b reg.ID) bool{
		func(graph, reg.ID, reg.ID) bool { return true },
		func(_ graph, a, _ reg.ID) bool { return a.IsVirtual() },
		func(g graph, a, b reg.ID) bool { return a.IsVirtual() && g.crowded(a, b, k) < k },
	} {
		g := f.interference(kind)
		for _, i := range copies {
			g.coalesce(i.InputRegisters()[0].ID(), i.OutputRegisters()[0].ID(), safe)
		}
		for _, order := range g.orders() {
			if allocation, err := g.colour(order, physical); err == nil {
				return allocation
			}
		}
	}
	most, at := f.pressure(kind)
	refuse("out of %s registers: there are %d, and %d values are live%s", name, k, most, f.stageOf(at))
	return nil
}
