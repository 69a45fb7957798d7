package kifu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/position"
)

// builder grows a game's tree as a parser reads it, and checks the moves. It
// keeps the first error. A parser goes on to the end of a bad game, so as to
// find the next.
type builder struct {
	in            scanner
	game          *game.Game
	err           *ParseError
	firstLine     int  // 0 until something of a game has been read
	looksLikeGame bool // some of the text does, even if it is bad
	garbled       int  // the first line whose text was kept although it has bad bytes

	started bool
	pos     position.Position // after the last move of path that is played
	path    []step            // the line being read, from the root on
	foul    foul

	retraced int      // the nodes that returnTo has passed
	analyses []scored // waiting for the nodes that they belong to
	bare     scored   // the last comment that was left out as nothing but a score

	spare []linkedNode // allocated in batches, and used from the end
}

// linkedNode is a node with the list of one item that leads to it.
type linkedNode struct {
	node game.Node
	link [1]*game.Node
}

type step struct {
	node  *game.Node
	depth int // how many variations it lies in
}

// foul is an illegal move at the end of the path. What follows it shows whether
// it ended the game or is damage.
type foul struct {
	cause *ParseError
	// senseless is set if no player could have made the move on a board. Only the
	// record's own word then makes it a foul.
	senseless bool
}

// ErrEncoding is the cause of a [ParseError] for a line that means nothing,
// and has bytes that are no text either.
var ErrEncoding = errors.New("the text has bytes that are not in the encoding it was read in")

func (b *builder) reset() {
	b.game, b.err, b.firstLine, b.started = new(game.Game), nil, 0, false
	b.garbled, b.looksLikeGame, b.retraced, b.analyses, b.bare = 0, false, 0, nil, scored{}
	b.path, b.foul = append(b.path[:0], step{node: &b.game.Root}), foul{}
	b.spare, b.in.size = nil, 0
}

// forget lets go of the file and its last game, and keeps the buffers.
func (b *builder) forget() {
	clear(b.path)
	b.game, b.spare, b.analyses, b.bare = nil, nil, nil, scored{}
	b.in.open(nil, nil)
}

// begin notes that the present line is part of a game.
func (b *builder) begin() {
	if b.firstLine == 0 {
		b.firstLine = b.in.number
	}
}

func (b *builder) fail(err error) {
	if b.err == nil && err != nil {
		b.err = &ParseError{b.in.number, err}
	}
}

func (b *builder) failf(format string, args ...any) { b.fail(fmt.Errorf(format, args...)) }

// reject fails on text that is not what it should be.
func (b *builder) reject(text, what string) {
	if !b.in.IsSound(text) {
		b.fail(ErrEncoding)
	}
	b.failf("%.40q is not %s", text, what)
}

// keep returns a copy of text that the game may hold.
func (b *builder) keep(text string) string {
	if !b.in.IsSound(text) {
		b.garbled = cmp.Or(b.garbled, b.in.number)
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	return strings.Clone(text)
}

// start sets the start position. Moves may come once it has succeeded.
func (b *builder) start(setup *position.Setup) {
	if err := b.pos.Reset(setup); err != nil {
		b.failf("the start position: %w", cmp.Or(stackedPawns(setup), err))
		return
	}
	b.started, b.game.Start = true, b.pos.Clone()
}

// ready reports whether the tree may grow.
func (b *builder) ready() bool { return b.started && b.err == nil }

func (b *builder) last() *game.Node { return b.path[len(b.path)-1].node }

// length is the number of nodes in the line, without the root.
func (b *builder) length() int { return len(b.path) - 1 }

func (b *builder) hasEnded() bool { return b.last().Move == shogi.EndMove }

func (b *builder) add(m shogi.Move) *game.Node {
	if len(b.spare) == 0 {
		const batch = 25 // which fills a block of 2 KiB
		b.spare = make([]linkedNode, batch)
	}
	fresh, parent := &b.spare[len(b.spare)-1], b.path[len(b.path)-1]
	b.spare = b.spare[:len(b.spare)-1]
	n := &fresh.node
	n.Move = m
	if parent.node.Next == nil {
		fresh.link[0], parent.node.Next = n, fresh.link[:]
	} else {
		parent.node.Next = append(parent.node.Next, n)
		if parent.depth++; parent.depth > MaxDepth {
			b.fail(errTooDeep)
		}
	}
	b.path = append(b.path, step{n, parent.depth})
	return n
}

// move adds the move that text wrote as w.
func (b *builder) move(w written, text string) {
	switch {
	case !b.ready():
		return
	case b.foul.cause != nil:
		b.err = b.foul.cause
		return
	case b.hasEnded():
		b.failf("%.40q comes after the end of the game", text)
		return
	}
	m, err := w.resolve(&b.pos)
	senseless := err != nil
	if !senseless {
		err = b.pos.Play(m)
	}
	if err == nil {
		b.add(m)
		return
	}
	cause := &ParseError{b.in.number, fmt.Errorf("move %d (%.40s): %w", b.length()+1, strings.Join(strings.Fields(text), " "), err)}
	if !m.IsValid() {
		b.err = cause
		return
	}
	b.add(m).Foul, b.foul = true, foul{cause, senseless}
}

// end closes the line. If it is closed already, it stays as it is.
func (b *builder) end(v verdict) {
	if !b.ready() || b.hasEnded() {
		return
	}
	if b.foul.senseless && v.ending != game.Foul {
		b.err = b.foul.cause
		return
	}
	outcome := game.Outcome{Ending: game.Foul, Winner: game.WonBy(b.pos.Turn().Opponent())}
	if b.foul.cause == nil {
		outcome = v.outcome(&b.pos)
	}
	end := b.add(shogi.EndMove)
	end.Outcome, b.foul = outcome, foul{}
	if v.note != "" {
		end.Comments = []string{v.note}
	}
}

// summarize takes a record's closing statement, which may tell more than the
// word that ended the line, or stand in for it.
func (b *builder) summarize(v verdict) {
	switch {
	case !b.ready():
	case !b.hasEnded():
		b.end(v.orResignation())
	case !b.path[len(b.path)-2].node.Foul:
		b.last().Outcome = v.refine(b.last().Outcome, &b.pos)
	}
}

// finishLine is called when no more of the line will come.
func (b *builder) finishLine() {
	if b.foul.cause != nil {
		b.end(verdict{})
	}
}

// rewind goes back along the line until it has so many nodes. What is added
// next is then a variation.
func (b *builder) rewind(length int) {
	if length >= b.length() {
		return
	}
	for b.finishLine(); b.length() > length; b.path = b.path[:len(b.path)-1] {
		if b.last().IsPlayed() {
			b.pos.Undo()
		}
	}
}

// returnTo goes back to the nearest line, of those from which the present one
// branches, that has more than length nodes, and along it until it has so many.
func (b *builder) returnTo(length int) {
	for fork := b.length() - 1; fork >= 0 && b.retraced < MaxGameSize; fork-- { // the limit bounds the time
		var line []*game.Node
		if n := b.path[fork].node; n.Next[0] != b.path[fork+1].node {
			for ; len(n.Next) > 0 && fork+len(line) <= length; n = n.Next[0] {
				line = append(line, n.Next[0])
			}
		}
		if b.retraced += 1 + len(line); fork+len(line) > length {
			b.rewind(fork)
			for _, n := range line {
				if b.path = append(b.path, step{n, b.path[fork].depth}); n.IsPlayed() {
					b.pos.Do(n.Move)
				}
			}
			return
		}
	}
}
