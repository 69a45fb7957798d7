package dataset

import (
	"context"
	"encoding/binary"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/dataset/internal/sorter"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/record"
)

// Stats counts samples, unless a field says otherwise. Results and scores are the mover's.
type Stats struct {
	Samples int64 `json:"samples"`
	// Games is the number of self-play games.
	Games int64 `json:"games"`
	// Positions is the number of different positions.
	Positions     int64 `json:"positions"`
	BlackToMove   int64 `json:"black_to_move"`
	WhiteToMove   int64 `json:"white_to_move"`
	Wins          int64 `json:"wins"`
	Draws         int64 `json:"draws"`
	Losses        int64 `json:"losses"`
	Repetition    int64 `json:"repetition"`
	Declaration   int64 `json:"declaration"`
	MoveLimit     int64 `json:"move_limit"`
	WithoutMove   int64 `json:"without_move"`
	WithoutResult int64 `json:"without_result"`
	WithVisits    int64 `json:"with_visits"`

	MinScore  int16   `json:"min_score"`
	MaxScore  int16   `json:"max_score"`
	MeanScore float64 `json:"mean_score"`
}

// Stats counts what the inputs hold.
func (s *Source) Stats(ctx context.Context) (stats Stats, err error) {
	positions := sorter.New(s.Scratch, s.memory())
	defer positions.Close()
	var scores int64
	var text []byte
	if err := s.refuseText(); err != nil {
		return stats, err
	}
	add := func(pos *position.Position, sample *Sample) error {
		stats.add(pos, sample)
		scores += int64(sample.Score)
		text = appendPosition(text[:0], pos)
		id := identityOf(text)
		text = binary.BigEndian.AppendUint64(append(text[:0], id[:]...), uint64(stats.Samples))
		return positions.Add(text)
	}
	err = s.read(ctx, s.Inputs, func(it *item) error {
		count(&stats.Games, it.in.Format.IsSelfPlay())
		return it.samples(add)
	})
	if err != nil {
		return Stats{}, err
	}
	stats.MeanScore = float64(scores) / float64(max(stats.Samples, 1))
	var last identity
	err = s.drain(ctx, positions, "compare", stats.Samples, func(text []byte) error {
		count(&stats.Positions, identity(text) != last)
		last = identity(text)
		return nil
	})
	return stats, err
}

func count(n *int64, condition bool) {
	if condition {
		*n++
	}
}

func (t *Stats) add(pos *position.Position, s *Sample) {
	if t.Samples++; t.Samples == 1 {
		t.MinScore, t.MaxScore = s.Score, s.Score
	}
	t.MinScore, t.MaxScore = min(t.MinScore, s.Score), max(t.MaxScore, s.Score)
	count(&t.BlackToMove, pos.Turn() == shogi.Black)
	count(&t.WhiteToMove, pos.Turn() == shogi.White)
	count(&t.Wins, s.Result == record.Win)
	count(&t.Draws, s.Result == record.Draw && s.HasResult)
	count(&t.WithoutResult, !s.HasResult)
	count(&t.Losses, s.Result == record.Loss)
	count(&t.Repetition, s.Flags&record.Repetition != 0)
	count(&t.Declaration, s.Flags&record.Declaration != 0)
	count(&t.MoveLimit, s.Flags&record.MoveLimit != 0)
	count(&t.WithoutMove, s.Move.IsSpecial())
	count(&t.WithVisits, len(s.Visits) > 0)
}
