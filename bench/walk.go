package bench

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/nnue"
	"github.com/idaten-go/shogi/position"
)

// The search walk does what an alpha-beta search does at a node, but no answer
// steers it, so it visits the same nodes in any library. docs/bench.md defines it.
const (
	walkDepth       = 4
	quietDepth      = 3  // the least remaining depth at which quiet moves are tried
	repetitionPlies = 16 // how far back a node looks for a repetition
)

// exchangeValues are the piece values of every static exchange here.
var exchangeValues = position.PieceValues{
	shogi.Pawn: 90, shogi.Lance: 315, shogi.Knight: 405, shogi.Silver: 495,
	shogi.Gold: 540, shogi.Bishop: 855, shogi.Rook: 990,
	shogi.ProPawn: 540, shogi.ProLance: 540, shogi.ProKnight: 540, shogi.ProSilver: 540,
	shogi.Horse: 945, shogi.Dragon: 1395,
}

// isWalked picks one quiet move in 16 by its value alone, whatever its place in
// a list. 40503 is 65536 over the golden ratio, which scatters the values evenly.
func isWalked(quiet shogi.Move) bool { return uint16(quiet)*40503 < 4096 }

// A path is a hash of the way to a node: the number of the root, from 1, and the
// moves since. Weighting each answer by it keeps two wrong ones from cancelling.
type path uint32

// then is the path after m. The factor is a prime near 2^32 over the golden ratio.
func (p path) then(m shogi.Move) path { return (p + path(m)) * 2654435761 }

// WalkTotals is what a search walk found. docs/bench.md defines each total.
type WalkTotals struct {
	// Checksum covers the nodes and the checks, which the rules alone decide.
	Checksum uint32 `json:"checksum"`
	// The others count answers on which libraries differ in rare cases: nodes with
	// a mate in one, captures that lose nothing, and nodes that repeat a position.
	Mates       uint64 `json:"mates"`
	Exchanges   uint64 `json:"exchanges"`
	Repetitions uint64 `json:"repetitions"`
	// Scores is set in an evaluated walk: the sum over the nodes that are not in check.
	Scores int64 `json:"scores,omitempty"`
}

// A tally adds up the answers of a walk.
type tally struct {
	WalkTotals
	nodes uint64
	// answers is a second checksum, of the mates, exchanges and repetitions.
	answers uint32
}

// one is 1 for true and 0 for false. It compiles to no branch.
func one(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func (t *tally) addNode(p path, inCheck bool) {
	t.nodes++
	t.Checksum += uint32(p) * (1 + 2*one(inCheck))
}

func (t *tally) addCheck(child path, givesCheck bool) {
	t.Checksum += uint32(child) * 4 * one(givesCheck)
}

func (t *tally) addMate(p path, found bool) {
	t.Mates += uint64(one(found))
	t.answers += uint32(p) * one(found)
}

func (t *tally) addExchange(child path, losesNothing bool) {
	t.Exchanges += uint64(one(losesNothing))
	t.answers += uint32(child) * 2 * one(losesNothing)
}

func (t *tally) addRepetition(p path, state shogi.RepetitionState) {
	if state != shogi.RepetitionNone {
		t.Repetitions++
		t.answers += uint32(p) * 4 * uint32(state)
	}
}

// A walker does the walk. One CheckInfo serves all the questions of a node, and a
// node is in check if the move to it gave check.
type walker struct {
	tally
	seeksMates bool
	evaluator  *nnue.Evaluator             // nil but in the evaluated walk
	lists      [walkDepth + 1]movegen.List // by remaining depth
	infos      [walkDepth + 1]position.CheckInfo
}

// visit adds a node and those below it to the tally, and leaves pos as it was.
func (w *walker) visit(pos *position.Position, p path, depth int, inCheck bool) {
	w.addRepetition(p, pos.RepetitionWithin(repetitionPlies))
	w.addNode(p, inCheck)
	if w.evaluator != nil && !inCheck {
		w.Scores += int64(w.evaluator.Evaluate(pos))
	}
	if w.seeksMates && !inCheck && depth == 0 { // a leaf has no CheckInfo
		_, found := movegen.MateInOne(pos)
		w.addMate(p, found)
	}
	if depth > 0 {
		w.expand(pos, p, depth)
	}
}

func (w *walker) expand(pos *position.Position, p path, depth int) {
	info, list := &w.infos[depth], &w.lists[depth]
	info.Reset(pos)
	if info.InCheck() {
		movegen.GenerateWith(info, movegen.EvasionsAll, list)
		w.try(pos, info, list.Moves(), p, depth)
		return
	}
	if w.seeksMates {
		_, found := movegen.MateInOneWith(info)
		w.addMate(p, found)
	}
	movegen.GenerateWith(info, movegen.CapturesAll, list)
	w.try(pos, info, list.Moves(), p, depth)
	if depth >= quietDepth {
		movegen.GenerateWith(info, movegen.QuietsAll, list)
		w.try(pos, info, walked(list.Moves()), p, depth)
	}
}

// walked keeps, in place and without a branch, the quiet moves that the walk tries.
func walked(quiets []shogi.Move) []shogi.Move {
	n := 0
	for _, m := range quiets {
		quiets[n] = m
		n += int(one(isWalked(m)))
	}
	return quiets[:n]
}

// try visits the nodes after the legal ones of some moves.
func (w *walker) try(pos *position.Position, info *position.CheckInfo, moves []shogi.Move, p path, depth int) {
	for _, m := range moves {
		if !info.Legal(m) {
			continue
		}
		child := p.then(m)
		if pos.Piece(m.To()) != shogi.NoPiece {
			w.addExchange(child, pos.ExchangeAtLeast(m, 0, &exchangeValues))
		}
		checks := info.GivesCheck(m)
		w.addCheck(child, checks)
		pos.Do(m)
		w.visit(pos, child, depth-1, checks)
		pos.Undo()
	}
}
