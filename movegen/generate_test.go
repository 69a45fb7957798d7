package movegen_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// requireMoves spares the hot loops testify's reflection.
func requireMoves(t *testing.T, want, got []shogi.Move, pos *position.Position, mode movegen.Mode) {
	if !slices.Equal(want, got) {
		t.Helper()
		require.Equal(t, want, got, "%v in %v", mode, pos)
	}
}

// requireSameOutputs checks every other form of output against a list.
func requireSameOutputs(t *testing.T, want []shogi.Move, pos *position.Position, mode movegen.Mode) {
	t.Helper()
	var wide movegen.List32
	movegen.Generate32(pos, mode, &wide)
	hasPiece := func(m shogi.Move, m32 shogi.Move32) bool { return pos.Move32(m) == m32 }
	if !slices.EqualFunc(want, wide.Moves(), hasPiece) || movegen.Count(pos, mode) != len(want) {
		require.Failf(t, "outputs differ", "%v in %v: list %v, wide %x, count %d", mode, pos, want, wide.Moves(), movegen.Count(pos, mode))
	}
	var with movegen.List
	var wideWith movegen.List32
	info := pos.CheckInfo()
	movegen.GenerateWith(&info, mode, &with)
	movegen.Generate32With(&info, mode, &wideWith)
	requireMoves(t, want, with.Moves(), pos, mode)
	require.True(t, slices.Equal(wide.Moves(), wideWith.Moves()))
	requireMoves(t, want, slices.Collect(movegen.Moves(pos, mode)), pos, mode)
	require.True(t, slices.Equal(wide.Moves(), slices.Collect(movegen.Moves32(pos, mode))))
}

func TestModesMatchTheOracle(t *testing.T) {
	positions := randomPositions(t, 1, 600)
	want := make([][][]shogi.Move, len(positions))
	for i, pos := range positions {
		slow := oracle.Parse(pos.SFEN())
		for _, mode := range movegen.Modes() {
			to := shogi.NoSquare
			if mode&^1 == movegen.Recaptures && pos.Ply() > 0 {
				to = pos.LastMove().To()
			}
			want[i] = append(want[i], slow.Moves(mode.String(), to))
		}
	}
	backendtest.Each(t, func(t *testing.T) {
		for i, pos := range positions {
			for _, mode := range movegen.Modes() {
				got := generate(pos, mode)
				requireMoves(t, want[i][mode], sorted(got), pos, mode)
				requireSameOutputs(t, got, pos, mode)
			}
		}
	})
}

func TestNarrowingMatchesTheOracle(t *testing.T) {
	for _, pos := range randomPositions(t, 2, 40) {
		slow := oracle.Parse(pos.SFEN())
		var want [][shogi.NumSquares][]shogi.Move
		for _, mode := range movegen.Modes() {
			var bySquare [shogi.NumSquares][]shogi.Move
			for _, m := range slow.Moves(mode.String(), shogi.NoSquare) {
				bySquare[m.To()] = append(bySquare[m.To()], m)
			}
			for sq := range shogi.Square(shogi.NumSquares) {
				if mode&^1 == movegen.Recaptures {
					bySquare[sq] = slow.Moves(mode.String(), sq)
				}
			}
			want = append(want, bySquare)
		}
		backendtest.Each(t, func(t *testing.T) {
			for _, mode := range movegen.Modes() {
				for sq := range shogi.Square(shogi.NumSquares) {
					got := generate(pos, mode.To(sq))
					requireMoves(t, want[mode][sq], sorted(got), pos, mode.To(sq))
					requireSameOutputs(t, got, pos, mode.To(sq))
				}
			}
		})
	}
}

// inGo is the moves in the order of the pure-Go generator.
func inGo(t testing.TB, pos *position.Position, mode movegen.Mode) []shogi.Move {
	current := bitboard.CurrentBackend()
	require.NoError(t, bitboard.SetBackend(bitboard.Generic))
	moves := generate(pos, mode)
	require.NoError(t, bitboard.SetBackend(current))
	return moves
}

func TestOrderIsTheSameOnEveryBackEnd(t *testing.T) {
	positions := randomPositions(t, 3, 3000)
	backendtest.Each(t, func(t *testing.T) {
		for _, pos := range positions {
			for _, mode := range movegen.Modes() {
				requireMoves(t, inGo(t, pos, mode), generate(pos, mode), pos, mode)
			}
		}
	})
}

