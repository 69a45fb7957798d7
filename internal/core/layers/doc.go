// Package layers is the arithmetic of an evaluation network: adding rows of weights
// to an accumulator, and taking two accumulators through the dense layers to a
// score. It knows nothing of shogi or of files, which package nnue does.
//
// layers_generic.go is the reference. The assembly gives the same integers.
package layers
