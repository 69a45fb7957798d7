package board

import (
	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/raymask"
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

// BetweenPad is the spare entries at each end of [Tables.Between]. The window of
// a king on the edge sticks out, so a ray may enter it just off the board.
const BetweenPad = 16

// Line is one line of a slider of one colour on one square. It has nine bits: a
// file's are its ranks, and any other line's are the files, which a diagonal may
// miss. What a kernel with PEXT usually needs is in the first 64 bytes.
type Line struct {
	// Place is where the part of [Tables.Reach] for the slider's own bit starts.
	Place uint64
	// Pext is the masks under which PEXT does the three gathers below.
	Pext struct{ Blockers, Lo, Hi uint64 }
	// Base is the move to the line's bit 0, which may be off the board.
	Base Lanes
	// Plain and Promoting are the bits that the slider may go to without and with promotion.
	Plain, Promoting uint64
	// Pointless is where not promoting is never better. The modes without All leave those moves out.
	Pointless uint64
	// Never is zero. A kernel reads it in place of Promoting for a horse or a dragon.
	Never uint64
	// Blockers gathers the seven inner squares: a file's from its half, and the
	// other lines' from [Set.Inner].
	Blockers Gather
	// Lo gathers a file's nine squares from its half. For the other lines, it
	// gathers files 1-7 from the low word, and Hi files 8 and 9 from the high one.
	Lo, Hi Gather
}

// lineSteps leads from each bit of a line to the next.
var lineSteps = [lineKinds]vector{{0, 1}, {1, 0}, {1, 1}, {1, -1}, {0, 1}}

func fillLines() {
	for at := range raymask.Reach {
		copy(T.Reach[at*raymask.LinePatterns:], raymask.Reach[at][:])
	}
	for bits := range uint64(RowPatterns) {
		T.Span[SpanOfRanks][bits] = Ranks(bits)
		var files uint64
		for file := range 9 {
			files |= bits >> file & 1 * wholeFile << (9 * file)
			if 9*file >= HiStart {
				T.Span[SpanOfFiles][bits].Hi |= bits >> file & 1 * wholeFile << (9*file - HiStart)
			}
		}
		T.Span[SpanOfFiles][bits].Lo = files & LoAll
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
	at := from.file // the slider's own bit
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
			l.Lo.add(&l.Pext.Lo, to.square()-halfStart(sq), i, RowBits, onBoard)
		case i < LoFiles:
			l.Lo.add(&l.Pext.Lo, to.square(), i, LoFiles, onBoard)
		default:
			l.Hi.add(&l.Pext.Hi, to.square()-HiStart, i-LoFiles, RowBits-LoFiles, onBoard)
		}
		if 1 <= i && i <= InnerBits {
			start := 9 // [Set.Inner] begins with file 2
			if alongFile {
				start = halfStart(sq)
			}
			l.Blockers.add(&l.Pext.Blockers, to.square()-start, i-1, InnerBits, onBoard)
		}
		if onBoard && (kind != LanceLine || (i-at)*forward(c) > 0) {
			l.allow(c, kind, from.rank, to.rank, 1<<i)
		}
	}
	return l
}

// allow records the ways in which a slider may make one move.
func (l *Line) allow(c shogi.Color, kind, fromRank, toRank int, bit uint64) {
	if kind != LanceLine || !IsFar(c, 1, toRank) {
		l.Plain |= bit
	}
	if IsFar(c, ZoneRanks, fromRank) || IsFar(c, ZoneRanks, toRank) {
		l.Promoting |= bit
		if kind != LanceLine || IsFar(c, 2, toRank) {
			l.Pointless |= bit
		}
	}
}

// add makes g, and PEXT under its mask, take bit from of a word to bit to of a
// result of that width. Each bit of Magic shifts the whole word once. The squares
// of a line are 8, 9 or 10 bits apart, so no two of seven such copies have a bit in
// the same place, and their sum never carries. A file needs only one shift.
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
