package python

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"

	"github.com/idaten-go/shogi/dataset"
	"github.com/idaten-go/shogi/position"
)

// serveSamples writes a line of JSON for each sample: a list of the fields of the Python
// package's Sample, with the visits as two lists. The last line says what was skipped.
func serveSamples(ctx context.Context, r *request, out io.Writer) error {
	var left skipped
	source, err := r.source(&left)
	if err != nil {
		return err
	}
	buffer, options := bufio.NewWriterSize(out, 1<<16), dataset.Options{Compact: r.Compact}
	lines := json.NewEncoder(buffer)
	err = source.Samples(ctx, func(pos *position.Position, s *dataset.Sample) error {
		var move, label, score, value, result any
		if !s.Move.IsSpecial() {
			move, label = s.Move.String(), options.Label(s.Move, pos.Turn())
		}
		if s.HasScore {
			score, value = int(s.Score), s.Value
		}
		if s.HasResult {
			result = int(s.Result)
		}
		moves, counts := make([]string, len(s.Visits)), make([]uint32, len(s.Visits))
		for i, v := range s.Visits {
			moves[i], counts[i] = v.Move.String(), v.Count
		}
		return lines.Encode([]any{pos.SFEN(), move, label, score, value, result, s.Weight, moves, counts})
	})
	if err == nil {
		err = lines.Encode(left)
	}
	return cmp.Or(err, buffer.Flush()) // the samples before a fault are still given
}
