package seednet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/idaten-go/shogi/nnue"
)

var le = binary.LittleEndian

// Load passes the network through its file to package nnue.
// It panics if the shape is past that package's limits.
func (n *Network) Load() *nnue.Network {
	file := n.Bytes()
	network, err := nnue.Load(bytes.NewReader(file), int64(len(file)), nnue.Options{})
	if err != nil {
		panic(err)
	}
	return network
}

// Bytes is the network's file, with the description and hashes that YaneuraOu expects.
func (n *Network) Bytes() []byte {
	description, whole, front, back := n.labels()
	out := make([]byte, 0, 2*len(n.Weights)+len(n.Stacks)*(2*n.Width+256)*(n.A+n.B+2))
	for _, word := range []uint32{0x7af32f16, whole, uint32(len(description))} {
		out = le.AppendUint32(out, word)
	}
	out = le.AppendUint32(append(out, description...), front)
	out = n.appendValues(n.appendValues(out, n.Biases), n.Weights)
	for _, stack := range n.Stacks {
		out = le.AppendUint32(out, back)
		for _, l := range stack {
			for _, bias := range l.Biases {
				out = le.AppendUint32(out, uint32(bias))
			}
			for _, weights := range l.Weights {
				for _, w := range weights {
					out = append(out, byte(w))
				}
				out = append(out, make([]byte, -len(weights)&31)...)
			}
		}
	}
	return out
}

// appendValues writes an SFNN's as a block of signed LEB128.
func (n *Network) appendValues(out []byte, values []int16) []byte {
	if !n.IsSFNN() {
		for _, v := range values {
			out = le.AppendUint16(out, uint16(v))
		}
		return out
	}
	out = append(out, "COMPRESSED_LEB128\x00\x00\x00\x00"...)
	start := len(out)
	for _, v := range values {
		for ; v < -64 || v > 63; v >>= 7 {
			out = append(out, byte(v)|0x80)
		}
		out = append(out, byte(v)&0x7f)
	}
	le.PutUint32(out[start-4:], uint32(len(out)-start))
	return out
}

// labels returns the description, and the hashes of the file, the accumulator and a stack.
func (s Shape) labels() (description string, whole, front, back uint32) {
	f := families[s.Family]
	features := fmt.Sprintf("Features=%s[%d->%dx2],Network=", f.features, f.rows, s.Width)
	if s.IsSFNN() {
		name := fmt.Sprintf("SFNN_HALFKA2_%d_%d_%d_K3K3", s.Width, s.A, s.B)
		if s.Family == "sfnn" {
			name = fmt.Sprintf("SFNN_HALFKAHM2_%d_%d_%d_K3K3", s.Width, s.A, s.B)
			if s.A == 15 && s.B == 32 {
				name = fmt.Sprint("SFNN-", s.Width)
			}
		}
		return "ModelType=SFNNWithoutPsqt;" + features + name + "{LayerStack=9}", 0x3c203b32, f.hash, 0x6333718a
	}
	inputs := 2 * s.Width
	front, back = f.hash^uint32(inputs), 0xec42e90d^uint32(inputs)
	description = fmt.Sprintf("InputSlice[%d(0:%[1]d)]", inputs)
	for i, outputs := range []int{s.A, s.B, 1} {
		back = (0xcc03dae4 + uint32(outputs)) ^ bits.RotateLeft32(back, -1)
		description = fmt.Sprintf("AffineTransform[%d<-%d](%s)", outputs, inputs, description)
		if inputs = outputs; i < 2 {
			back, description = back+0x538d24c7, fmt.Sprintf("ClippedReLU[%d](%s)", outputs, description)
		}
	}
	return features + description, front ^ back, front, back
}
