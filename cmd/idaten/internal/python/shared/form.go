package shared

import (
	"fmt"

	"github.com/idaten-go/shogi/dataset"
)

// Form is the options that Loader, Boards and encode have in common.
type Form struct {
	Planes  string `json:"planes"`
	Cells   string `json:"dtype"`
	Compact bool   `json:"compact"`
	Mask    bool   `json:"mask"`
}

// Options checks the form, and translates it.
func (f Form) Options() (dataset.Options, error) {
	opts := dataset.Options{Float32: f.Cells == "float32", Packed: f.Cells == "packed", Compact: f.Compact, Mask: f.Mask}
	if err := opts.SetPlanes(f.Planes); err != nil {
		return opts, fmt.Errorf("planes %w", err)
	}
	if !opts.Float32 && !opts.Packed && f.Cells != "uint8" {
		return opts, fmt.Errorf("dtype must be float32, uint8 or packed, not %.32q", f.Cells)
	}
	return opts, nil
}

// Layout tells the Python package where a batch's arrays are.
type Layout struct {
	Arrays []array `json:"arrays"`
	Size   int     `json:"size"` // of all arrays, in bytes
}

type array struct {
	Name   string `json:"name"`
	Type   string `json:"dtype"`
	Row    []int  `json:"row"`
	Offset int    `json:"offset"`
}

// LayoutOf describes b.
func LayoutOf(b *dataset.Batch) Layout {
	l := Layout{Size: b.Size()}
	for _, a := range b.Arrays() {
		l.Arrays = append(l.Arrays, array{a.Name, a.Type, append([]int{}, a.Row...), a.Offset})
	}
	return l
}
