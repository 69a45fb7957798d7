package loader

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// encodePositions answers a request for the planes and the legal moves of some positions.
func encodePositions(r *request, out io.Writer) error {
	opts, err := r.options()
	if err != nil {
		return err
	}
	w, err := dataset.NewBatch(opts, len(*r.Positions))
	if err != nil {
		return err
	}
	d := describe(w)
	d.Moves, d.Labels = [][]string{}, [][]int{}
	if err := w.Start(nil); err != nil {
		return err
	}
	var list movegen.List
	for i, text := range *r.Positions {
		pos, err := position.Parse(text)
		if err == nil {
			err = w.Add(pos, nil, false)
		}
		if err != nil {
			return fmt.Errorf("the position at index %d: %w", i, err)
		}
		movegen.Generate(pos, movegen.LegalAll, &list)
		moves, labels := []string{}, []int{}
		for _, m := range list.Moves() {
			moves, labels = append(moves, m.String()), append(labels, opts.Label(m, pos.Turn()))
		}
		d.Moves, d.Labels = append(d.Moves, moves), append(d.Labels, labels)
	}
	w.Finish()
	if err := json.NewEncoder(out).Encode(d); err != nil {
		return err
	}
	_, err = out.Write(w.Bytes(""))
	return err
}
