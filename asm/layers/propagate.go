package layers

import (
	"unsafe"

	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/layers"
)

// These serve only to take offsets from.
var (
	bank    layers.Layout
	packed  layers.Packed
	scratch layers.Scratch
)

// A propagation emits the kernel that scores two accumulators. The layouts that
// it reads are described with [layers.Packed]. They are in blocks of 32 bytes,
// which a machine with narrower vectors takes in two steps.
type propagation struct {
	isa.Machine
	packed, scratch isa.Reg
	// weights moves through all the weights and biases, which lie in the order of their use.
	weights isa.Reg
}

func propagate(m isa.Machine) {
	b := m.Arg("b")
	p := propagation{Machine: m, packed: m.Arg("p"), scratch: m.Load(isa.At(b, int(unsafe.Offsetof(bank.Scratch))))}
	p.activate(b)
	p.weights = m.Load(p.field(unsafe.Offsetof(packed.Weights)))
	p.firstLayer()
	m.Return(p.lastLayers())
}

func (p propagation) field(offset uintptr) isa.Mem { return isa.At(p.packed, int(offset)) }

func (p propagation) buffer(offset uintptr) isa.Reg { return p.Address(isa.At(p.scratch, int(offset))) }

// steps yields the offset of each vector within a block.
func (p propagation) steps(yield func(int) bool) {
	for at := 0; at < layers.Block; at += vectorSize(p) {
		if !yield(at) {
			return
		}
	}
}

func (p propagation) every(v uint16) isa.Vec { return isa.EveryLane(p, p.MaxLanes(), v) }

// A view is one player's pointers: the three rows of its sum, and its inputs.
type view struct{ dst, src, change, inputs isa.Reg }

// activate makes the two accumulators, and of them the first layer's inputs. It does
// both players in one loop, so that their rows come from memory at the same time.
func (p propagation) activate(b isa.Reg) {
	width := p.Load(isa.At(b, int(unsafe.Offsetof(bank.Width))))
	var views [2]view
	for i := range views {
		sum := isa.At(b, int(unsafe.Offsetof(bank.Sums)+uintptr(i)*unsafe.Sizeof(bank.Sums[0]))).Sized(4)
		rows := isa.At(b, int(unsafe.Offsetof(bank.Rows)))
		row := func(field uintptr) isa.Reg { return p.Add(p.Shl(p.Mul(sum.Plus(int(field)), width), isa.Imm(1)), rows) }
		views[i] = view{
			dst: row(unsafe.Offsetof(bank.Sums[0].Dst)), src: row(unsafe.Offsetof(bank.Sums[0].Src)),
			change: row(unsafe.Offsetof(bank.Sums[0].Change)),
		}
	}
	// value makes and stores the vector of v's accumulator that is at an offset.
	value := func(v view, offset isa.Mem) isa.Vec {
		in := func(row isa.Reg) isa.Mem { offset.Base = row; return offset }
		sum := p.AddLanes(load(p, in(v.src)), in(v.change))
		p.StoreLanes(in(v.dst), sum)
		return sum
	}
	// fill makes count inputs of each view, two blocks at a time, from vectors of lanes.
	fill := func(count isa.Reg, lanes func(v view, offset isa.Mem) isa.Vec) {
		var cursors []isa.Cursor
		views[0].inputs = p.buffer(unsafe.Offsetof(scratch.Inputs))
		views[1].inputs = p.Add(views[0].inputs, count)
		for _, v := range views {
			for _, row := range []isa.Reg{v.dst, v.src, v.change} {
				cursors = append(cursors, isa.Cursor{Pointer: row, Size: 4 * layers.Block})
			}
			cursors = append(cursors, isa.Cursor{Pointer: v.inputs, Size: 2 * layers.Block})
		}
		loop(p, "inputs", p.Shr(count, isa.Imm(6)), cursors, func() {
			for _, v := range views {
				for block := 0; block < 2*layers.Block; block += layers.Block {
					for at := range p.steps {
						offset := isa.At(isa.Reg{}, 2*block+at)
						p.StoreLanes(isa.At(v.inputs, block+at), p.PackLanes(lanes(v, offset), lanes(v, offset.Plus(layers.Block))))
					}
				}
			}
		})
	}
	either(p, "pairwise", p.field(unsafe.Offsetof(packed.Pairwise)).Sized(1), func() {
		p.Comment("Multiply each clamped value by its partner in the accumulator's second half.")
		fill(p.Shr(width, isa.Imm(1)), func(v view, offset isa.Mem) isa.Vec {
			clamp := func(a isa.Vec) isa.Vec { return p.GreatestLanes(p.LeastLanes(a, p.every(127)), p.every(0)) }
			return p.ShrLanes(p.MulLanes(clamp(value(v, offset)), clamp(value(v, offset.Indexed(width, 1)))), layers.ProductShift)
		})
	}, func() {
		p.Comment("Clamp each value of the accumulators.")
		fill(width, value)
	})
}

