package queries

import (
	"math/bits"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/asm/isa"
	"github.com/idaten-go/shogi/internal/core/board"
)

// Values of the types that the trials read, to take offsets from.
var (
	view   board.KingView
	threat board.Threat
)

// mateSearch tries the checks that the filter has left, a square at a time. Where
// its twin asks Board.Mates of each move, it works out only what the filter left open.
type mateSearch struct {
	mateFilter
	// escapes, drops and moves are what the filter found.
	escapes, drops, moves isa.Mem
	// view is where [mateSearch.window] finds the enemy king's [board.KingView].
	view isa.Mem
	// to is the square being tried, and bit its place in the window.
	to, bit isa.Mem
	// before and after are the occupied squares around the move being tried.
	before, after isa.Mem
}

// adjacentMate is adjacentMateGeneric.
func adjacentMate(q query) {
	s := mateSearch{mateFilter: mateFilter{query: q}}
	none := s.Label("none")
	escapes, drops, moves := s.filter(none)
	s.escapes, s.drops, s.moves, s.view, s.to, s.bit = s.word(), s.word(), s.word(), s.word(), s.word(), s.word()
	s.before, s.after = s.Local(setSize), s.Local(setSize)
	s.Store(s.escapes, escapes)
	s.Store(s.drops, drops)
	s.Store(s.moves, moves)
	entry := s.Add(s.Mul(s.Xor(s.us, isa.Imm(1)), isa.Imm(len(board.T.Kings[0]))), s.king())
	s.Store(s.view, s.Add(s.Mul(entry, isa.Imm(unsafe.Sizeof(view))), s.tables))
	black := isa.At(s.board, sets+int(board.Side)*setSize)
	s.StoreLanes(s.before, s.OrWords(s.LoadLanes(black, setLanes), black.Plus(sideSize)))

	s.tryDrops(drops)
	s.tryMoves(s.Load(s.moves))

	rest := s.Or(
		s.And(s.Or(s.Load(s.drops), s.moves), isa.Imm(board.FarChecks)),
		s.Mul(s.And(s.moves, isa.Imm(board.Centre)), isa.Imm(board.MayDiscover/board.Centre)))
	s.JumpIfZero(rest, none)
	s.Return(s.Or(rest, s.Shl(s.escapes, isa.Imm(board.EscapesShift))))
	s.Mark(none)
	s.Return(isa.Imm(0))
}

// eachSquare runs try on each of the squares of some checks, as Windows.squares
// gives them. try ends with a jump to next, or a return.
func (s *mateSearch) eachSquare(checks isa.Reg, try func(next isa.Label)) {
	const width = board.RowBits
	left, next, first, done := s.word(), s.Label("next"), s.Label("first"), s.Label("done")
	x := s.Shr(s.And(checks, byAdjacent*wholeWindow), isa.Imm(width))
	s.JumpIfZero(x, done)
	x = s.Or(s.Or(x, s.Shr(x, isa.Imm(2*width))), s.Shr(x, isa.Imm(4*width)))
	window := s.And(s.Or(x, s.Shr(x, isa.Imm(width))), wholeWindow)

	s.Mark(first)
	rest := s.ClearLowest(window)
	s.Store(left, rest)
	s.Store(s.bit, s.Xor(window, rest))
	offset := s.mate(unsafe.Offsetof(mateTables.Offsets)).Indexed(s.Lowest(window), 1).Sized(1)
	s.Store(s.to, s.Sub(s.Add(s.Load(offset), s.king()), isa.Imm(board.WindowCorner)))
	try(next)
	s.Mark(next)
	s.Set(window, left)
	s.JumpIfNotZero(window, first)
	s.Mark(done)
}

// window gathers the king's neighbours from a set in memory.
func (s *mateSearch) window(set isa.Mem) isa.Reg {
	entry := isa.At(s.Load(s.view), int(unsafe.Offsetof(board.T.Kings)+unsafe.Sizeof(view))) // row 0 is for no king
	step := entry.Plus(int(unsafe.Offsetof(view.Step)))
	word := set.Indexed(s.Load(entry.Plus(int(unsafe.Offsetof(view.Half))).Sized(4)), 1)
	masked := s.And(s.Load(word), step.Plus(int(unsafe.Offsetof(view.Step.Mask))))
	return s.Shr(s.Mul(masked, step.Plus(int(unsafe.Offsetof(view.Step.Magic)))), isa.Imm(64-board.RowBits))
}

// threat is the [board.Threat] of a piece on sq.
func (s *mateSearch) threat(piece, sq isa.Reg) isa.Mem {
	index := s.Add(s.Add(piece, isa.At(s.tables, coords).Indexed(sq, 8)), s.near(unsafe.Offsetof(area.Origin)))
	return isa.At(s.tables, int(unsafe.Offsetof(board.T.Threats))).Indexed(index, int(unsafe.Sizeof(threat))).Sized(2)
}

