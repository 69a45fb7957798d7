package isa

import (
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

// analyze brings the control flow and liveness up to date.
func (f *function) analyze() {
	for _, i := range f.Instructions() {
		i.Pred, i.Succ = nil, nil
	}
	check(pass.LabelTarget(f.Function))
	check(pass.CFG(f.Function))
	check(pass.Liveness(f.Function))
}

// prune removes jumps, labels and results that nothing needs, and leaves the
// liveness up to date.
func (f *function) prune() {
	check(pass.PruneJumpToFollowingLabel(f.Function))
	for range f.Labels() { // Avo's pass skips the node after one that it removes
		before := len(f.Nodes)
		check(pass.PruneDanglingLabels(f.Function))
		if len(f.Nodes) == before {
			break
		}
	}
	for f.analyze(); f.remove(isDead); {
		f.analyze()
	}
	if entry := f.Instructions()[0]; len(entry.LiveIn) > 0 {
		refuse("a register is read%s on a path that never sets it", f.stageOf(f.unsetRead(entry)))
	}
}

// unsetRead finds an instruction that reads a register that is live at entry.
func (f *function) unsetRead(entry *ir.Instruction) *ir.Instruction {
	unset := func(r reg.Register) bool { return entry.LiveIn[r.ID()] != 0 }
	for _, i := range slices.Backward(f.Instructions()) {
		if slices.ContainsFunc(i.InputRegisters(), unset) {
			return i
		}
	}
	return entry
}

func isDead(i *ir.Instruction) bool {
	outs := i.OutputRegisters()
	return len(outs) > 0 && len(outs) == len(i.Outputs) &&
		!slices.ContainsFunc(outs, func(r reg.Register) bool { return liveAfter(i, r) })
}

func liveAfter(i *ir.Instruction, r reg.Register) bool { return i.LiveOut[r.ID()] != 0 }

// remove drops the instructions that match and reports whether there were any.
func (f *function) remove(match func(*ir.Instruction) bool) bool {
	before := len(f.Nodes)
	f.Nodes = slices.DeleteFunc(f.Nodes, func(n ir.Node) bool {
		i, ok := n.(*ir.Instruction)
		return ok && match(i)
	})
	return len(f.Nodes) < before
}

// at is the instruction that is node n, or an empty one.
func (f *function) at(n int) *ir.Instruction {
	if n >= 0 && n < len(f.Nodes) {
		if i, ok := f.Nodes[n].(*ir.Instruction); ok {
			return i
		}
	}
	return &ir.Instruction{}
}

// loopDepths says how many backward jumps span each instruction.
func (f *function) loopDepths() map[*ir.Instruction]int {
	all := f.Instructions()
	depths := map[*ir.Instruction]int{}
	for end, i := range all {
		if !i.IsBranch {
			continue
		}
		if start := slices.Index(all[:end+1], i.Succ[0]); start >= 0 {
			for _, inside := range all[start : end+1] {
				depths[inside]++
			}
		}
	}
	return depths
}

// pressure is the most registers of a kind that are live at once, and where.
func (f *function) pressure(kind reg.Kind) (most int, at *ir.Instruction) {
	for _, i := range f.Instructions() {
		if n := len(i.LiveOut.OfKind(kind)); n > most {
			most, at = n, i
		}
	}
	return most, at
}

// stageOf names the comment above an instruction, for an error message.
func (f *function) stageOf(i *ir.Instruction) string {
	for n := slices.Index(f.Nodes, ir.Node(i)); n >= 0; n-- {
		if c, ok := f.Nodes[n].(*ir.Comment); ok {
			return ` in stage "` + c.Lines[0] + `"`
		}
	}
	return ""
}
