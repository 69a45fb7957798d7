package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
	"github.com/idaten-go/shogi/usi"
)

// benchPositions are from the opening to the ending.
var benchPositions = []string{
	"startpos",
	"ln1g3nl/1r3kg2/p1ps1pspp/3pp1p2/1p7/2P2PPP1/PPSPPSNRP/2GK5/LN3G2L w Bb 26",
	"l3k4/4g1gbl/p1nprsn1p/2psp1pp1/Sp3p2P/P1PPP1PP1/1P1GSP3/1B1K1GR2/LN5NL w - 42",
	"+Bng2gsnl/1rs6/p1p3k1p/4ppppb/2PP5/1pR1P1PP1/P1N2PK1P/L2SG3L/5GSN1 b l2p 51",
	"lnsg3+Rl/3k4s/p1pppp1s1/9/2P4rp/P7P/1P+b1PPPp1/5KG2/L1G3SNL b BG2n4p 57",
	"+B4k1n1/2g3g2/lr2nsspl/2p1p1p1p/p4p1P1/2P1P1PSP/PP2SP2L/L1GKG2RN/7Nb w P2p 68",
	"ln2s1pS1/1r2gklG1/p1ppbbN+R1/1p2p1P2/9/P1P1Pp2P/LPNP2S2/1GK2G3/5s1NL b 4P 81",
	"+R7+R/3g5/k1pgs+P2p/1Pspps3/p7b/P1PP5/4PPNPP/3G2GS1/+p+p3K2L w B3N3L2P 88",
	"+S1G2+Rbnl/5Lg2/3p1n1p1/1pp2pP2/p5kPp/1PP3s2/3P1P2P/1BG1G4/L1SKPr2L b 2Ps2np 89",
	"+R6+P1/1+L1k1g3/p1Nppp2l/2p4s1/7pp/PRP2PS2/LG1PP3P/3K5/1NS1NG1NL b BGS4Pb 93",
}

// bench answers "bench [DEPTH]": it searches benchPositions, as a new game and with
// the present options. On one thread the nodes are the same on every machine.
func (e *engine) bench(ctx context.Context, _ *position.Position, args []string, out io.Writer) (err error) {
	depth := 13
	if len(args) > 0 {
		if depth, err = strconv.Atoi(args[0]); err != nil || depth < 1 || len(args) > 1 {
			return fmt.Errorf("want a depth of 1 or more, and not %q", args)
		}
	}
	e.team.forget()
	nodes, start := uint64(0), time.Now()
	for _, text := range benchPositions {
		pos, err := position.Parse(text)
		if err != nil {
			return err
		}
		moves := slices.Collect(movegen.Moves(pos, movegen.LegalAll))
		e.team.think(ctx, pos, &usi.Request{Limits: usi.Limits{Depth: depth}, Moves: moves, MultiPV: 1})
		nodes += e.team.nodes()
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	elapsed := max(time.Since(start), time.Millisecond)
	_, err = fmt.Fprintf(out, "%d nodes %d ms %.0f nps\n", nodes, elapsed.Milliseconds(), float64(nodes)/elapsed.Seconds())
	return err
}
