package position

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
)

// eachPlacement calls f on n seeded random placements, or a few under -short.
func eachPlacement(t *testing.T, n int, f func(*Position, oracle.Position)) {
	if testing.Short() {
		n = n/50 + 1
	}
	rng := rand.New(rand.NewPCG(uint64(n), 1))
	for range n {
		slow := oracle.Random(rng)
		f(fromText(t, slow.SFEN()), slow)
	}
}

func squaresOf(b bitboard.Bitboard) []shogi.Square { return slices.Collect(b.Squares()) }

func TestLegalityOfEveryMoveValue(t *testing.T) {
	eachPlacement(t, 400, func(pos *Position, slow oracle.Position) {
		var legal, pseudo []shogi.Move
		info := pos.CheckInfo()
		for bits := range 1 << 16 {
			m := shogi.Move(bits)
			if pos.IsLegal(m) {
				legal = append(legal, m)
			}
			if pos.IsPseudoLegal(m) {
				pseudo = append(pseudo, m)
			}
			// Unspecified for what is no candidate, but they must not panic.
			_, _, _ = info.Legal(m), info.GivesCheck(m), pos.KeyAfter(m)
		}
		require.Equal(t, slow.Moves("legal-all", shogi.NoSquare), legal, pos)
		require.Equal(t, slow.Moves("non-evasions-all", shogi.NoSquare), pseudo, pos)
	})
}

func TestCheckInfoMatchesTheOracle(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		eachPlacement(t, 1000, func(pos *Position, slow oracle.Position) { requireCheckInfo(t, pos, slow) })
		for _, sfen := range cases.Sample(append(cases.Lines("game.sfen"), cases.Lines("stress.sfen")...), 200) {
			requireCheckInfo(t, fromText(t, sfen), oracle.Parse(sfen))
		}
	})
}

func requireCheckInfo(t *testing.T, pos *Position, slow oracle.Position) {
	info, us := pos.CheckInfo(), pos.Turn()
	for _, m := range slow.Candidates() {
		check, legal := slow.GivesCheck(m), !slow.After(m).InCheck(us)
		if info.GivesCheck(m) != check || pos.GivesCheck(m) != check || info.Legal(m) != legal {
			require.Failf(t, "wrong answer", "%v in %v: check %v, legal %v", m, pos, check, legal)
		}
		// After a move, InCheck looks only at what the move can have done. After an
		// illegal one, such as a king's step next to the other, it is unspecified.
		if pos.Do(m); legal && pos.InCheck() != check {
			require.Failf(t, "wrong answer", "in %v, InCheck is not %v", pos, check)
		}
		pos.Undo()
	}
	if !info.InCheck() {
		pos.Do(shogi.NullMove)
		require.False(t, pos.InCheck(), pos)
		pos.Undo()
	}
	reused := fromText(t, "4k4/9/4N4/9/b3L4/9/2P6/3K4r/9 b - 1").CheckInfo() // with a check, a pin and a discoverer
	reused.Reset(pos)
	require.True(t, info == reused, pos)
	require.Same(t, pos, info.Position())
	require.Equal(t, slow.InCheck(us), info.InCheck(), pos)
	require.Equal(t, slow.InCheck(us), pos.InCheck(), pos)
	require.Equal(t, slow.Pinned(us), squaresOf(info.Pinned()), pos)
	require.Equal(t, pos.Blockers(us^1).And(pos.Side(us)), info.Discoverers(), pos)
	for kind := shogi.Pawn; kind <= shogi.Dragon; kind++ {
		want := bitboard.Attacks(shogi.NewPiece(us^1, kind), pos.King(us^1), pos.Occupied())
		if kind == shogi.King {
			want = bitboard.Bitboard{}
		}
		require.Equal(t, want, info.CheckSquares(kind))
	}
	require.Equal(t, info.CheckSquares(shogi.Gold), info.CheckSquares(shogi.GoldLike))
	require.Zero(t, info.CheckSquares(shogi.GoldLike+1))
}

func TestQueriesMatchTheOracle(t *testing.T) {
	eachPlacement(t, 300, func(pos *Position, slow oracle.Position) {
		require.Equal(t, slow.Checkers(), squaresOf(pos.Checkers()))
		var occupied bitboard.Bitboard
		var pieces [2][16]bitboard.Bitboard
		for sq := range shogi.Square(shogi.NumSquares) {
			piece := slow.Squares[sq]
			require.Equal(t, piece, pos.Piece(sq))
			want := append(slow.Attackers(sq, shogi.Black), slow.Attackers(sq, shogi.White)...)
			slices.Sort(want)
			require.Equal(t, want, squaresOf(pos.Attackers(sq, pos.Occupied())), "%v in %v", sq, pos)
			if piece == shogi.NoPiece {
				continue
			}
			occupied.Set(sq)
			pieces[piece.Color()][piece.Type()].Set(sq)
			if kind := piece.Type(); kind == shogi.Gold || shogi.ProPawn <= kind && kind <= shogi.ProSilver {
				pieces[piece.Color()][shogi.GoldLike].Set(sq)
			}
		}
		require.Equal(t, occupied, pos.Occupied())
		for c := range shogi.Color(2) {
			require.Equal(t, slow.King(c), pos.King(c))
			require.Equal(t, slow.Blockers(c), squaresOf(pos.Blockers(c)), pos)
			require.Equal(t, slow.Pinned(c), squaresOf(pos.Pinned(c)), pos)
			for kind := range shogi.GoldLike + 1 {
				require.Equal(t, pieces[c][kind], pos.Pieces(c, kind))
			}
		}
	})
}

func TestAttackersSeeThroughTheGivenOccupancy(t *testing.T) { backendtest.Each(t, seeThrough) }

func seeThrough(t *testing.T) {
	pos, sq := fromText(t, "4k4/9/4p4/9/9/4P4/9/4L4/K3R4 b - 1"), shogi.NewSquare(4, 4)
	require.Len(t, squaresOf(pos.Attackers(sq, pos.Occupied())), 1)
	require.Len(t, squaresOf(pos.Attackers(sq, bitboard.Bitboard{})), 3)
	require.True(t, pos.Attackers(shogi.NoSquare, pos.Occupied()).IsEmpty())
}

func TestPlayNamesTheRule(t *testing.T) {
	pos := fromText(t, "8k/1P7/7+R1/9/r8/9/2P6/G8/K2G5 b P 1")
	for text, reason := range map[string]string{
		"resign": "not a move", "G*5e": "not in hand", "P*9e": "occupied", "P*5a": "never move", "8b8a": "never move",
		"P*7e": "two pawns", "P*1b": "pawn-drop mate", "5e5d": "no piece", "9e9f": "no piece", "9i9h": "own piece",
		"2c1a": "king cannot be captured", "6i6h+": "cannot promote", "7g7e": "cannot get there",
		"7g7f+": "outside the promotion zone", "9h8h": "king in check",
	} {
		var illegal *IllegalMoveError
		require.ErrorAs(t, pos.Play(moveOf(t, text)), &illegal, text)
		require.Contains(t, illegal.Reason, reason, text)
		require.Zero(t, pos.Ply())
	}
	require.NoError(t, pos.Play(moveOf(t, "9h9g")))
	require.Equal(t, 1, pos.Ply())
}
