package selfcheck

import (
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// digest sums up a sequence of numbers. Each step is one-to-one, so a single
// wrong number always shows.
type digest uint64

func (d *digest) add(n uint64) {
	const odd = 0x9e3779b97f4a7c15
	x := (uint64(*d) ^ n + 1) * odd
	*d = digest(x ^ x>>32)
}

func addMoves[M movegen.AnyMove](d *digest, moves []M) {
	d.add(uint64(len(moves)))
	for _, m := range moves {
		d.add(uint64(m))
	}
}

// probe asks the current back end one kind of question.
type probe struct {
	name string
	ask  func(pos *position.Position, d *digest)
	// comparedOnly keeps the answers out of the fingerprint, which stands for a
	// version of the move order and so must not change when a probe is added.
	comparedOnly bool
}

func allProbes() []probe {
	var probes []probe
	for _, mode := range movegen.Modes() {
		probes = append(probes, modeProbe(mode))
	}
	return append(probes,
		probe{name: "keys", ask: askKeys}, probe{name: "bitboard routines", ask: askBitboards},
		probe{"attackers", askAttackers, true}, probe{"checks and pins", askChecks, true},
		probe{"the static exchange", askExchanges, true}, probe{"the mate in one", askMate, true},
		probe{"the queue", askQueue, true},
		evaluationProbe(plainNetwork()), evaluationProbe(pairwiseNetwork()))
}

// modeProbe covers a mode, whole and narrowed to a square, through every way in
// which a kernel is called.
func modeProbe(whole movegen.Mode) probe {
	var list movegen.List
	var list32 movegen.List32
	return probe{name: "mode " + whole.String(), ask: func(pos *position.Position, d *digest) {
		for _, mode := range []movegen.Mode{whole, whole.To(shogi.Square(pos.Key() % shogi.NumSquares))} {
			movegen.Generate(pos, mode, &list)
			addMoves(d, list.Moves())
			movegen.Generate32(pos, mode, &list32)
			addMoves(d, list32.Moves())
			d.add(uint64(movegen.Count(pos, mode)))
			for m := range movegen.Moves(pos, mode) {
				d.add(uint64(m))
			}
		}
	}}
}

func askKeys(pos *position.Position, d *digest) {
	d.add(pos.Key())
	d.add(pos.BoardKey())
	for m := range movegen.Moves(pos, movegen.LegalAll) {
		d.add(pos.KeyAfter(m))
	}
}

// askQueue takes the best few of the legal moves, by scores that mean nothing.
func askQueue(pos *position.Position, d *digest) {
	var queue movegen.Queue
	for m := range movegen.Moves32(pos, movegen.Legal) {
		queue.Push(m, int(int16(pos.Key()*uint64(m)>>32)))
	}
	for range 8 {
		m, _ := queue.Pop()
		d.add(uint64(m))
	}
}

// askBitboards runs each routine over slices, from every occupied square.
func askBitboards(pos *position.Position, d *digest) {
	squares := slices.Collect(pos.Occupied().Squares())
	occupied := slices.Repeat([]bitboard.Bitboard{pos.Occupied()}, len(squares))
	rooks, sets := make([]bitboard.Bitboard, len(squares)), make([]bitboard.Bitboard, len(squares))
	bitboard.RookAttacksEach(rooks, squares, occupied)
	for _, fill := range []func(){
		func() { bitboard.LanceAttacksEach(sets, pos.Turn(), squares, occupied) },
		func() { bitboard.BishopAttacksEach(sets, squares, occupied) },
		func() { bitboard.OrEach(sets, sets, rooks) },
		func() { bitboard.AndNotEach(sets, rooks, occupied) },
		func() { bitboard.AndEach(sets, rooks, occupied) },
		func() { bitboard.PopLowestEach(squares, sets) },
	} {
		fill()
		for i, set := range sets {
			d.addSet(set)
			d.add(uint64(squares[i]))
		}
	}
}