// firstLayer works out a group of outputs at a time, each in a register of its
// own, so that a vector of inputs is loaded once for the whole group.
func (p propagation) firstLayer() {
	p.Comment("The first layer.")
	outputs, hidden := p.buffer(unsafe.Offsetof(scratch.Outputs)), p.buffer(unsafe.Offsetof(scratch.Hidden))
	runs := p.Load(p.field(unsafe.Offsetof(packed.Runs)))
	cursors := []isa.Cursor{{Pointer: outputs, Size: 4 * layers.Group}, {Pointer: runs, Size: 2}}
	loop(p, "group", p.field(unsafe.Offsetof(packed.FirstGroups)), cursors, func() {
		for at := range p.steps { // the biases
			p.StoreLanes(isa.At(outputs, at), load(p, isa.At(p.weights, at)))
		}
		p.Set(p.weights, p.Add(p.weights, isa.Imm(4*layers.Group)))
		inputs, again := p.buffer(unsafe.Offsetof(scratch.Inputs)), p.Label("run")
		p.Mark(again)
		totals := p.addRun(outputs, inputs, isa.At(runs, 0).Sized(2))
		p.Set(runs, p.Add(runs, isa.Imm(2)))
		p.JumpIfNotZero(isa.At(runs, 0).Sized(2), again)
		p.Comment("An output too large for a lane is clamped anyway, and so is its square.")
		y := p.PackSums(totals[0], totals[1])
		squares := p.ShrLanes(p.MulHighLanes(y, y), layers.SquareShift-16)
		p.StoreLanes(isa.At(hidden, 0), p.PackLanes(p.scaled(y), squares))
		// Without pairwise inputs there are no squares, and the next group overwrites them.
		p.Set(hidden, p.Add(hidden, p.field(unsafe.Offsetof(packed.HiddenStep))))
	})
}

// addRun adds the products of the next blocks of inputs to a group's outputs, and
// returns those in two halves.
func (p propagation) addRun(outputs, inputs isa.Reg, blocks isa.Value) (totals [2]isa.Vec) {
	var products [layers.Group]isa.Products
	for i := range products {
		products[i] = p.NoProducts()
	}
	cursors := []isa.Cursor{{Pointer: inputs, Size: layers.Block}, {Pointer: p.weights, Size: layers.Group * layers.Block}}
	loop(p, "block", blocks, cursors, func() {
		for at := range p.steps {
			x := p.PrepareInputs(load(p, isa.At(inputs, at)))
			for output, into := range products {
				p.AddProducts(into, x, isa.At(p.weights, output*layers.Block+at))
			}
		}
	})
	for i := range totals {
		sum := func(j int) isa.Vec { return p.SumProducts(products[4*i+j]) }
		totals[i] = p.AddSums(p.Totals(sum(0), sum(1), sum(2), sum(3)), isa.At(outputs, 16*i))
		p.StoreLanes(isa.At(outputs, 16*i), totals[i])
	}
	return totals
}

// scaled divides outputs by their scale. Negative ones become zero.
func (p propagation) scaled(y isa.Vec) isa.Vec {
	zero := p.every(0)
	if y.Lanes() < zero.Lanes() {
		zero = p.FirstPair(zero)
	}
	return p.ShrLanes(p.GreatestLanes(y, zero), layers.OutputShift)
}

// lastLayers has few inputs, so it gives each output one 32-bit sum of a vector
// and spreads the inputs over them, four at a time. A block of outputs goes
// straight into the last layer, whose sum is the result.
func (p propagation) lastLayers() isa.Reg {
	p.Comment("The second layer and the last.")
	total, size := p.Zeros(), vectorSize(p)
	loop(p, "outputs", p.field(unsafe.Offsetof(packed.SecondBlocks)), []isa.Cursor{{Pointer: p.weights, Size: layers.Block}}, func() {
		sums := make([]isa.Vec, 4*layers.Block/size)
		for i := range sums {
			sums[i] = load(p, isa.At(p.weights, i*size))
		}
		p.Set(p.weights, p.Add(p.weights, isa.Imm(4*layers.Block)))
		hidden := p.buffer(unsafe.Offsetof(scratch.Hidden))
		cursors := []isa.Cursor{{Pointer: hidden, Size: 8}, {Pointer: p.weights, Size: 8 * layers.Block}}
		loop(p, "hidden", p.field(unsafe.Offsetof(packed.HiddenWords)), cursors, func() {
			for at := 0; at < 8; at += 4 {
				inputs := p.PrepareInputs(p.SplatSum(isa.At(hidden, at)))
				for i, sum := range sums {
					p.SetLanes(sum, p.DotBytes(sum, inputs, isa.At(p.weights, at*layers.Block+i*size)))
				}
			}
		})
		for at := range p.steps {
			inBlock := func(block int) isa.Vec { return sums[(block*layers.Block+at)/size] }
			bytes := p.PackLanes(p.scaled(p.PackSums(inBlock(0), inBlock(1))), p.scaled(p.PackSums(inBlock(2), inBlock(3))))
			p.SetLanes(total, p.DotBytes(total, p.PrepareInputs(bytes), isa.At(p.weights, at)))
		}
	})
	low, _ := p.SplitPair(p.Totals(total, total, total, total))
	return low
}
