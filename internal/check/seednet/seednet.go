// Package seednet writes evaluation networks whose weights are drawn from a seed.
// They play nonsense, but cost as much to evaluate as trained ones, and YaneuraOu
// loads them. So the tests and benchmarks need no stored network.
package seednet

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Shape is a family of network and the sizes of its layers.
type Shape struct {
	Family      string // "halfkp", "kp", "sfnn" or "sfnn_halfka2"
	Width, A, B int
}

// Usual are the shapes of well-known networks. With seed 1, the tests hold
// YaneuraOu's outputs for them.
var Usual = []Shape{
	{"kp", 256, 32, 32}, {"halfkp", 256, 32, 32}, {"halfkp", 768, 16, 64}, {"halfkp", 1024, 8, 32},
	{"sfnn_halfka2", 1024, 7, 64}, {"sfnn", 1536, 15, 32},
}

// A Layer is a dense layer, with a row of weights for each output.
type Layer struct {
	Biases  []int32
	Weights [][]int8
}

// A Network is all the numbers in a file. A test may change them before it asks for the bytes.
type Network struct {
	Shape
	Biases, Weights []int16 // of the accumulator
	Stacks          [][3]Layer
}

var families = map[string]struct {
	features string
	rows     int
	hash     uint32
}{
	"halfkp":       {"HalfKP(Friend)", 125388, 0x5d69d5b8},
	"kp":           {"K+P", 1710, 0x3f5717ff},
	"sfnn":         {"HalfKA_hm2(Friend)", 73305, 0x5f134ab8},
	"sfnn_halfka2": {"HalfKA2(Friend)", 131949, 0x5f134ab8},
}

// IsSFNN reports whether the family has nine stacks and pairwise inputs.
func (s Shape) IsSFNN() bool { return strings.HasPrefix(s.Family, "sfnn") }

// String is the name that package nnue gives the shape.
func (s Shape) String() string {
	if s.IsSFNN() {
		return fmt.Sprintf("%s_%d-%d-%d", s.Family, s.Width, s.A, s.B)
	}
	return fmt.Sprintf("%s_%dx2-%d-%d", s.Family, s.Width, s.A, s.B)
}

// A span is the values from one to the other, both included.
type span [2]int

// draws is SplitMix64. Each number of a network takes one output, in the order of the file.
type draws uint64

// next is a value in usual or, one time in 512, in rare.
func (d *draws) next(usual, rare span) int {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	if z ^= z >> 31; z%512 == 0 {
		usual = rare
	}
	return usual[0] + int(z>>32*uint64(usual[1]-usual[0]+1)>>32)
}

func take[T int8 | int16 | int32](d *draws, n int, usual, rare span) []T {
	values, state := make([]T, n), *d
	for i := range values {
		values[i] = T(state.next(usual, rare))
	}
	*d = state
	return values
}

// New draws a network. The ranges keep its accumulators from overflowing and most
// outputs from being clamped, and a few weights are large, as in trained networks.
func New(s Shape, seed uint64) *Network {
	d, n := draws(seed), &Network{Shape: s}
	biases, stacks, first, hidden := span{-100, -40}, 1, [2]int{2 * s.Width, s.A}, s.A
	if s.IsSFNN() {
		biases, stacks, first, hidden = span{-30, 30}, 9, [2]int{s.Width, s.A + 1}, 2*s.A
	}
	n.Biases = take[int16](&d, s.Width, biases, biases)
	n.Weights = take[int16](&d, families[s.Family].rows*s.Width, span{-24, 24}, span{-250, 250})
	for range stacks {
		stack := [3]Layer{
			d.layer(first[0], first[1], span{1000, 3000}, 16384, span{-128, 127}),
			d.layer(hidden, s.B, span{1000, 3000}, 8192, span{}),
			d.layer(s.B, 1, span{-1000, 1000}, 262144, span{}),
		}
		// Centre the scores on what typical inputs give.
		typical := slices.Repeat([]int32{12}, first[0])
		if s.IsSFNN() {
			typical = slices.Repeat([]int32{9}, first[0])
		}
		stack[2].Biases[0] -= n.Output(stack, typical) - stack[2].Biases[0]
		n.Stacks = append(n.Stacks, stack)
	}
	return n
}

// layer draws weights of up to the root of energy over inputs, or rarely from rare, if it is given.
func (d *draws) layer(inputs, outputs int, biases span, energy int, rare span) Layer {
	reach := int(math.Sqrt(float64(energy / inputs)))
	usual := span{-reach, reach}
	if rare == (span{}) {
		rare = usual
	}
	l := Layer{Biases: take[int32](d, outputs, biases, biases)}
	for range outputs {
		l.Weights = append(l.Weights, take[int8](d, inputs, usual, rare))
	}
	return l
}

// Output is what a stack makes of its inputs, worked out in the plainest way.
func (n *Network) Output(stack [3]Layer, inputs []int32) int32 {
	y := stack[0].apply(inputs)
	var hidden []int32
	var direct int32
	if n.IsSFNN() {
		y, direct = y[:n.A], y[n.A]
		for _, v := range y {
			hidden = append(hidden, int32(min(int64(v)*int64(v)>>19, 127)))
		}
	}
	return stack[2].apply(scaled(stack[1].apply(append(hidden, scaled(y)...))))[0] + direct
}

func (l Layer) apply(inputs []int32) []int32 {
	outputs := slices.Clone(l.Biases)
	for o, weights := range l.Weights {
		for i, w := range weights {
			outputs[o] += int32(w) * inputs[i]
		}
	}
	return outputs
}

func scaled(outputs []int32) (inputs []int32) {
	for _, y := range outputs {
		inputs = append(inputs, min(max(y>>6, 0), 127))
	}
	return inputs
}
