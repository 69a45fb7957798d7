package loader

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/cmd/idaten/internal/batch"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// encodePositions answers a request for the planes and the legal moves of some positions.
func encodePositions(r *request, out io.Writer) error {
	layout, err := r.layout(int64(len(*r.Positions)), false)
	if err != nil {
		return err
	}
	d, w, memory := describe(layout), batch.NewWriter(layout), layout.Allocate()
	d.Moves, d.Labels = [][]string{}, [][]int{}
	w.Start(memory)
	var list movegen.List
	for i, text := range *r.Positions {
		pos, err := position.Parse(text)
		if err == nil {
			err = w.Add(pos, new(samples.Sample), false)
		}
		if err != nil {
			return fmt.Errorf("the position at index %d: %w", i, err)
		}
		movegen.Generate(pos, movegen.LegalAll, &list)
		moves, labels := []string{}, []int{}
		for _, m := range list.Moves() {
			moves, labels = append(moves, m.String()), append(labels, w.Label(m, pos.Turn(), false))
		}
		d.Moves, d.Labels = append(d.Moves, moves), append(d.Labels, labels)
	}
	w.Finish()
	if err := json.NewEncoder(out).Encode(d); err != nil {
		return err
	}
	_, err = out.Write(memory)
	return err
}
