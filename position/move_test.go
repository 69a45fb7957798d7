package position

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
)

func fromText(t require.TestingT, text string) *Position {
	pos, err := Parse(text)
	require.NoError(t, err, text)
	return pos
}

func moveOf(t require.TestingT, text string) shogi.Move {
	m, err := shogi.ParseMove(text)
	require.NoError(t, err)
	return m
}

// state is everything but the history.
type state struct {
	board       board.Board
	key         uint64
	ply, number int
}

func stateOf(p *Position) state { return state{p.board, p.key, p.Ply(), p.MoveNumber()} }

// playRandomly checks each move of one random game, and then takes it all back.
func playRandomly(t require.TestingT, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, 0))
	pos := Start()
	if rng.IntN(4) != 0 {
		pos = fromText(t, oracle.Random(rng).SFEN())
	}
	slow := oracle.Parse(pos.SFEN())
	var before []state
	var changes []Change
	for range 60 {
		moves := slow.Moves("legal-all", shogi.NoSquare)
		if !pos.InCheck() {
			moves = append(moves, shogi.NullMove)
		}
		if len(moves) == 0 {
			break
		}
		m := moves[rng.IntN(len(moves))]
		before = append(before, stateOf(pos))
		key, wide, captured, ahead := pos.KeyAfter(m), pos.Move32(m), shogi.NoPiece, board.Board{}
		us, boardKey := pos.Turn(), pos.BoardKey()^whiteKey
		change := Change{Move: m, Hand: pos.Hand(us)}
		hand := change.Hand
		if m != shogi.NullMove {
			captured, boardKey, hand = pos.Piece(m.To()), pos.BoardKeyAfter(m), pos.HandAfter(m)
			pos.board.After(m, &ahead)
			change.Captured, change.Landed = captured, slow.After(m).Squares[m.To()]
			if !m.IsDrop() {
				change.Lifted = slow.Squares[m.From()]
			}
		}
		changes = append(changes, change)

		pos.Do(m)
		slow = slow.After(m)
		fresh := fromText(t, pos.SFEN())
		require.Equal(t, slow, oracle.Parse(pos.SFEN()))
		require.Equal(t, pos.SFEN(), fresh.SFEN())
		require.True(t, fresh.board == pos.board, "sets after %v in %v", m, pos)
		require.True(t, m == shogi.NullMove || ahead == pos.board)
		require.Equal(t, []uint64{key, key, fresh.BoardKey()}, []uint64{pos.Key(), fresh.Key(), pos.BoardKey()})
		require.Equal(t, wide, pos.LastMove())
		require.Equal(t, captured, pos.Captured())
		require.Equal(t, boardKey, fresh.BoardKey())
		require.Equal(t, hand, slow.Hands[us])
	}
	for ply, want := range changes {
		require.Equal(t, want, pos.ChangeAt(ply))
	}
	for _, want := range slices.Backward(before) {
		pos.Undo()
		require.True(t, want == stateOf(pos), pos)
	}
}

func TestDoAndUndoFollowTheOracle(t *testing.T) {
	games := uint64(150)
	if testing.Short() {
		games = 4
	}
	for seed := range games {
		playRandomly(t, seed)
	}
}

// FuzzDoAndUndo lets rapid choose any 16 bits as the next move.
func FuzzDoAndUndo(f *testing.F) {
	f.Add(slices.Repeat([]byte("idaten"), 400))
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) {
		pos := Start()
		for _, bits := range rapid.SliceOfN(rapid.Uint16(), 0, 100).Draw(t, "moves") {
			makes(pos, shogi.Move(bits))
		}
		for pos.Ply() > 0 {
			pos.Undo()
		}
		require.True(t, stateOf(Start()) == stateOf(pos))
	}))
}

// makes reports whether Do took m.
func makes(pos *Position, m shogi.Move) (made bool) {
	defer func() { made = recover() == nil }()
	pos.Do(m)
	return
}

func TestDoTakesOnlyMovesThatKeepTheBoardConsistent(t *testing.T) {
	pos := fromText(t, "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1")
	want, stride := stateOf(pos), 1
	if testing.Short() {
		stride = 37
	}
	for bits := 0; bits < 1<<16; bits += stride {
		m := shogi.Move(bits)
		consistent := m == shogi.NullMove
		if mover, victim := pos.Piece(m.From()), pos.Piece(m.To()); m.IsValid() && m.IsDrop() {
			held := pos.Hand(shogi.White).Held(m.DropType())
			consistent = held > 0 && victim == shogi.NoPiece
		} else if m.IsValid() {
			consistent = mover.Color() == shogi.White && victim.Color() == shogi.Black &&
				victim.Type() != shogi.King && (!m.IsPromotion() || mover.Type().CanPromote())
		}
		if makes(pos, m) != consistent {
			require.Failf(t, "wrong verdict", "Do(%#x) should take it: %v", bits, consistent)
		}
		if consistent {
			pos.Undo()
		}
		require.True(t, want == stateOf(pos))
	}
}

func TestPanics(t *testing.T) {
	require.PanicsWithValue(t, "position: Undo with nothing to undo", Start().Undo)
	require.PanicsWithValue(t, "position: Do(5e5d): the mover has no piece on the origin", func() { Start().Do(moveOf(t, "5e5d")) })
	checked := fromText(t, "4k4/9/9/9/4R4/9/9/9/4K4 w - 1")
	require.PanicsWithValue(t, "position: null move in check", func() { checked.Do(shogi.NullMove) })
	require.Zero(t, checked.Ply())
}

func TestCloneIsIndependent(t *testing.T) {
	pos := fromText(t, "startpos moves 7g7f 3c3d")
	clone := pos.Clone()
	clone.Undo()
	clone.Do(moveOf(t, "8c8d"))
	require.Equal(t, []shogi.Move{moveOf(t, "7g7f"), moveOf(t, "3c3d")}, pos.History())
	pos.Undo()
	pos.Undo()
	require.True(t, stateOf(Start()) == stateOf(pos))
	require.True(t, stateOf(fromText(t, "startpos moves 7g7f 8c8d")) == stateOf(clone))
}

func TestKeysNeverChange(t *testing.T) {
	require.Equal(t, uint64(0), new(Position).Key())
	require.Equal(t, uint64(0x6e2530b781af386), Start().Key())
	matsuri := fromText(t, "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1")
	require.Equal(t, uint64(0xc577a54283399402), matsuri.Key())
	require.Equal(t, uint64(0xb0dbc134b5dfe102), matsuri.BoardKey())
}

func TestMakingAllocatesNothing(t *testing.T) {
	pos, other := fromText(t, "startpos moves 7g7f 3c3d"), fromText(t, "startpos moves 2g2f 8c8d")
	capture, setup := moveOf(t, "8h2b+"), pos.Setup()
	require.Zero(t, testing.AllocsPerRun(10, func() {
		pos.Do(capture)
		pos.Undo()
		other.CopyFrom(pos)
		if other.Reset(&setup) != nil || other.Play(capture) != nil {
			t.Fail()
		}
	}))
}
