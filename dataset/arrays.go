package dataset

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/policy"
)

// Options says which training arrays there are, and in what form.
type Options struct {
	Float32      bool // planes as float32, not uint8
	Packed       bool // planes as bits, whatever Float32 says
	EnteringKing bool // 119 planes in features2
	Compact      bool // compact labels, in the masks and the policy too
	Mask         bool // add the legal masks
	Policy       bool // add the shares of the visits
	Weight       bool // add the weights
	NoScore      bool // leave out score and value
	NoResult     bool // leave out result
}

// SetPlanes sets EnteringKing from the name of a layout: "dlshogi" or "entering-king".
func (o *Options) SetPlanes(name string) error {
	if o.EnteringKing = name == "entering-king"; !o.EnteringKing && name != "dlshogi" {
		return fmt.Errorf("must be dlshogi or entering-king, not %.32q", name)
	}
	return nil
}

// Label is that of a legal move, in the kind that o asks for, or -1 for a special move.
func (o Options) Label(m shogi.Move, turn shogi.Color) int { return o.label(m, turn, false) }

const noLabel = -1

func (o Options) label(m shogi.Move, turn shogi.Color, mirrored bool) int {
	if m.IsSpecial() {
		return noLabel
	}
	l, _ := policy.LabelOf(m, turn) // every legal move has both kinds of label
	if mirrored {
		l = l.MirrorFile()
	}
	if o.Compact {
		c, _ := l.Compact()
		return int(c)
	}
	return int(l)
}

type arrayID int

const (
	features1Array arrayID = iota
	features2Array
	labelArray
	scoreArray
	resultArray
	valueArray
	maskArray
	policyArray
	weightArray
	numArrays
)

var arrayNames = [numArrays]string{"features1", "features2", "label", "score", "result", "value", "mask", "policy", "weight"}

// Array describes one training array. Its values are in this machine's byte order.
type Array struct {
	// Name is "features1", "features2", "label", "score", "result", "value", "mask", "policy" or "weight".
	Name string
	// Type is NumPy's name for that of the values, such as "float32".
	Type string
	// Row is the dimensions of one sample.
	Row []int
	// Offset is where the array starts in a [Batch]'s memory.
	Offset int

	id      arrayID
	rowSize int // in bytes
}

func (o Options) features2Planes() int {
	if o.EnteringKing {
		return policy.EnteringKingPlanes
	}
	return policy.Features2Planes
}

func (o Options) arrays() (arrays []Array) {
	add := func(id arrayID, valueType string, row ...int) {
		size := npyTypes[valueType].size
		for _, n := range row {
			size *= n
		}
		arrays = append(arrays, Array{Name: arrayNames[id], Type: valueType, Row: append([]int{}, row...), id: id, rowSize: size})
	}
	cell, labels := "uint8", policy.NumLabels
	if o.Float32 {
		cell = "float32"
	}
	if o.Compact {
		labels = policy.NumCompactLabels
	}
	if o.Packed {
		add(features1Array, "uint8", policy.PackedFeatures1Size)
		add(features2Array, "uint8", (o.features2Planes()+7)/8)
	} else {
		add(features1Array, cell, policy.Features1Planes, 9, 9)
		add(features2Array, cell, o.features2Planes(), 9, 9)
	}
	add(labelArray, "int16")
	if !o.NoScore {
		add(scoreArray, "int16")
	}
	if !o.NoResult {
		add(resultArray, "int8")
	}
	if !o.NoScore {
		add(valueArray, "float32")
	}
	if o.Mask {
		add(maskArray, "bool", labels)
	}
	if o.Policy {
		add(policyArray, "float32", labels)
	}
	if o.Weight {
		add(weightArray, "float32")
	}
	return arrays
}

// rowSize is the number of bytes in a row of all the arrays.
func (o Options) rowSize() (size int) {
	for _, a := range o.arrays() {
		size += a.rowSize
	}
	return size
}