func TestEmptyBoardTakesEveryDrop(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		for _, text := range []string{"9/9/9/9/9/9/9/9/9 b RBGSNLP 1", "9/9/9/9/9/9/9/9/9 w rbgsnlp 1"} {
			pos := parse(t, text)
			got := generate(pos, movegen.LegalAll)
			require.Len(t, got, 4*81+2*72+63)
			requireMoves(t, oracle.Parse(text).Candidates(), sorted(got), pos, movegen.LegalAll)
			requireSameOutputs(t, got, pos, movegen.LegalAll)
		}
	})
}

func TestMateInOneMatchesTheOracle(t *testing.T) {
	positions := randomPositions(t, 4, 1000)
	mates := make([][]shogi.Move, len(positions))
	for i, pos := range positions {
		mates[i] = oracle.Parse(pos.SFEN()).MatesInOne()
	}
	backendtest.Each(t, func(t *testing.T) {
		for i, pos := range positions {
			m, found := movegen.MateInOne(pos)
			require.Equal(t, len(mates[i]) > 0, found, pos)
			require.Equal(t, found, slices.Contains(mates[i], m), pos)
			require.Equal(t, movegen.Count(pos, movegen.LegalAll) == 0, movegen.IsMated(pos), pos)
		}
	})
}

func TestNothingAllocates(t *testing.T) {
	pos := parse(t, cases.Lines("game.sfen")[0])
	pos.Do(generate(pos, movegen.LegalAll)[0])
	pos.Undo()
	modes, sink := movegen.Modes(), &collector[shogi.Move]{stopAt: -1, moves: make([]shogi.Move, 0, 600)}
	wideSink := &collector[shogi.Move32]{stopAt: -1, moves: make([]shogi.Move32, 0, 600)}
	backendtest.Each(t, func(t *testing.T) {
		require.Zero(t, testing.AllocsPerRun(10, func() {
			var list movegen.List
			var wide movegen.List32
			for _, mode := range modes {
				movegen.Generate(pos, mode, &list)
				movegen.Generate32(pos, mode, &wide)
				sink.moves, wideSink.moves = sink.moves[:0], wideSink.moves[:0]
				movegen.Stream(pos, mode, sink)
				movegen.Stream32(pos, mode, wideSink)
			}
			info := pos.CheckInfo()
			for m := range movegen.Moves(pos, movegen.NonEvasionsAll) {
				if info.Legal(m) && info.GivesCheck(m) {
					pos.Do(m)
					movegen.Count(pos, movegen.LegalAll)
					pos.Undo()
				}
			}
			for m := range movegen.Moves32(pos, movegen.Legal) {
				pos.GivesCheck(m.Move())
			}
			list.Filter(info.Legal)
			movegen.MateInOne(pos)
			movegen.IsMated(pos)
		}))
	})
}

func TestConcurrentReaders(t *testing.T) {
	pos := parse(t, cases.Lines("games.usi")[1])
	pos.Undo()
	read := func() []any {
		info := pos.CheckInfo()
		mate, _ := movegen.MateInOne(pos)
		return []any{generate(pos, movegen.LegalAll), mate, info.Pinned(), pos.Repetition(), pos.SFEN(), pos.Clone().Key()}
	}
	backendtest.Each(t, func(t *testing.T) {
		want := read()
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				for range 20 {
					assert.Equal(t, want, read())
				}
			})
		}
		readers.Wait()
	})
}

func TestSwitchingBackEndsUnderAReader(t *testing.T) {
	pos, original := parse(t, cases.Lines("game.sfen")[500]), bitboard.CurrentBackend()
	want := generate(pos, movegen.LegalAll)
	var switcher sync.WaitGroup
	switcher.Go(func() {
		for _, b := range append(slices.Repeat(bitboard.Backends(), scaled(2000)), original) {
			assert.NoError(t, bitboard.SetBackend(b))
		}
	})
	defer switcher.Wait()
	for range scaled(2000) {
		requireMoves(t, want, slices.Collect(movegen.Moves(pos, movegen.LegalAll)), pos, movegen.LegalAll)
	}
}

// FuzzParsedPositions sends whatever the parser accepts through every kernel.
func FuzzParsedPositions(f *testing.F) {
	for _, row := range cases.Table("inputs.tsv") {
		f.Add(row.Get("input"))
	}
	for _, line := range cases.Sample(cases.Lines("stress.sfen"), 30) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pos, err := position.Parse(text)
		if err != nil {
			return
		}
		want := oracle.Parse(pos.SFEN()).Moves("legal-all", shogi.NoSquare)
		backendtest.Each(t, func(t *testing.T) {
			requireMoves(t, want, sorted(generate(pos, movegen.LegalAll)), pos, movegen.LegalAll)
		})
	})
}