// attacked is what a threat attacks in a window with this occupancy, if nothing
// stops it outside.
func (s *mateSearch) attacked(t isa.Mem, window isa.Value) isa.Reg {
	slides := s.rayAttacks(s.Add(s.Load(t.Plus(int(unsafe.Offsetof(threat.Rays)))), window))
	return s.Or(slides, t.Plus(int(unsafe.Offsetof(threat.Steps))))
}

// danger is exactly the squares of the window that our pieces attack after the move,
// but for the one moved. It takes the steps' part and the sliders that are left.
func (s *mateSearch) danger(danger, low, high isa.Reg) isa.Reg {
	inside := s.window(s.after)
	for half, word := range []isa.Reg{low, high} {
		s.eachBit(word, func(bit isa.Reg, next isa.Label) {
			sq := s.Add(bit, isa.Imm(half*board.HiStart))
			t := s.threat(s.And(s.pieceOn(sq), ^isa.Imm(board.Promoted)), sq)
			pair := s.Add(s.Mul(sq, isa.Imm(board.SelfStride)), t.Plus(int(unsafe.Offsetof(threat.Approach))))
			outside := isa.At(s.tables, between-board.ApproachBias*setSize).Indexed(s.Add(pair, pair), setSize/2)
			s.JumpIfNotZero(s.Or(s.And(s.Load(outside), s.after), s.And(s.Load(outside.Plus(8)), s.after.Plus(8))), next)
			s.Set(danger, s.Or(s.attacked(t, inside), danger))
		})
	}
	return danger
}

// isGuarded jumps to guarded if, after the move, a defender other than the king can
// take on its square. A defender is pinned if it stands alone between its king and a
// piece of ours that aims at the king. origin, unless nil, holds where the move came from.
func (s *mateSearch) isGuarded(origin *isa.Mem, guarded isa.Label) {
	s.stage("isGuarded")
	next, pinner, safe := s.Label("defender"), s.Label("pinner"), s.Label("safe")
	theirs := s.theirSide()
	low, high := s.bitboard(s.AndNotWords(s.aimers(s.sight(s.to), theirs), s.LoadLanes(s.pieces(theirs, shogi.King), setLanes)))
	s.Mark(next)
	s.JumpIfZero(s.Or(low, high), safe)
	defender := s.pop(low, high)
	s.JumpIfNotZero(s.shield(s.lines(s.to), defender, at(s.after)), next)

	pinnerLow, pinnerHigh := s.bitboard(s.aimers(s.sight(s.king()), s.ourSide()))
	s.Mark(pinner)
	s.JumpIfZero(s.Or(pinnerLow, pinnerHigh), guarded)
	from := s.pop(pinnerLow, pinnerHigh)
	if origin != nil {
		s.JumpIfZero(s.Xor(from, *origin), pinner)
	}
	line := s.LoadLanes(isa.At(s.lines(s.king()), between).Indexed(s.Add(from, from), setSize/2), setLanes)
	s.JumpIfNotZero(s.Or(s.SplitPair(s.XorWords(s.AndWords(line, s.after), s.square(defender)))), pinner)
	s.Jump(next)
	s.Mark(safe)
}

// tryDrops returns the first drop that mates. All the drops on a square block the same
// lines, and a dropped piece's attacks on the window pass no other square.
func (s *mateSearch) tryDrops(drops isa.Reg) {
	s.stage("tryDrops")
	s.eachSquare(drops, func(failed isa.Label) {
		s.StoreLanes(s.after, s.OrWords(s.LoadLanes(s.before, setLanes), s.square(s.Load(s.to))))
		danger := s.danger(s.Load(s.stepped), s.Load(s.sliders), s.Load(s.sliders.Plus(8)))
		s.JumpIfNone(danger, s.bit, failed)
		covering, _ := s.covering(s.AndNot(s.open(), danger))
		kinds := s.And(s.And(s.Mul(s.bit, byAdjacent), s.drops), covering)
		s.JumpIfZero(kinds, failed)
		move := s.word()
		s.Store(move, s.Or(s.Load(s.mate(unsafe.Offsetof(mateTables.Drops)).Indexed(s.Lowest(kinds), 2).Sized(2)), s.to))
		s.isGuarded(nil, failed)
		s.isLegal(move, failed)
		s.Return(move)
	})
}

