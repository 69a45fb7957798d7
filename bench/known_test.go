package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/check/corpus"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/internal/testkit/oracle"
)

// derived collects digests by workload.
type derived map[string]digest

func (d derived) add(name string, v uint64) { d.merge(name, digest{1, v * v}) }

func (d derived) merge(name string, more digest) {
	d[name] = digest{d[name].count + more.count, d[name].squares + more.squares}
}

func TestKnownDigests(t *testing.T) {
	if testing.Short() {
		t.Skip("the slow rules take long under emulation")
	}
	d := derived{}
	derivePerft(t, d)
	modes, facts := cases.Table("modes.tsv"), cases.Table("facts.tsv")
	var positions []oracle.Position
	var captures uint64
	wandered := newGames(corpus.Game())().wandered()
	for i, sfen := range corpus.Game() {
		require.Equal(t, sfen, modes[i].Get("sfen"))
		require.Equal(t, sfen, facts[i].Get("sfen"))
		p := oracle.Parse(sfen)
		positions = append(positions, p)
		deriveModes(t, d, p, modes[i])
		deriveMoves(d, p, facts[i])
		derivePlanes(d, p)
		deriveSearch(d, i, p, facts[i], &captures)
		deriveRepetitions(d, i, p, wandered[i].History())
	}
	deriveWalks(d)
	deriveBitboards(d, positions)
	for _, name := range Workloads() {
		assert.Equal(t, d[name], known[name], "%q: {%d, %d},", name, d[name].count, d[name].squares)
	}
	assert.Len(t, known, len(Workloads()))
}

func derivePerft(t *testing.T, d derived) {
	counts := map[string]uint64{}
	key := func(sfen string, depth int) string { return fmt.Sprint(sfen, " at ", depth) }
	for _, row := range cases.Table("published.tsv") {
		counts[key(row.Get("sfen"), row.Int("depth"))] = row.Uint64("nodes")
	}
	for _, row := range cases.Table("perft.tsv") {
		counts[key(row.Get("sfen"), 2)] = row.Uint64("depth2")
		counts[key(row.Get("sfen"), 3)] = row.Uint64("depth3")
	}
	for _, tree := range trees() {
		var nodes, shallowNodes uint64
		for _, sfen := range tree.sfens {
			deep, shallow := counts[key(sfen, tree.depth)], counts[key(sfen, tree.depth-1)]
			for _, group := range comparedGroups {
				d.add(group+"/"+tree.name, deep)
			}
			d.add("play/"+tree.name, shallow)
			nodes, shallowNodes = nodes+deep, shallowNodes+shallow
		}
		assert.Equal(t, nodes, tree.nodes, tree.name)
		assert.Equal(t, shallowNodes, tree.shallowNodes, tree.name)
	}
}

func deriveModes(t *testing.T, d derived, p oracle.Position, row cases.Row) {
	for _, form := range []string{"", "-all"} {
		fromTable := func(mode, column string) {
			var cell digest
			_, err := fmt.Sscanf(row.Get(column+form), "%d:%d", &cell.count, &cell.squares)
			require.NoError(t, err)
			d.merge("generate/"+mode+form, cell)
		}
		fromRules := func(mode string, target shogi.Square) {
			for _, m := range p.Moves(mode+form, target) {
				d.add("generate/"+mode+form, uint64(m))
			}
		}
		fromTable("legal", "legal")
		if p.InCheck(p.Turn) {
			fromTable("evasions", "evasions")
			fromTable("legal-evasions", "legal")
			continue
		}
		for mode := range strings.FieldsSeq("non-evasions captures quiets capture-plus-pro quiets-pro-minus checks quiet-checks") {
			fromTable(mode, mode)
		}
		fromRules("legal-checks", shogi.NoSquare)
		fromRules("recaptures", shogi.NewSquare(4, 4))
	}
}

func deriveMoves(d derived, p oracle.Position, facts cases.Row) {
	moves := p.Moves("legal-all", shogi.NoSquare)
	d.add("generate/legal-all/count", uint64(len(moves)))
	d.merge("policy/labels", digest{uint64(len(moves)), facts.Uint64("label_squares")})
	for _, m := range moves {
		after := p.After(m)
		d.add("generate/legal-all/move32", uint64(m)|uint64(after.Squares[m.To()])<<16)
		if p.GivesCheck(m) {
			d.add("position/gives-check", uint64(m))
			d.add("position/gives-check-with-info", uint64(m))
		}
		for _, q := range []oracle.Position{after, p} {
			d.add("position/do-undo", effect(q.Squares[m.To()], len(occupied(q)), q.Hands[p.Turn]))
		}
	}
}

