package selfcheck

import (
	"math/rand/v2"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// edgeCases are positions that chance seldom reaches.
var edgeCases = []string{
	corpus.Start,
	corpus.Matsuri,
	corpus.MaxMoves,
	"9/9/9/9/9/9/9/9/9 b - 1",                               // nothing
	"9/9/9/9/9/9/9/9/9 b 2R2B4G4S4N4L18P 1",                 // every drop
	"8k/9/7+R1/9/9/9/9/9/9 b P 1",                           // a pawn drop would mate
	"7lk/9/8S/9/9/9/9/7L1/8K b P 1",                         // the same, with a lance that cannot reach it
	"6R1k/9/8G/9/9/9/9/9/9 w p 1",                           // in check with a pawn to put between
	"6Rgk/9/7G1/9/9/9/9/9/9 b P 1",                          // the pawn's only taker is pinned
	"BRBRSSSGG/nPPPPPPPP/n8/n8/n8/ll7/kl7/9/K8 b 10P2gsl 1", // no move and no check
	"8k/4r4/6b2/7G1/4K4/9/9/9/9 b - 1",                      // double check
	"k3l4/1b5b1/2G1P1S2/9/r1N1K1L1r/9/9/9/9 b P 1",          // five pins
	"4k4/9/2N1S1G2/9/B3L3B/9/9/9/4K4 b - 1",                 // three pieces that can uncover a check
}

const (
	games, gamePlies = 6, 150
	placements       = 600
)

// positions returns the corpus as text that position.Parse reads. It is the
// same on every machine, whatever the order of moves.
func positions() ([]string, error) {
	texts := corpus.Game()
	for _, text := range edgeCases {
		pos, err := position.Parse(text)
		if err != nil {
			return nil, err
		}
		texts = append(texts, text, pos.FlipSide().SFEN(), pos.MirrorFile().SFEN(), pos.FlipSide().MirrorFile().SFEN())
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range games {
		texts = append(texts, randomGame(rng)...)
	}
	for range placements {
		texts = append(texts, randomPlacement(rng).SFEN())
	}
	return texts, nil
}

// randomGame gives each position with its last move, which Recaptures needs.
func randomGame(rng *rand.Rand) (texts []string) {
	pos := position.Start()
	for range gamePlies {
		moves := slices.Sorted(movegen.Moves(pos, movegen.LegalAll))
		if len(moves) == 0 {
			break
		}
		m := moves[rng.IntN(len(moves))]
		texts = append(texts, pos.SFEN()+" moves "+m.String())
		pos.Do(m)
	}
	return texts
}

// randomPlacement tries to add pieces one by one, and keeps each that leaves
// the position valid. A king is missing now and then.
func randomPlacement(rng *rand.Rand) *position.Position {
	var pos position.Position
	setup := position.Setup{Turn: shogi.Color(rng.IntN(2)), MoveNumber: 1}
	for i := range 3 + rng.IntN(60) {
		trial, c, sq := setup, shogi.Color(i%2), rng.IntN(shogi.NumSquares)
		t := shogi.Pawn + shogi.PieceType(rng.IntN(int(shogi.Dragon)))
		if i < 2 && rng.IntN(16) > 0 {
			t = shogi.King
		}
		if hand, err := trial.Hands[c].Add(t, 1); err == nil && rng.IntN(3) == 0 {
			trial.Hands[c] = hand
		} else if trial.Squares[sq] == shogi.NoPiece {
			trial.Squares[sq] = shogi.NewPiece(c, t)
		}
		if pos.Reset(&trial) == nil {
			setup = trial
		}
	}
	return &pos
}
