package game

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// Game is the record of a game or a problem. The zero value is an even game
// with no moves. Reading one changes nothing in it.
type Game struct {
	// Start is the position before the first move, or nil for that of an even
	// game. Its history is no part of the record.
	Start   *position.Position
	Players [2]Player // indexed by shogi.Color
	Headers []Header
	// Root stands for the start. It has no move, and its Next are the first moves.
	Root Node
}

// Player is one side of a game.
type Player struct {
	Name   string  // as the record gives it, or ""
	Rating float64 // 0 if unknown
}

// Header is a fact about a game. Its key is the one that KIF and JKF use, such
// as [HeaderEvent], whatever format it came from.
type Header struct{ Key, Value string }

// The keys that every format with headers knows.
const (
	HeaderEvent     = "棋戦"
	HeaderSite      = "場所"
	HeaderStartTime = "開始日時" // as 2006/01/02 15:04:05
	HeaderEndTime   = "終了日時"
	HeaderTimeLimit = "持ち時間"
	HeaderOpening   = "戦型"
	HeaderMaxMoves  = "最大手数"
	HeaderNote      = "備考"
)

// MateScore is the score of a mate. A mate in n plies scores MateScore - n for
// the side that gives it.
const MateScore = 32000

// Node is one move of a game, or the end of one of its lines.
type Node struct {
	// Move is [shogi.EndMove] in the node that ends a line.
	Move shogi.Move
	// Foul marks an illegal move that ended the game. It is never played, and
	// only an end may follow it.
	Foul bool
	// Outcome is set in an end, as far as the record tells.
	Outcome Outcome

	HasTime, HasScore bool
	// Analysed marks a Score that is an analyst's, from a comment on the node before.
	// It says nothing of this move, which may be a blunder.
	Analysed bool
	// Time is what the player spent on this move.
	Time time.Duration
	// Score is an engine's opinion of the position before the move, in centipawns
	// from Black's view.
	Score int
	// Comments has one item for each line of text.
	Comments []string

	// Next is what may follow. The first continues this line, and each of the
	// others starts a variation.
	Next []*Node
}

// IsPlayed reports whether n is a move that is made on the board: not a foul,
// an end or a root.
func (n *Node) IsPlayed() bool { return n != nil && !n.Foul && !n.Move.IsSpecial() }

// Add appends a new node for m to n.Next, and returns it. It checks nothing.
func (n *Node) Add(m shogi.Move) *Node {
	next := &Node{Move: m}
	n.Next = append(n.Next, next)
	return next
}

// End appends an end to n.Next, and returns it.
func (n *Node) End(o Outcome) *Node {
	end := n.Add(shogi.EndMove)
	end.Outcome = o
	return end
}

// line yields what follows n in its own line, a foul and an end included.
func (n *Node) line(yield func(*Node) bool) {
	for len(n.Next) > 0 && n.Next[0] != nil && yield(n.Next[0]) {
		n = n.Next[0]
	}
}

// New returns the game that pos has been through: its history is the main line.
func New(pos *position.Position) *Game {
	g := new(Game)
	if pos == nil {
		return g
	}
	g.Start = pos.Clone()
	last := &g.Root
	for _, m := range pos.History() {
		last = last.Add(m)
		g.Start.Undo()
	}
	return g
}

// Header returns the value of the first header with that key, or "".
func (g *Game) Header(key string) string {
	if g != nil {
		if i := slices.IndexFunc(g.Headers, func(h Header) bool { return h.Key == key }); i >= 0 {
			return g.Headers[i].Value
		}
	}
	return ""
}

// MainLine yields the moves of the main line that are played, each with the
// number of those before it.
func (g *Game) MainLine() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		if g == nil {
			return
		}
		ply := 0
		for n := range g.Root.line {
			if !n.IsPlayed() || !yield(ply, n) {
				return
			}
			ply++
		}
	}
}

// Len is the number of moves that [Game.MainLine] yields.
func (g *Game) Len() (n int) {
	for range g.MainLine() {
		n++
	}
	return n
}

// Last is the last node of the main line, which may be the root, a foul or an
// end. It is where a game that is being played grows.
func (g *Game) Last() *Node {
	if g == nil {
		return nil
	}
	last := &g.Root
	for n := range g.Root.line {
		last = n
	}
	return last
}

// Foul returns the illegal move that ended the main line, if one did.
func (g *Game) Foul() (shogi.Move, bool) {
	if g != nil {
		for n := range g.Root.line {
			if n.Foul {
				return n.Move, true
			}
		}
	}
	return shogi.NoMove, false
}

// All yields every node but the root, each before those that follow it, and a
// line before its variations.
func (g *Game) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if g == nil {
			return
		}
		for waiting := []*Node{&g.Root}; len(waiting) > 0; {
			n := waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			if n == nil {
				continue
			}
			if n != &g.Root && !yield(n) {
				return
			}
			for _, next := range slices.Backward(n.Next) {
				waiting = append(waiting, next)
			}
		}
	}
}

// Position returns a new position after the first ply moves of the main line,
// with those moves as its history. It refuses a ply outside 0 to [Game.Len], and
// an illegal move on the way.
func (g *Game) Position(ply int) (*position.Position, error) {
	pos := position.Start()
	if g != nil && g.Start != nil {
		if err := pos.Reset(new(g.Start.Setup())); err != nil {
			return nil, err
		}
	}
	for i, n := range g.MainLine() {
		if i >= ply {
			break
		}
		if err := pos.Play(n.Move); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	if pos.Ply() != ply {
		return nil, fmt.Errorf("there is no ply %d: the game has %d moves", ply, g.Len())
	}
	return pos, nil
}

// Outcome is that of the main line as the record states it. Where the record
// does not, a foul loses, and a last position that is a mate or a fourth
// occurrence speaks for itself.
func (g *Game) Outcome() Outcome {
	if g == nil {
		return Outcome{}
	}
	if stated := g.Last().Outcome; stated.IsOver() {
		return stated
	}
	pos, err := g.Position(g.Len())
	if err != nil {
		return Outcome{}
	}
	if _, fouled := g.Foul(); fouled {
		return Outcome{Foul, WonBy(pos.Turn().Opponent())}
	}
	return new(Referee).Outcome(pos)
}
