// Package corpus holds the fixed positions that the benchmarks and the
// self-check run on.
//
// game.sfen has 1,000 positions taken from the 300 games of
// internal/testkit/cases/testdata/games.usi, which are self-play by an engine at low
// depth. Results over it are stored in reports, so it must never change.
package corpus

import (
	_ "embed"
	"strings"
)

// OrderVersion numbers the order in which moves are generated. A fingerprint
// covers that order, so two can be compared only under the same number. Raise
// it whenever the order changes.
const OrderVersion = 1

// The well-known positions of the perft workloads, in SFEN.
const (
	// Start is the start position.
	Start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
	// Matsuri is the middle game on which engines compare their generators.
	Matsuri = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
	// MaxMoves has 593 legal moves, the most that a position can have.
	MaxMoves = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1"
)

//go:embed game.sfen
var game string

// Game returns the positions of game.sfen, in SFEN, in a new slice.
func Game() []string { return strings.Split(strings.TrimSuffix(game, "\n"), "\n") }