// deriveSearch takes the i-th position, and counts its captures on from *captures.
func deriveSearch(d derived, i int, p oracle.Position, facts cases.Row, captures *uint64) {
	if facts.List("mates_in_one") != nil {
		d.add("position/mate-in-one", uint64(i+1))
	}
	if p.InCheck(p.Turn) {
		d.add("position/in-check", uint64(i+1))
	}
	for _, m := range p.Moves("captures-all", shogi.NoSquare) {
		if p.After(m).InCheck(p.Turn) {
			continue
		}
		if *captures++; slowExchange(p, m) >= 0 {
			d.add("position/exchange", *captures)
		}
	}

	isTheirs := func(sq shogi.Square) bool { return p.Squares[sq].Color() != p.Turn }
	sets := [][]shogi.Square{p.Pinned(p.Turn), slices.DeleteFunc(p.Blockers(p.Turn^1), isTheirs)}
	for t := shogi.Pawn; t <= shogi.Dragon; t++ {
		var checkSquares []shogi.Square
		for sq := range shogi.Square(shogi.NumSquares) {
			q := p
			q.Squares[sq] = shogi.NewPiece(p.Turn, t)
			if t != shogi.King && q.Attacks(sq, p.King(p.Turn^1)) {
				checkSquares = append(checkSquares, sq)
			}
		}
		sets = append(sets, checkSquares)
	}
	for k, set := range sets {
		for _, sq := range set {
			d.add("position/check-info", uint64((i*len(sets)+k)*shogi.NumSquares+int(sq)))
		}
	}
}

func deriveRepetitions(d derived, i int, p oracle.Position, history []shogi.Move) {
	line := []oracle.Position{p}
	for _, m := range history {
		p = p.After(m)
		line = append(line, p)
	}
	d.add("position/repetition", uint64(i+1)*uint64(slowRepetition(line)))
	d.add("position/repetition-within", uint64(i+1)*uint64(slowRepetitionWithin(line, 16)))
}

func deriveWalks(d derived) {
	for name, sum := range corpusWalks {
		for _, v := range []uint64{sum.nodes, uint64(sum.Checksum), sum.Mates, sum.Exchanges, sum.Repetitions, uint64(sum.answers)} {
			d.add("walk/"+name, v)
		}
	}
	for _, row := range cases.Table("nnue-networks.tsv") {
		if name := row.Get("network"); name != "trained" {
			d.merge("eval/"+name, d["walk/mate"])
			d.add("eval/"+name, uint64(uint32(row.Int("walk_sum"))))
		}
	}
}

func occupied(p oracle.Position) (squares []shogi.Square) {
	for sq, piece := range p.Squares {
		if piece != shogi.NoPiece {
			squares = append(squares, shogi.Square(sq))
		}
	}
	return squares
}

func derivePlanes(d derived, p oracle.Position) {
	var set [62 + 57][shogi.NumSquares]bool
	fill := func(plane int) { copy(set[plane][:], slices.Repeat([]bool{true}, shogi.NumSquares)) }
	for side, c := range []shogi.Color{p.Turn, p.Turn ^ 1} {
		for sq := range shogi.Square(shogi.NumSquares) {
			cell := sq
			if p.Turn == shogi.White {
				cell = 80 - sq
			}
			if piece := p.Squares[sq]; piece != shogi.NoPiece && piece.Color() == c {
				set[31*side+int(piece.Type())-1][cell] = true
			}
			for n, from := range p.Attackers(sq, c) {
				set[31*side+14+int(p.Squares[from].Type())-1][cell] = true
				set[31*side+28+min(n, 2)][cell] = true
			}
		}
		plane := 62 + 28*side
		for i, held := range []shogi.PieceType{shogi.Pawn, shogi.Lance, shogi.Knight, shogi.Silver, shogi.Gold, shogi.Bishop, shogi.Rook} {
			n := p.Hands[c].Held(held)
			width := []int{8, 4, 4, 4, 4, 2, 2}[i]
			for k := range min(n, width) {
				fill(plane + k)
			}
			plane += width
		}
	}
	if p.InCheck(p.Turn) {
		fill(62 + 56)
	}
	var sum digest
	for plane := range set {
		for cell, isSet := range set[plane] {
			if isSet {
				sum.add(uint64(plane*shogi.NumSquares + cell))
			}
		}
	}
	d.merge("policy/float-planes", sum)
	d.merge("policy/byte-planes", sum)
}

func deriveBitboards(d derived, positions []oracle.Position) {
	for i, p := range positions[:batchSize] {
		lowest, from := occupied(p)[0], shogi.Square(i%shogi.NumSquares)
		slides := func(t shogi.PieceType, to shogi.Square) bool {
			q := p
			q.Squares[from] = shogi.NewPiece(shogi.Black, t)
			return q.Attacks(from, to)
		}
		for sq := range shogi.Square(shogi.NumSquares) {
			a, b := p.Squares[sq] != shogi.NoPiece, positions[batchSize+i].Squares[sq] != shogi.NoPiece
			for name, has := range map[string]bool{
				"and": a && b, "or": a || b, "and-not": a && !b, "pop-lowest": a && sq != lowest,
				"lance": slides(shogi.Lance, sq), "bishop": slides(shogi.Bishop, sq), "rook": slides(shogi.Rook, sq),
			} {
				if has {
					d.add("bitboard/"+name, uint64(i*shogi.NumSquares)+uint64(sq))
				}
			}
		}
		d.add("bitboard/pop-lowest", uint64(lowest))
		for name := range strings.FieldsSeq("and or and-not lance bishop rook") {
			d.add("bitboard/"+name, 0)
		}
	}
}
