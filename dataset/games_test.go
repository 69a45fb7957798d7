package dataset

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/record"
)

func TestCandidatesGiveDlshogiThePolicyThatEncodeWrites(t *testing.T) {
	played, other := shogi.NewMove(60, 59), shogi.NewMove(15, 14)
	type candidates = []record.HCPE3Candidate
	for _, c := range []struct {
		visits []Visits
		want   candidates
	}{
		{nil, candidates{{Move: played, Visits: 1}}},
		{[]Visits{{other, 0}}, candidates{{Move: other}}},
		{[]Visits{{other, 0}, {played, 0}}, candidates{{Move: played, Visits: 1}}},
		{[]Visits{{other, 0}, {played, 7}}, candidates{{Move: other}, {Move: played, Visits: 7}}},
		{[]Visits{{other, 1 << 30}, {played, 3 << 30}}, candidates{{Move: other, Visits: 21845}, {Move: played, Visits: 65535}}},
	} {
		assert.Equal(t, c.want, candidatesOf(&Sample{Record: record.Record{Move: played}, Visits: c.visits}))
	}
}
