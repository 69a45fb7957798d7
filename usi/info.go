package usi

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

// ScoreKind says what a score's value means.
type ScoreKind uint8

// The kinds of score, all from the view of the player to move.
const (
	NoScore    ScoreKind = iota
	Centipawns           // hundredths of a pawn
	Mating               // it mates in that many plies; 0 if the engine does not say
	Mated                // it is mated in that many plies; 0 if at once or the engine does not say
)

// Bound says how a score relates to the true one.
type Bound uint8

// The bounds.
const (
	Exact      Bound = iota
	LowerBound       // the true score is no lower
	UpperBound       // the true score is no higher
)

// Score is an engine's judgement of a position.
type Score struct {
	Kind  ScoreKind
	Value int
	Bound Bound
}

// String returns the words after "score", such as "cp -30" or "mate 5
// lowerbound", and nothing for NoScore.
func (s Score) String() string {
	var text string
	switch {
	case s.Kind == Centipawns:
		text = fmt.Sprint("cp ", s.Value)
	case s.Kind == Mating && s.Value == 0:
		text = "mate +"
	case s.Kind == Mating:
		text = fmt.Sprint("mate ", s.Value)
	case s.Kind == Mated && s.Value == 0:
		text = "mate -"
	case s.Kind == Mated:
		text = fmt.Sprint("mate ", -s.Value)
	default:
		return ""
	}
	switch s.Bound {
	case LowerBound:
		text += " lowerbound"
	case UpperBound:
		text += " upperbound"
	}
	return text
}

// longestMate is the most plies that a game's score can count to a mate.
const longestMate = 1000

// GameScore returns s as [game.Node.Score] holds it: from Black's view, with a
// mate in n plies as [game.MateScore] - n. Centipawns stop short of the scores
// of mates. The mover is the player whose search gave s. NoScore is not known.
func (s Score) GameScore(mover shogi.Color) (score int, known bool) {
	const mostCentipawns = game.MateScore - longestMate - 1
	switch mate := game.MateScore - min(max(s.Value, 0), longestMate); s.Kind {
	case Centipawns:
		score = min(max(s.Value, -mostCentipawns), mostCentipawns)
	case Mating:
		score = mate
	case Mated:
		score = -mate
	default:
		return 0, false
	}
	if mover == shogi.White {
		score = -score
	}
	return score, true
}

// Info is a report from a running search. Zero fields are left out of its line.
type Info struct {
	Depth, SelDepth int
	MultiPV         int // the rank of PV among the best lines, from 1
	Score           Score
	Nodes, NPS      uint64
	HashFull        int // in thousandths
	Time            time.Duration
	CurrMove        shogi.Move
	CurrMoveNumber  int
	PV              []shogi.Move
	Text            string // what follows "string"
}

// String returns the info line. Both the PV and the text run to the end of a
// line, so an Info with both is two lines.
func (i Info) String() string {
	var line strings.Builder
	line.WriteString("info")
	writePositive(&line, "depth", i.Depth)
	writePositive(&line, "seldepth", i.SelDepth)
	writePositive(&line, "multipv", i.MultiPV)
	if score := i.Score.String(); score != "" {
		line.WriteString(" score " + score)
	}
	writePositive(&line, "nodes", i.Nodes)
	writePositive(&line, "nps", i.NPS)
	writePositive(&line, "hashfull", i.HashFull)
	if i.Nodes > 0 || i.Time >= time.Millisecond { // beside nodes, 0 ms is a true figure
		fmt.Fprint(&line, " time ", max(i.Time.Milliseconds(), 0))
	}
	if i.CurrMove != shogi.NoMove {
		line.WriteString(" currmove " + i.CurrMove.String())
	}
	writePositive(&line, "currmovenumber", i.CurrMoveNumber)
	if len(i.PV) > 0 {
		line.WriteString(" pv " + joinMoves(i.PV))
		if i.Text != "" {
			line.WriteString("\ninfo")
		}
	}
	if i.Text != "" {
		line.WriteString(" string " + oneLine(i.Text))
	}
	return line.String()
}

// ParseInfo reads an info line, and reports whether the line is one. Engines
// add words of their own, so it skips what it does not know. The PV ends at the
// first word that is no ordinary move, such as YaneuraOu's "rep_draw".
func ParseInfo(line string) (info Info, ok bool) {
	rest := words(strings.Fields(line))
	if rest.next() != "info" {
		return Info{}, false
	}
	count := func(most int64) int64 {
		n, _ := rest.number()
		return min(max(n, 0), most)
	}
	for len(rest) > 0 {
		switch rest.next() {
		case "depth":
			info.Depth = int(count(math.MaxInt32))
		case "seldepth":
			info.SelDepth = int(count(math.MaxInt32))
		case "multipv":
			info.MultiPV = int(count(math.MaxInt32))
		case "nodes":
			info.Nodes = uint64(count(math.MaxInt64))
		case "nps":
			info.NPS = uint64(count(math.MaxInt64))
		case "hashfull":
			info.HashFull = int(count(math.MaxInt32))
		case "time":
			info.Time = time.Duration(count(maxMilliseconds)) * time.Millisecond
		case "currmove":
			if moves := rest.moves(); len(moves) > 0 {
				info.CurrMove = moves[0]
			}
		case "currmovenumber":
			info.CurrMoveNumber = int(count(math.MaxInt32))
		case "score":
			info.Score.Kind, info.Score.Value = rest.score()
		case "lowerbound":
			info.Score.Bound = LowerBound
		case "upperbound":
			info.Score.Bound = UpperBound
		case "pv":
			info.PV = rest.moves()
		case "string":
			_, text, _ := strings.Cut(line, "string")
			info.Text = strings.TrimSpace(text)
			return info, true
		}
	}
	return info, true
}

// score takes "cp N" or "mate N", where a mate's N may be a bare sign.
func (w *words) score() (ScoreKind, int) {
	unit := w.next()
	if len(*w) == 0 {
		return NoScore, 0
	}
	word := (*w)[0]
	n, ok := w.number()
	value := int(min(max(n, -math.MaxInt32), math.MaxInt32))
	switch {
	case unit == "cp" && ok:
		return Centipawns, value
	case unit != "mate" || !ok && word != "+" && word != "-":
		return NoScore, 0
	case word[0] == '-':
		return Mated, -value
	}
	return Mating, value
}
