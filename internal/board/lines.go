package board

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/raymask"
)

// The kinds of line in [Tables.Lines]. A lance's is its file, forwards only.
const (
	FileLine = iota
	RankLine
	FallingLine
	RisingLine
	LanceLine
	lineKinds
)

// LineShapes is the shape of each kind's rows.
var LineShapes = [lineKinds]Shape{File, Rank, Falling, Rising, File}

// BetweenPad lets a [Threat] point just off the board.
const BetweenPad = 16

// Line is one line of a slider of one colour on one square. What a kernel
// with PEXT usually needs is in the first cache line.
type Line struct {
	// Place is where the slider's part of [Tables.Reach] starts.
	Place uint64
	// Pext is the masks under which PEXT does the three gathers below.
	Pext struct{ Blockers, Lo, Hi uint64 }
	// Base is the move to the line's bit 0, which may be off the board.
	Base Lanes
	// Plain and Promoting are the bits that the slider may go to without and with promotion.
	Plain, Promoting uint64
	// Blockers gathers the seven inner squares: a file's from its half, and the
	// other lines' from [Set.Inner].
	Blockers Gather
	// Lo gathers a file's nine squares from its half. For the other lines, it
	// gathers files 1-7 from the low word, and Hi files 8 and 9 from the high one.
	Lo, Hi Gather
	// Pointless is where not promoting is never better.
	Pointless uint64
	_         uint64 // to two cache lines
}

var lineSteps = [lineKinds]vector{{0, 1}, {1, 0}, {1, 1}, {1, -1}, {0, 1}}

func fillLines() {
	for at := range raymask.Reach {
		copy(T.Reach[at*raymask.LinePatterns:], raymask.Reach[at][:])
	}
	for bits := range uint64(512) {
		T.Span[1][bits] = Ranks(bits)
		var files uint64
		for file := range 9 {
			files |= bits >> file & 1 * 511 << (9 * file)
			if file >= 5 {
				T.Span[0][bits].Hi |= bits >> file & 1 * 511 << (9*file - HiStart)
			}
		}
		T.Span[0][bits].Lo = files & LoAll
	}
	for sq := range 81 {
		for kind := range lineKinds {
			T.Lines[shogi.Black][kind][sq] = newLine(shogi.Black, kind, sq)
			T.Lines[shogi.White][kind][sq] = newLine(shogi.White, kind, sq)
		}
		for kind := range LanceLine {
			fillPairs(kind, sq)
		}
	}
}

// fillPairs fills what the tables say of sq and the other squares of one line.
func fillPairs(kind, sq int) {
	step := lineSteps[kind]
	both := [2]vector{step, {-step.file, -step.rank}}
	line := T.Square[sq]
	for _, dir := range both {
		var passed Set
		for v := place(sq).plus(dir); v.onBoard(); v = v.plus(dir) {
			T.Between[BetweenPad+81*sq+v.square()] = passed
			passed = passed.Or(v.set())
		}
		line = line.Or(passed)
	}
	T.LineSquares[sq][kind] = line
	for w := line.AndNot(T.Square[sq]).Walk(); w.More(); w = w.Next() {
		T.Through[uint(81*sq)+w.Square()] = line
	}
}

func newLine(c shogi.Color, kind, sq int) Line {
	from, step := place(sq), lineSteps[kind]
	alongFile := step.file == 0
	at := from.file
	if alongFile {
		at = from.rank
	}
	l := Line{Place: uint64(raymask.LinePatterns * at), Base: splat(sq<<FromShift + sq - at*step.square())}
	for i := range 9 {
		to := vector{from.file + (i-at)*step.file, from.rank + (i-at)*step.rank}
		// Where a diagonal misses a file, PEXT takes some other square of that
		// file to keep the bits in place. Plain and Promoting mask it out.
		onBoard := to.onBoard()
		if !onBoard {
			to.rank = 0
		}
		switch {
		case alongFile:
			l.Lo.add(&l.Pext.Lo, to.square()-halfStart(sq), i, 9, onBoard)
		case i < 7:
			l.Lo.add(&l.Pext.Lo, to.square(), i, 7, onBoard)
		default:
			l.Hi.add(&l.Pext.Hi, to.square()-HiStart, i-7, 2, onBoard)
		}
		if 1 <= i && i <= 7 {
			start := 9
			if alongFile {
				start = halfStart(sq)
			}
			l.Blockers.add(&l.Pext.Blockers, to.square()-start, i-1, 7, onBoard)
		}
		if onBoard && (kind != LanceLine || (i-at)*forward(c) > 0) {
			l.allow(c, kind, from.rank, to.rank, 1<<i)
		}
	}
	return l
}

// allow records the ways in which a slider may make one move.
func (l *Line) allow(c shogi.Color, kind, fromRank, toRank int, bit uint64) {
	if kind != LanceLine || !isFar(c, 1, toRank) {
		l.Plain |= bit
	}
	if isFar(c, 3, fromRank) || isFar(c, 3, toRank) {
		l.Promoting |= bit
		if kind != LanceLine || isFar(c, 2, toRank) {
			l.Pointless |= bit
		}
	}
}

// add makes bit from of a word come out as bit to of width. On a line of
// stride 8, 9 or 10, no two products of up to seven bits fall on one place, so
// the multiplication never carries.
func (g *Gather) add(pext *uint64, from, to, width int, onBoard bool) {
	*pext |= 1 << from
	if onBoard {
		g.Mask |= 1 << from
		g.Magic |= 1 << (64 - width + to - from)
	}
}

// halfStart is the square of bit 0 in sq's half.
func halfStart(sq int) int {
	if sq >= HalfSplit {
		return HiStart
	}
	return 0
}