// tryMoves returns the first move on the board that mates.
func (s *mateSearch) tryMoves(moves isa.Reg) {
	s.stage("tryMoves")
	s.eachSquare(moves, func(failed isa.Label) {
		movers, next := s.Local(setSize), s.Label("mover")
		side := s.Load(s.ourSide())
		low, high := s.bitboard(s.AndNotWords(s.aimers(s.sight(s.to), side), s.LoadLanes(s.pieces(side, shogi.King), setLanes)))
		s.Store(movers, low)
		s.Store(movers.Plus(8), high)

		s.Mark(next)
		low, high = s.Load(movers), s.Load(movers.Plus(8))
		s.JumpIfZero(s.Or(low, high), failed)
		from, to := s.pop(low, high), s.Load(s.to)
		s.Store(movers, low)
		s.Store(movers.Plus(8), high)
		s.JumpIfNotZero(s.shield(s.lines(to), from, at(s.before)), next)
		s.tryMove(from, to, next)
	})
}

// tryMove returns a move if it mates, with promotion or else without.
func (s *mateSearch) tryMove(from, to isa.Reg, failed isa.Label) {
	s.stage("tryMove")
	origin, move, double := s.word(), s.word(), s.Label("double")
	plain, promoted := s.word(), s.word() // what the piece leaves unattacked, landing in each way
	s.Store(origin, from)
	s.StoreLanes(s.after, s.OrWords(s.XorWords(s.LoadLanes(s.before, setLanes), s.square(from)), s.square(to)))

	piece, window := s.Load(s.pieceOn(from)), s.window(s.after)
	zone := isa.At(s.Add(s.Mul(s.us, isa.Imm(len(mateTables.Zone[0]))), s.tables), mates+int(unsafe.Offsetof(mateTables.Zone))).Sized(1)
	promotion := s.And(s.Or(s.Load(zone.Indexed(from, 1)), zone.Indexed(to, 1)), s.mate(unsafe.Offsetof(mateTables.Promotion)).Indexed(piece, 1).Sized(1))
	landing := s.threat(piece, to)
	missed := func(threat isa.Mem) isa.Reg { return s.Xor(s.Or(s.attacked(threat, window), s.bit), wholeWindow) }
	ifPlain, ifPromoted := missed(landing), missed(landing.Indexed(s.Add(landing.Index, promotion), landing.Scale))
	s.JumpIfAny(s.And(ifPlain, ifPromoted), s.Or(s.escapes, isa.Imm(board.Centre)), failed)
	s.Store(plain, ifPlain)
	s.Store(promoted, ifPromoted)
	flag := s.Shl(promotion, isa.Imm(bits.TrailingZeros(board.PromoteFlag/board.Promoted)))
	s.Store(move, s.Or(s.Or(s.Shl(from, isa.Imm(board.FromShift)), to), flag))

	s.Comment("What the piece's steps reached is no longer attacked, unless twice.")
	steps := isa.At(s.Add(s.Mul(from, isa.Imm(unsafe.Sizeof(board.T.StepAttacks[0]))), s.Add(s.Mul(piece, isa.Imm(setSize)), s.tables)),
		int(unsafe.Offsetof(board.T.StepAttacks)+unsafe.Sizeof(board.T.StepAttacks[0])))
	stepped := s.Or(s.AndNot(s.stepped, s.window(steps)), s.steppedTwice)
	left := s.square(from)
	danger := s.danger(stepped, s.AndNot(s.sliders, left), s.AndNot(s.sliders.Plus(8), left.Plus(8)))
	s.JumpIfNone(danger, s.bit, failed)
	needed, covered := s.Or(s.AndNot(s.open(), danger), isa.Imm(board.Centre)), s.Label("covered")
	s.JumpIfNone(needed, promoted, covered)
	s.JumpIfAny(needed, plain, failed)
	s.Store(move, s.And(move, ^isa.Imm(board.PromoteFlag)))
	s.Mark(covered)
	s.JumpIfAny(danger, isa.Imm(board.Centre), double) // no capture answers two checks
	s.isGuarded(&origin, failed)
	s.Mark(double)
	s.isLegal(move, failed)
	s.Return(move)
}

// isLegal jumps to illegal if the move leaves our king attacked.
func (s *mateSearch) isLegal(move isa.Mem, illegal isa.Label) {
	s.stage("isLegal")
	legal, next := s.Label("legal"), s.Label("attacker")
	s.JumpIfNone(s.Shr(s.Arg("risky"), s.Field(move, board.FromShift, 6)), isa.Imm(1), legal)
	king := s.Load(isa.At(s.board, kings).Indexed(s.Load(s.us), 1).Sized(1))
	s.JumpIfZero(king, legal)
	king = s.Sub(king, isa.Imm(1))
	low, high := s.bitboard(s.AndNotWords(s.aimers(s.sight(king), s.theirSide()), s.LoadLanes(s.square(s.Load(s.to)), setLanes)))
	s.Mark(next)
	s.JumpIfZero(s.Or(low, high), legal)
	s.JumpIfNotZero(s.shield(s.lines(king), s.pop(low, high), at(s.after)), next)
	s.Jump(illegal)
	s.Mark(legal)
}
