package boards

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/cmd/idaten/internal/python/shared"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

// The Python package's tests cover every operation. These need the Go packages to compare with.

func serverOf(t *testing.T, boards int, rules string) *server {
	s := &server{ctx: t.Context()}
	require.NoError(t, s.configure(&call{number: boards, data: []byte(`{"planes": "dlshogi", "dtype": "packed", ` + rules + `}`)}))
	return s
}

func parse(t *testing.T, text string) *position.Position {
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

// randomMove likes to go back and to check, so that games repeat.
func randomMove(pos *position.Position, rng *rand.Rand) shogi.Move {
	if history := pos.History(); len(history) >= 2 && rng.IntN(4) > 0 {
		if last := history[len(history)-2]; !last.IsDrop() && pos.IsLegal(shogi.NewMove(last.To(), last.From())) {
			return shogi.NewMove(last.To(), last.From())
		}
	}
	var list movegen.List
	if movegen.Generate(pos, movegen.LegalChecks, &list); len(list.Moves()) == 0 || rng.IntN(2) == 0 {
		movegen.Generate(pos, movegen.LegalAll, &list)
	}
	return list.Moves()[rng.IntN(len(list.Moves()))]
}

func TestRandomGamesEndAsTheirOwnRefereesSay(t *testing.T) {
	starts := []string{"startpos", "7k1/9/9/9/9/9/9/9/K5R2 b - 1", "k8/9/4K4/9/9/9/9/9/9 b 2G 1", "K8/PPPPPPPPP/9/R8/9/9/9/9/8k b R2B4G 1"}
	rng, seen := rand.New(rand.NewPCG(1, 2)), map[game.Ending]bool{}
	for _, rule := range []position.DeclarationRule{position.Points27, position.Points24, position.TryRule} {
		s := serverOf(t, 200, fmt.Sprintf(`"max_moves": 40, "declaration": %q`, rule))
		referees := make([]game.Referee, len(s.boards))
		for i := range s.boards {
			s.boards[i].CopyFrom(parse(t, starts[i%len(starts)]))
			referees[i].Rules = game.Rules{MaxMoves: 40, Declaration: rule}
		}
		for going := s.all; len(going) > 0; {
			s.reply = nil
			require.NoError(t, s.outcomes(&call{boards: going}))
			var next []int32
			for row, b := range going {
				pos := &s.boards[b]
				want := referees[b].Outcome(pos)
				if !want.IsOver() && rule != position.TryRule && pos.CanDeclare(rule) {
					want = game.Outcome{Ending: game.Declaration, Winner: game.WonBy(pos.Turn())}
				}
				require.Equal(t, []byte{byte(want.Ending), byte(want.Winner), byte(pos.Turn())}, s.reply[3*row:][:3])
				if seen[want.Ending] = true; !want.IsOver() {
					pos.Do(randomMove(pos, rng))
					next = append(next, b)
				}
			}
			going = next
		}
	}
	for _, ending := range []game.Ending{game.Mate, game.Repetition, game.PerpetualCheck, game.Declaration, game.Try, game.MoveLimit} {
		assert.True(t, seen[ending], "no game ended by %v", ending)
	}
}

func TestABoardIsNotJudgedByAnothersHistory(t *testing.T) {
	const cycle = " 5i4h 5a6b 4h5i 6b5a"
	s := serverOf(t, 0, `"compact": false`)
	roundabout := parse(t, "moves 2h3h 8b7b 3h4h 7b6b 4h2h 6b8b 5i5h 5a5b 5h4h 5b6b 4h5i")
	fourth := parse(t, "moves"+cycle+cycle+cycle)
	require.Equal(t, roundabout.BoardKey(), fourth.BoardKeyAt(roundabout.Ply()))
	assert.False(t, s.judge(roundabout).IsOver())
	assert.Equal(t, game.Repetition, s.judge(fourth).Ending)
}

func TestEveryLabelIsPlayedOrBlamed(t *testing.T) {
	s := serverOf(t, 0, `"compact": false`)
	for _, row := range cases.Table("facts.tsv")[:10] {
		pos := parse(t, row.Get("sfen"))
		mask := make([]uint8, policy.NumLabels)
		require.NoError(t, policy.LegalMask(mask, pos))
		for label, legal := range mask {
			err := s.playLabel(pos, label)
			require.Equal(t, [2]any{legal == 1, int(legal)}, [2]any{err == nil, pos.Ply()}, "label %d", label)
			rewind(pos, 0)
		}
	}
}

func TestVisitGivesThePositionOfItsText(t *testing.T) {
	const start = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
	texts := []string{
		start + " moves", start + "1 moves", start + " moves 7g7f", start + " moves 7g7f 3c3d 8h2b",
		start + " moves 7g7f 3c3d 8h2b+", start + " moves 7g7f 3c3d 8h2b+ 3a2b", start + " moves 2g2f", start + " moves 7g7f 7g7f",
	}
	s := serverOf(t, 1, `"compact": false`)
	for _, before := range texts {
		for _, text := range texts {
			_ = s.visit(&call{data: []byte(before)})
			want, wantErr := position.Parse(text)
			err := s.visit(&call{data: []byte(text)})
			if require.Equal(t, wantErr == nil, err == nil, text); err == nil {
				assert.Equal(t, [2]any{want.SFEN(), want.Ply()}, [2]any{s.boards[0].SFEN(), s.boards[0].Ply()})
			}
		}
	}
}

func TestNoCallCanCrashTheServer(t *testing.T) {
	var in []byte
	add := func(op int, count, number int32, data string) {
		in = append(order.AppendUint32(in, uint32(9+len(data))), byte(op))
		in = append(order.AppendUint32(order.AppendUint32(in, uint32(count)), uint32(number)), data...)
	}
	calls := 1
	add(1, -1, 2, `{"planes": "dlshogi", "dtype": "uint8"}`)
	for op := range len(operations) + 1 {
		for _, count := range []int32{-1, 0, 1, 9} {
			for _, data := range []string{"", "{}", "[]", "\x00\x00\x00\x00", "\xff\xff\xff\xff\x07\x00\x00\x00"} {
				add(op, count, -1, data)
				calls++
			}
		}
	}
	var out bytes.Buffer
	require.NoError(t, Serve(t.Context(), bufio.NewReader(bytes.NewReader(in)), &out, new(shared.Memory)))
	for ; out.Len() > 0; calls-- {
		out.Next(int(order.Uint32(out.Next(4))))
	}
	assert.Zero(t, calls, "each call has one reply")
}
