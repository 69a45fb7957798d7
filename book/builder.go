package book

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
)

const header = "#YANEURAOU-DB2016 1.00"

// Builder makes a book from games, in memory. The zero value takes every move.
type Builder struct {
	// Plies is how many moves of each game are taken, or 0 for all.
	Plies int
	// MinCount leaves out the moves that were played less often.
	MinCount uint64

	positions map[string]*gathered // by keyOf
}

// gathered is what the games played in one position.
type gathered struct {
	number int // the lowest move number at which it arose
	moves  []played
}

// played is one move and one reply to it, and how often they were played.
type played struct {
	move, reply      shogi.Move
	count            uint64
	scores, scoreSum int64 // from the mover's view
}

// Add takes the main line of g. If that has an illegal move other than a last
// foul, it adds nothing.
func (b *Builder) Add(g *game.Game) error {
	if g == nil {
		return errors.New("there is no game to add")
	}
	pos, err := g.Position(g.Len())
	if err != nil {
		return err
	}
	var line []*game.Node
	for _, node := range g.MainLine() {
		line = append(line, node)
	}
	if b.positions == nil {
		b.positions = map[string]*gathered{}
	}
	reply := shogi.NoMove
	for ply, node := range slices.Backward(line) {
		if pos.Undo(); b.Plies <= 0 || ply < b.Plies {
			key := keyOf(pos)
			if b.positions[key] == nil {
				b.positions[key] = &gathered{number: pos.MoveNumber()}
			}
			b.positions[key].add(node, reply, pos.Turn(), pos.MoveNumber())
		}
		reply = node.Move
	}
	return nil
}

func (g *gathered) add(node *game.Node, reply shogi.Move, mover shogi.Color, number int) {
	g.number = min(g.number, number)
	i := slices.IndexFunc(g.moves, func(p played) bool { return p.move == node.Move && p.reply == reply })
	if i < 0 {
		i, g.moves = len(g.moves), append(g.moves, played{move: node.Move, reply: reply})
	}
	p := &g.moves[i]
	p.count++
	// An analyst's score of a move is that of the position after it.
	if next := cmp.Or(node.Next...); next != nil && (node.Analysed || !node.HasScore && next.Analysed) {
		node = next
	} else if node.Analysed {
		return
	}
	if score := int64(min(max(node.Score, -game.MateScore), game.MateScore)); node.HasScore {
		if mover == shogi.White {
			score = -score
		}
		p.scores, p.scoreSum = p.scores+1, p.scoreSum+score
	}
}

// summary returns one Move for each that was played often enough.
func (g *gathered) summary(minCount uint64) (moves []Move) {
	slices.SortFunc(g.moves, func(a, b played) int {
		return cmp.Or(cmp.Compare(a.move, b.move), cmp.Compare(b.count, a.count), cmp.Compare(a.reply, b.reply))
	})
	for rest := g.moves; len(rest) > 0; {
		m := Move{Move: rest[0].move, HasCount: true}
		var scores, sum int64
		for ; len(rest) > 0 && rest[0].move == m.Move; rest = rest[1:] {
			m.Ponder = cmp.Or(m.Ponder, rest[0].reply)
			m.Count, scores, sum = m.Count+rest[0].count, scores+rest[0].scores, sum+rest[0].scoreSum
		}
		if m.HasScore = scores > 0; m.HasScore {
			m.Score = int(sum / scores)
		}
		if m.Count >= minCount {
			moves = append(moves, m)
		}
	}
	slices.SortFunc(moves, func(a, b Move) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Move.String(), b.Move.String()))
	})
	return moves
}

// Write writes the book, sorted so that it can be searched on disk, and the same
// whatever the order of the games. A position's commonest move is first. A move's
// reply is the commonest, its score is the mean of those that the games give, and
// it has no depth.
func (b *Builder) Write(w io.Writer) error {
	out := bufio.NewWriter(w) // which keeps the first error
	fmt.Fprintln(out, header)
	for _, key := range slices.Sorted(maps.Keys(b.positions)) {
		g := b.positions[key]
		for i, m := range g.summary(b.MinCount) {
			if i == 0 {
				fmt.Fprintln(out, "sfen", key, g.number)
			}
			fmt.Fprintln(out, m)
		}
	}
	return out.Flush()
}
